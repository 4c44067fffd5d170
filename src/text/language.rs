//! The languages that PokéAPI names species in, and what people call them.

/// The language of the bundled table.
pub const ENGLISH: &str = "en";

/// PokéAPI's code, then other names for it. A name that fits two codes comes first with the usual one.
const LANGUAGES: [(&str, &[&str]); 12] = [
    (ENGLISH, &["english", "eng"]),
    ("fr", &["french", "français"]),
    ("de", &["german", "deutsch"]),
    ("es", &["spanish", "español"]),
    ("es-419", &[]),
    ("it", &["italian", "italiano"]),
    ("ja", &["japanese", "jp", "jpn", "日本語"]),
    ("ja-hrkt", &["japanese", "kana"]),
    ("ja-roma", &["romaji", "roomaji"]),
    ("ko", &["korean", "kr", "한국어"]),
    ("zh-hans", &["chinese", "zh", "cn", "中文"]),
    ("zh-hant", &["chinese", "tw"]),
];

/// PokéAPI's code for a language given by code or by name, in any letter case.
pub fn code(language: &str) -> Option<&'static str> {
    let language = language.trim().to_lowercase().replace(['_', ' '], "-");
    LANGUAGES.iter().map(|(code, _)| *code).find(|code| is_called(code, &language))
}

/// The languages by PokéAPI's numbers for them, from 1.
#[cfg(feature = "read")]
const NUMBERED: [&str; 14] =
    ["ja-hrkt", "ja-roma", "ko", "zh-hant", "fr", "de", "es", "it", ENGLISH, "cs", "ja", "zh-hans", "pt-br", "es-419"];

/// The language in a cell, which may be PokéAPI's number for one.
#[cfg(feature = "read")]
pub(crate) fn of_row(cell: &str) -> &str {
    let by_number = || NUMBERED.get(cell.parse::<usize>().ok()?.checked_sub(1)?).copied();
    by_number().or_else(|| code(cell)).unwrap_or(cell)
}

/// Whether a cell such as `5`, `French` or `fr_FR` stands for the language `wanted`.
#[cfg(feature = "read")]
pub(crate) fn is_that_of_row(wanted: &str, cell: &str) -> bool {
    let own = of_row(cell);
    let without_region = || own.split(['-', '_']).next().filter(|_| code(own).is_none());
    own.eq_ignore_ascii_case(wanted) || without_region().is_some_and(|own| own.eq_ignore_ascii_case(wanted))
}

/// Whether the lower-case `word` stands for the language `code`.
pub(crate) fn is_called(code: &str, word: &str) -> bool {
    code == word || LANGUAGES.iter().any(|(other, names)| *other == code && names.contains(&word))
}
