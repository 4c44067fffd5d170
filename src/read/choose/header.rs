//! What the header of a column says about its content.

use crate::{
    limits,
    text::{
        self,
        language::{self, ENGLISH},
    },
};

const NAME: &[&str] = &[
    "name",
    "names",
    "nom",
    "noms",
    "nombre",
    "nome",
    "naam",
    "namen",
    "namn",
    "navn",
    "nimi",
    "nazwa",
    "имя",
    "название",
    "名前",
    "なまえ",
    "名称",
    "名字",
    "姓名",
    "이름",
];
const POKEMON: &[&str] = &["pokemon", "pokémon", "pokemons", "pkmn", "fakemon", "fakémon"];
const THING: &[&str] = &["species", "monster", "creature", "character", "identifier", "word", "words", "title", "text"];

/// How surely a header announces the names, best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// `name_en`, or `French` when that is asked for.
    NameInLanguage,
    /// `Name`, `Pokémon name`.
    Name,
    /// `Pokémon`.
    Subject,
    /// `English`.
    Language,
    /// `Species`, `Word`.
    Thing,
    /// `First name`, `Trainer name`.
    SomeName,
    /// `Japanese name`, when another language is wanted.
    OtherLanguage,
}

/// The lower-case words of a header such as `Type_1` or `evolvesFrom`, with single spaces.
pub fn words(header: &str) -> String {
    let start: String = header.chars().take(limits::NAME_CHARS).collect();
    let mut spaced = String::new();
    for letter in text::split_camel_case(&start).chars() {
        if letter.is_ascii_digit() && spaced.ends_with(char::is_alphabetic) {
            spaced.push(' ');
        }
        spaced.push(if text::is_letter(letter) || letter == '#' { letter } else { ' ' });
    }
    text::normalize(&spaced)
}

/// How surely `header` announces names in the language `wanted`, or else in English; none if it does not.
pub fn rank(header: &str, wanted: Option<&str>) -> Option<Rank> {
    let words = words(header);
    let (names, others): (Vec<_>, Vec<_>) = words.split(' ').partition(|word| NAME.contains(word));
    let rest: Vec<_> = others.iter().copied().filter(|word| !POKEMON.contains(word) && !THING.contains(word)).collect();
    let qualifier = rest.join("-");
    let says_name = !names.is_empty();

    if language::is_called(wanted.unwrap_or(ENGLISH), &qualifier) {
        return Some(if says_name || wanted.is_some() { Rank::NameInLanguage } else { Rank::Language });
    }
    if language::code(&qualifier).is_some() {
        return Some(Rank::OtherLanguage);
    }
    if says_name && rest.is_empty() {
        return Some(Rank::Name);
    }
    if says_name {
        // With more than two other words, it is a sentence about names.
        return (others.len() <= 2).then_some(Rank::SomeName);
    }
    match others[..] {
        [word] if POKEMON.contains(&word) => Some(Rank::Subject),
        [word] if THING.contains(&word) => Some(Rank::Thing),
        _ => None,
    }
}

/// Whether a line speaks of a list, as its title would.
pub fn mentions_names(line: &str) -> bool {
    let speaks = |word| ["names", "list", "dex", "pokedex", "pokédex"].contains(&word) || POKEMON.contains(&word);
    words(line).split(' ').any(speaks)
}

/// A column that says something about the names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fact {
    Id,
    Generation,
    Types,
    EvolvesFrom,
    Url,
    /// That of the name in the same row.
    Language,
    /// What the creature is, in a dex.
    Concept,
}

pub fn fact(header: &str) -> Option<Fact> {
    Some(match words(header).as_str() {
        "#" | "id" | "no" | "num" | "number" | "dex" | "dex #" | "dex no" | "dex number" | "pokedex number"
        | "national number" | "pokemon species id" => Fact::Id,
        "gen" | "generation" | "generation id" => Fact::Generation,
        "type" | "types" | "type 1" | "type 2" | "primary type" | "secondary type" => Fact::Types,
        "evolves from" | "prevo" | "pre evolution" => Fact::EvolvesFrom,
        "concept" | "concepts" | "idea" | "ideas" | "design" | "creature idea" | "creature concept" => Fact::Concept,
        "language" | "lang" | "locale" | "language id" | "local language id" => Fact::Language,
        "url" => Fact::Url,
        _ => return None,
    })
}
