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

/// Whether the lower-case `word` stands for the language `code`.
pub(crate) fn is_called(code: &str, word: &str) -> bool {
    code == word || LANGUAGES.iter().any(|(other, names)| *other == code && names.contains(&word))
}
