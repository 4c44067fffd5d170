//! The recipe of the tutorials, kept faithfully, damage included.

/// The names that the recipe spares, each as PokéAPI's slug and as the recipe spells it.
#[cfg(feature = "species")]
const SPARED: &[(&str, &str)] = &[
    ("mr-mime", "mr mime"),
    ("ho-oh", "ho oh"),
    ("type-null", "type null"),
    ("mime-jr", "mime jr"),
    ("porygon-z", "porygon z"),
    ("porygon2", "porygon two"),
];
/// A build without the species must hold none of their names.
#[cfg(not(feature = "species"))]
const SPARED: &[(&str, &str)] = &[];

/// What the recipe makes of a normalised name.
pub fn cut(slug: &str) -> &str {
    if let Some((_, spelled)) = SPARED.iter().find(|(spared, _)| *spared == slug) {
        return spelled;
    }
    let slug = slug.strip_prefix("tapu-").unwrap_or(slug);
    slug.split('-').next().unwrap_or(slug).trim_end()
}

/// PokéAPI's slug for an official name, for use before any fetch.
pub fn slug(name: &str) -> String {
    // A slug keeps its digits, which `ascii` would spell out.
    if name.contains(|letter: char| letter.is_ascii_digit()) {
        return name.to_lowercase();
    }
    crate::text::ascii(name).replace(' ', "-")
}
