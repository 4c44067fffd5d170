//! The pages, compiled in, and how data gets into them.

use serde::Serialize;

/// The parts of one page that are its own.
pub struct Page {
    title: &'static str,
    style: &'static str,
    body: &'static str,
    script: &'static str,
}

pub const QUIZ: Page = Page {
    title: "Is it real?",
    style: include_str!("quiz.css"),
    body: include_str!("quiz.html"),
    script: concat!(
        include_str!("dom.js"),
        include_str!("round.js"),
        include_str!("results.js"),
        include_str!("quiz.js")
    ),
};

#[cfg(feature = "web")]
pub const GENERATOR: Page = Page {
    title: "Name generator",
    style: include_str!("generator.css"),
    body: include_str!("generator.html"),
    script: concat!(include_str!("dom.js"), include_str!("favourites.js"), include_str!("generator.js")),
};

impl Page {
    /// The whole document. `links` is trusted HTML; all that a user wrote must come in `data`.
    pub fn render(&self, links: &str, data: &impl Serialize) -> String {
        let Self { title, style, body, script } = self;
        // The files of a script are joined into one module, so they need not import each other.
        let script: String = script.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
        format!(
            include_str!("frame.html"),
            title = title,
            shared_style = include_str!("shared.css"),
            style = style,
            links = links,
            body = body,
            data = json(data),
            script = script,
        )
    }
}

/// JSON that cannot end the script element that holds it.
pub fn json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("page data has only strings for keys").replace('<', "\\u003c")
}
