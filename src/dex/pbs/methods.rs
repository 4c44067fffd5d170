//! The ways to evolve that Essentials v21.1 has.

use std::fmt;

use super::{
    file::Section,
    game::{Game, Kind},
    ids::spelled,
};

/// What follows the name of a method.
#[derive(Clone, Copy, PartialEq)]
enum Parameter {
    Nothing,
    Number,
    Text,
    Id(Kind),
}

const METHODS: [(Parameter, &str); 7] = [
    (
        Parameter::Nothing,
        "None Happiness HappinessMale HappinessFemale HappinessDay HappinessNight MaxHappiness Trade TradeMale TradeFemale TradeDay TradeNight",
    ),
    (
        Parameter::Number,
        "Level LevelMale LevelFemale LevelDay LevelNight LevelMorning LevelAfternoon LevelEvening LevelNoWeather LevelSun \
         LevelRain LevelSnow LevelSandstorm LevelCycling LevelSurfing LevelDiving LevelDarkness LevelDarkInParty \
         AttackGreater AtkDefEqual DefenseGreater Silcoon Cascoon Ninjask Shedinja Beauty Location Region \
         BattleDealCriticalHit Event EventAfterDamageTaken",
    ),
    (Parameter::Text, "LocationFlag"),
    (
        Parameter::Id(Kind::Item),
        "Item ItemMale ItemFemale ItemDay ItemNight ItemHappiness HoldItem HoldItemMale HoldItemFemale DayHoldItem \
         NightHoldItem HoldItemHappiness HappinessHoldItem TradeItem",
    ),
    (Parameter::Id(Kind::Move), "HasMove HappinessMove"),
    (Parameter::Id(Kind::Type), "HasMoveType HappinessMoveType"),
    (Parameter::Id(Kind::Species), "HasInParty TradeSpecies"),
];

/// A method with its parameter, such as `Level,20`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Method {
    name: String,
    parameter: String,
}

impl Method {
    pub fn new(name: &str, parameter: impl ToString) -> Self {
        Self { name: name.into(), parameter: parameter.to_string() }
    }

    /// Reads the engine's spelling, and what people type: `level 20`, `Lv. 20`, `20`, `Thunder Stone`, `trade`.
    pub fn parse(cell: &str, game: &Game) -> Option<Self> {
        let (first, rest) =
            match cell.find([',', ':', ' ']).or_else(|| cell.find(|letter: char| letter.is_ascii_digit())) {
                Some(cut) => (&cell[..cut], cell[cut..].trim_matches([',', ':', ' '])),
                None => (cell, ""),
            };
        let name = match spelled(first).as_str() {
            "" | "L" | "LV" | "LVL" => "LEVEL".into(),
            "FRIENDSHIP" => "HAPPINESS".into(),
            _ if spelled(cell).ends_with("STONE") && !cell.contains(',') && find(&spelled(first)).is_none() => {
                return Self::parse(&format!("Item,{cell}"), game);
            }
            name => name.to_owned(),
        };
        let (parameter, name) = find(&name)?;
        let value = match parameter {
            Parameter::Nothing => rest.is_empty().then(String::new),
            Parameter::Number => rest.parse::<u32>().ok().map(|number| number.to_string()),
            Parameter::Text => {
                Some(rest.to_owned()).filter(|flag| !flag.is_empty() && flag.chars().all(char::is_alphanumeric))
            }
            Parameter::Id(kind) => Some(spelled(rest)).filter(|id| game.has(kind, id)),
        };
        Some(Self::new(name, value?))
    }

    /// Whether only one of the two could ever happen.
    pub fn clashes_with(&self, other: &Self) -> bool {
        self.name != "None" && self.name == other.name && (self.name == "Level" || self.parameter == other.parameter)
    }
}

fn find(upper_case: &str) -> Option<(Parameter, &'static str)> {
    let mut all =
        METHODS.into_iter().flat_map(|(parameter, names)| names.split_whitespace().map(move |name| (parameter, name)));
    all.find(|(_, name)| name.eq_ignore_ascii_case(upper_case))
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.name, self.parameter)
    }
}

/// One entry of an `Evolutions` line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Evolution {
    pub into: String,
    pub method: Method,
}

impl Evolution {
    pub fn all_of(section: &Section) -> Vec<Self> {
        let fields: Vec<_> = section.get("Evolutions").unwrap_or_default().split(',').map(str::trim).collect();
        let parse = |entry: &[&str]| {
            Some(Self { into: entry[0].into(), method: Method::new(entry.get(1)?, entry.get(2).unwrap_or(&"")) })
        };
        fields.chunks(3).filter_map(parse).collect()
    }
}

impl fmt::Display for Evolution {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{},{}", self.into, self.method)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_method_is_read_as_people_type_it() {
        let parse = |cell| Method::parse(cell, &Game::default()).map(|method| method.to_string());
        for cell in ["Level,20", "level 20", "Lv. 20", "lv20", "20"] {
            assert_eq!(parse(cell).unwrap(), "Level,20");
        }
        for cell in ["Item,THUNDERSTONE", "item, Thunder Stone", "Thunder Stone"] {
            assert_eq!(parse(cell).unwrap(), "Item,THUNDERSTONE");
        }
        assert_eq!(parse("trade").unwrap(), "Trade,");
        assert_eq!(
            ["Level,soon", "when it rains", "HasMoveType,ELETRIC", "Item", ""].map(parse),
            [None, None, None, None, None]
        );
    }
}
