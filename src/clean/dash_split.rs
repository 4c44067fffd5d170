//! The recipe of the tutorials, kept faithfully, damage included.

/// The names that the recipe spares, as PokéAPI's slugs.
const SPARED: [(&str, &str); 6] = [
    ("mr-mime", "mr mime"),
    ("ho-oh", "ho oh"),
    ("type-null", "type null"),
    ("mime-jr", "mime jr"),
    ("porygon-z", "porygon z"),
    ("porygon2", "porygon two"),
];

/// What the recipe makes of a normalised name.
pub fn cut(slug: &str) -> &str {
    if let Some((_, spared)) = SPARED.iter().find(|(spared, _)| *spared == slug) {
        return spared;
    }
    let slug = slug.strip_prefix("tapu-").unwrap_or(slug);
    slug.split('-').next().unwrap_or(slug).trim_end()
}

/// PokéAPI's slug for an official name, for use before any fetch.
pub fn slug(name: &str) -> String {
    match name.contains(|letter: char| letter.is_ascii_digit()) {
        true => name.to_lowercase(),
        false => crate::spelling::ascii(name).replace(' ', "-"),
    }
}
