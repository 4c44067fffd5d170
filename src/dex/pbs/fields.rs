//! The columns of a sheet that are named like PBS fields, in the spelling that the compiler wants.

use super::{
    game::{Game, Kind},
    ids::spelled,
};
use crate::{dex::sheet::Sheet, text};

/// One value of a field.
#[derive(Clone, Copy)]
enum Value {
    /// A whole number that is at least this.
    Whole(u32),
    Decimal,
    /// One of these words.
    Choice(&'static str),
    Id(Kind),
    Flag,
}

#[derive(Clone, Copy)]
enum Shape {
    /// Text that a comma would cut short, and text that it would not.
    Label,
    Prose,
    Exactly(&'static [Value]),
    /// These values, any number of times.
    Repeated(&'static [Value]),
}

use Shape::{Exactly, Label, Prose, Repeated};
use Value::{Choice, Decimal, Flag, Id, Whole};

const FIELDS: [(&str, Shape); 28] = [
    ("FormName", Prose),
    ("BaseStats", Exactly(&[Whole(1); 6])),
    (
        "GenderRatio",
        Exactly(&[Choice(
            "AlwaysMale AlwaysFemale Genderless FemaleOneEighth Female25Percent Female50Percent Female75Percent FemaleSevenEighths",
        )]),
    ),
    ("GrowthRate", Exactly(&[Choice("Medium Erratic Fluctuating Parabolic Fast Slow")])),
    ("BaseExp", Exactly(&[Whole(1)])),
    ("EVs", Repeated(&[Choice("HP ATTACK DEFENSE SPECIAL_ATTACK SPECIAL_DEFENSE SPEED"), Whole(1)])),
    ("CatchRate", Exactly(&[Whole(0)])),
    ("Happiness", Exactly(&[Whole(0)])),
    ("Abilities", Repeated(&[Id(Kind::Ability)])),
    ("HiddenAbilities", Repeated(&[Id(Kind::Ability)])),
    ("Moves", Repeated(&[Whole(0), Id(Kind::Move)])),
    ("TutorMoves", Repeated(&[Id(Kind::Move)])),
    ("EggMoves", Repeated(&[Id(Kind::Move)])),
    (
        "EggGroups",
        Repeated(&[Choice(
            "Undiscovered Monster Water1 Bug Flying Field Fairy Grass Humanlike Water3 Mineral Amorphous Water2 Ditto Dragon",
        )]),
    ),
    ("HatchSteps", Exactly(&[Whole(1)])),
    ("Incense", Exactly(&[Id(Kind::Item)])),
    ("Height", Exactly(&[Decimal])),
    ("Weight", Exactly(&[Decimal])),
    ("Color", Exactly(&[Choice("Red Blue Yellow Green Black Brown Purple Gray White Pink")])),
    (
        "Shape",
        Exactly(&[Choice(
            "Head Serpentine Finned HeadArms HeadBase BipedalTail HeadLegs Quadruped Winged Multiped MultiBody Bipedal MultiWinged Insectoid",
        )]),
    ),
    ("Habitat", Exactly(&[Choice("None Grassland Forest WatersEdge Sea Cave Mountain RoughTerrain Urban Rare")])),
    ("Category", Label),
    ("Pokedex", Prose),
    ("Generation", Exactly(&[Whole(0)])),
    ("Flags", Repeated(&[Flag])),
    ("WildItemCommon", Repeated(&[Id(Kind::Item)])),
    ("WildItemUncommon", Repeated(&[Id(Kind::Item)])),
    ("WildItemRare", Repeated(&[Id(Kind::Item)])),
];

/// The titles of stats that have a column each, in the engine's order.
const STATS: [&[&str]; 6] = [
    &["HP"],
    &["ATTACK", "ATK"],
    &["DEFENSE", "DEFENCE", "DEF"],
    &["SPEED", "SPE"],
    &["SPATK", "SPATTACK", "SPECIALATTACK", "SPA"],
    &["SPDEF", "SPDEFENSE", "SPECIALDEFENSE", "SPECIALDEFENCE", "SPD"],
];

/// A field that a sheet has.
pub struct Field {
    pub key: &'static str,
    shape: Shape,
    /// One, or six for stats that have a column each.
    columns: Vec<usize>,
}

/// The fields of `sheet`, in the engine's order.
pub fn of(sheet: &Sheet) -> Vec<Field> {
    let titles: Vec<_> = sheet.other_columns().into_iter().map(|(column, title)| (column, spelled(title))).collect();
    let titled =
        |wanted: &[&str]| titles.iter().find(|(_, title)| wanted.contains(&title.as_str())).map(|&(column, _)| column);
    let field = |(key, shape): (&'static str, Shape)| {
        let by_stats = || STATS.into_iter().map(titled).collect::<Option<_>>().filter(|_| key == "BaseStats");
        let columns = titled(&[&spelled(key)]).map(|column| vec![column]).or_else(by_stats)?;
        Some(Field { key, shape, columns })
    };
    FIELDS.into_iter().filter_map(field).collect()
}

/// `given` without what would cut it short or break its line.
pub fn label(given: &str) -> String {
    prose(&given.replace([',', '"'], " "))
}

fn prose(given: &str) -> String {
    let mut line = String::new();
    text::push_words(&given.replace(|letter: char| letter == '#' || letter.is_control(), " "), &mut line);
    line
}

impl Field {
    /// What the maker wrote in `row`.
    pub fn given(&self, sheet: &Sheet, row: usize) -> String {
        let cells = self.columns.iter().map(|&column| sheet.rows[row].text(column)).filter(|cell| !cell.is_empty());
        cells.collect::<Vec<_>>().join(",")
    }

    /// Whether anything but spelling is lost in `written`.
    pub fn is_lossy(&self, given: &str, written: &str) -> bool {
        written.is_empty() || (matches!(self.shape, Label | Prose) && !given.split_whitespace().eq(written.split(' ')))
    }

    /// Empty if the compiler would refuse it.
    pub fn written(&self, given: &str, game: &Game) -> String {
        let (pattern, is_repeated) = match self.shape {
            Label => return label(given),
            Prose => return prose(given),
            Exactly(pattern) => (pattern, false),
            Repeated(pattern) => (pattern, true),
        };
        // A single value may have a decimal comma.
        let is_single = pattern.len() == 1 && !is_repeated;
        let items: Vec<_> = given.split(|letter| !is_single && ",;/".contains(letter)).map(str::trim).collect();
        let fits = if is_repeated { items.len().is_multiple_of(pattern.len()) } else { items.len() == pattern.len() };
        let values = items.iter().zip(pattern.iter().cycle()).map(|(item, value)| value.written(item, game));
        values.collect::<Option<Vec<_>>>().filter(|_| fits).unwrap_or_default().join(",")
    }
}

impl Value {
    fn written(self, item: &str, game: &Game) -> Option<String> {
        match self {
            Whole(least) => text::whole_number(item).filter(|&number| number >= least).map(|number| number.to_string()),
            Decimal => {
                let number = item.trim_end_matches("kg").trim_end_matches('m').trim().replace(',', ".");
                number
                    .parse::<f32>()
                    .ok()
                    .filter(|number| (0.0..1e6).contains(number))
                    .map(|number| number.abs().to_string())
            }
            Choice(words) => words.split(' ').find(|word| spelled(word) == spelled(item)).map(String::from),
            Id(kind) => Some(spelled(item)).filter(|id| game.has(kind, id)),
            Flag => Some(label(item)).filter(|flag| !flag.is_empty()),
        }
    }
}
