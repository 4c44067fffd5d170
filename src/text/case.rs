//! The letter cases that names are shown in.

/// How a name in training spelling is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Case {
    /// Each word begins with a capital
    #[default]
    Title,
    /// No capitals
    Lower,
    /// All capitals
    Upper,
}

impl Case {
    /// Recases a lower-case name, or many of them, one a line.
    pub fn apply(self, names: &str) -> String {
        match self {
            Self::Lower => names.to_owned(),
            Self::Upper => names.to_uppercase(),
            Self::Title if names.is_ascii() => ascii_title(names.as_bytes()),
            Self::Title => title(names),
        }
    }
}

fn begins_word(before: u8) -> bool {
    (before == b'\n') | (before == b' ') | (before == b'-')
}

/// Written without branches so that it is vectorised: millions of raw draws a second pass through here.
fn ascii_title(names: &[u8]) -> String {
    const TO_CAPITAL: u8 = b'a' - b'A';
    let Some((first, rest)) = names.split_first() else { return String::new() };
    let recase = |(&before, &byte): (&u8, &u8)| {
        let is_initial = begins_word(before) & byte.is_ascii_lowercase();
        byte - TO_CAPITAL * u8::from(is_initial)
    };
    let mut titled = vec![first.to_ascii_uppercase()];
    titled.extend(names.iter().zip(rest).map(recase));
    String::from_utf8(titled).expect("recased ASCII is ASCII")
}

fn title(names: &str) -> String {
    let mut titled = String::with_capacity(names.len());
    for letter in names.chars() {
        let is_initial = titled.bytes().next_back().is_none_or(begins_word);
        // Georgian does not begin words with a capital, and ß has none of its own.
        let is_georgian = ('ა'..='ჿ').contains(&letter);
        if is_initial && !is_georgian && letter.to_uppercase().len() == 1 {
            titled.extend(letter.to_uppercase());
        } else {
            titled.push(letter);
        }
    }
    titled
}

/// Puts a space before each capital that follows a lower-case letter: `evolvesFrom` is `evolves From`.
pub(crate) fn split_camel_case(text: &str) -> String {
    let mut spaced = String::with_capacity(text.len() + 4);
    let mut before = ' ';
    for letter in text.chars() {
        if before.is_lowercase() && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(letter);
        before = letter;
    }
    spaced
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn title_case_capitalises_words_in_any_script() {
        assert_eq!(Case::Title.apply("anne-marie\nkal'dorei x\n"), "Anne-Marie\nKal'dorei X\n");
        assert_eq!(Case::Title.apply("þórður\nновый мир\nßa"), "Þórður\nНовый Мир\nßa");
        assert_eq!(Case::Title.apply(""), "");
    }
}
