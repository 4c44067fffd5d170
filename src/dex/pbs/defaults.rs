//! What a creature gets where the sheet says nothing, so that it can battle and evolve. The numbers are rules of thumb,
//! after the real species.

use super::{
    game::{Game, Kind},
    methods::Method,
};
use crate::listing::Types;

/// A type, and a first move, a stone and a held item that suit it.
const TABLE: &str = include_str!("../../../data/essentials.tsv");
/// The level at which stages 2 to 9 are reached, and that of a second stage that is also the last.
const LEVELS: [u32; 8] = [16, 36, 50, 60, 70, 80, 90, 100];
const ONLY_EVOLUTION_LEVEL: u32 = 26;

/// Where a creature stands in its line.
#[derive(Clone, Copy)]
pub struct Standing {
    pub stage: usize,
    pub has_parent: bool,
    pub has_children: bool,
}

/// One column of the table: first for `types`, then for all.
fn suited(types: &Types, column: usize) -> impl Iterator<Item = &'static str> {
    let rows = || TABLE.lines().map(|row| row.split('\t').collect::<Vec<_>>());
    let own = types.iter().filter_map(move |own| rows().find(|row| row[0] == own));
    own.chain(rows()).map(move |row| row[column])
}

pub fn base_stats(standing: Standing) -> String {
    let each = match (standing.has_parent, standing.has_children) {
        (false, true) => "50",
        (true, true) => "65",
        (false, false) => "75",
        (true, false) => "80",
    };
    [each; 6].join(",")
}

pub fn moves(types: &Types, game: &Game) -> String {
    let known = ["TACKLE"].into_iter().chain(suited(types, 1).take(1)).filter(|id| game.has(Kind::Move, id));
    known.map(|id| format!("1,{id}")).collect::<Vec<_>>().join(",")
}

/// Methods that can all stand side by side, best first. A species that is not ours may have levels and stones already,
/// so its branch begins with a held item.
pub fn methods<'a>(
    standing: Standing,
    types: &'a Types,
    is_parent_ours: bool,
    game: &'a Game,
) -> impl Iterator<Item = Method> + 'a {
    let is_only_evolution = standing.stage <= 2 && !standing.has_children;
    let level = if is_only_evolution { ONLY_EVOLUTION_LEVEL } else { LEVELS[standing.stage.clamp(2, 9) - 2] };
    let with_items = move |kind, column| {
        suited(types, column).filter(|id| game.has(Kind::Item, id)).map(move |id| Method::new(kind, id))
    };
    let for_ours = [Method::new("Level", level)].into_iter().chain(with_items("Item", 2));
    let events = (1..).map(|number: u32| Method::new("Event", number));
    for_ours.filter(move |_| is_parent_ours).chain(with_items("HoldItem", 3)).chain(events)
}
