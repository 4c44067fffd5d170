//! The studio and the quiz as HTML, compiled in.

use serde::Serialize;

use crate::licences::{self, Notice};

/// Where a page is offered together with the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Host {
    /// By `serve`, which answers the studio's questions.
    Server,
    /// In a folder of files, where a worker answers them.
    Static,
}

/// The parts of one page that are its own.
pub(crate) struct Page {
    title: &'static str,
    style: &'static str,
    body: &'static str,
    /// Its modules, each after those that it imports.
    script: &'static str,
}

/// What stands around a page's own parts.
pub(crate) struct Frame {
    /// None for a page that stands alone.
    pub host: Option<Host>,
    pub has_species: bool,
}

macro_rules! joined {
    ($($file:literal),*) => { concat!($(include_str!($file)),*) };
}

pub(crate) const QUIZ: Page = Page {
    title: "Is it real?",
    style: include_str!("quiz/quiz.css"),
    body: include_str!("quiz/quiz.html"),
    script: joined!(
        "common/dom.js",
        "common/clicks.js",
        "common/storage.js",
        "quiz/article.js",
        "quiz/round.js",
        "quiz/address.js",
        "quiz/results.js",
        "quiz/quiz.js"
    ),
};

const STUDIO: Page = Page {
    title: "Naming studio",
    style: joined!("studio/studio.css", "studio/dex.css"),
    body: include_str!("studio/studio.html"),
    script: joined!(
        "common/dom.js",
        "common/clicks.js",
        "common/storage.js",
        "studio/ask.js",
        "studio/files.js",
        "studio/favourites.js",
        "studio/form.js",
        "studio/ideas.js",
        "studio/sheet.js",
        "studio/dex-actions.js",
        "studio/dex-table.js",
        "studio/dex.js",
        "studio/backup.js",
        "studio/studio.js"
    ),
};

/// The studio page, which offers `models`, the default first.
pub fn studio(models: &[&str], host: Host) -> String {
    let elements: Vec<_> = crate::generate::elements().collect();
    let data = serde_json::json!({ "host": host, "models": models, "elements": elements });
    STUDIO.render(&Frame { host: Some(host), has_species: true }, &data)
}

impl Page {
    /// The whole document. All that a user wrote must come in `data`.
    pub(crate) fn render(&self, frame: &Frame, data: &impl Serialize) -> String {
        let Self { title, style, body, script } = self;
        // The files of a script are joined into one module, so they need not import each other.
        let script: String = script.split_inclusive('\n').filter(|line| !line.starts_with("import ")).collect();
        format!(
            include_str!("common/frame.html"),
            title = title,
            shared_style = include_str!("common/shared.css"),
            style = style,
            links = frame.links(),
            body = body,
            credits = frame.credits(),
            data = json(data),
            script = script,
        )
    }
}

impl Frame {
    fn links(&self) -> String {
        let (studio, quiz) = match self.host {
            None => return String::new(),
            Some(Host::Server) => ("/", "/quiz"),
            Some(Host::Static) => ("./", "quiz.html"),
        };
        format!(include_str!("common/links.html"), studio = studio, quiz = quiz)
    }

    fn credits(&self) -> String {
        let owners = "Species data: PokéAPI and @pkmn/dex. Not affiliated with the owners of Pokémon.";
        let owners = if self.has_species { owners } else { "" };
        if self.host.is_some() {
            return format!("{owners} <a href=\"licences.txt\">Licences</a>");
        }
        // A page that stands alone carries its own notices, and no URL, so that it plainly loads nothing.
        let text = licences::text(&self.notices()).replace("https://", "").replace('&', "&amp;").replace('<', "&lt;");
        format!("{owners} <details><summary>Licences</summary><pre>{text}</pre></details>")
    }

    fn notices(&self) -> Vec<Notice> {
        #[cfg(feature = "species")]
        if self.has_species {
            return [licences::OWN].into_iter().chain(licences::SPECIES).collect();
        }
        vec![licences::OWN]
    }
}

/// JSON that cannot end the script element that holds it.
pub(crate) fn json(data: &impl Serialize) -> String {
    serde_json::to_string(data).expect("page data has only strings for keys").replace('<', "\\u003c")
}
