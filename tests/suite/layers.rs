//! The rules of `docs/architecture.md` that the compiler cannot enforce.

use std::{fs, path::Path};

use regex::Regex;

/// From the bottom up. A module may import those of earlier rows, and its own row's earlier ones.
const LAYERS: [&[&str]; 8] = [
    &["text", "error", "licences", "limits", "random", "progress", "listing", "files", "records"],
    &["pokedex", "fetch", "read", "clean"],
    &["corpus", "lexicon"],
    &["model", "pun"],
    &["generate"],
    &["score", "evaluate", "export", "dex", "lineup", "pages", "quiz"],
    &["api"],
    &["web"],
];

/// What `lib.rs` offers at the top, and where each comes from.
const SHORT_NAMES: [(&str, &str); 4] =
    [("Corpus", "corpus"), ("Generator", "generate"), ("Request", "generate"), ("Filters", "generate")];

/// The code of a module, without its tests.
fn code_of(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(files) => files.map(|file| code_of(&file.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|extension| extension != "rs") => String::new(),
        Err(_) => {
            let source = fs::read_to_string(path.with_extension("rs")).unwrap();
            source.split("mod tests {").next().unwrap().to_owned()
        }
    }
}

fn modules() -> Vec<(&'static str, String)> {
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    LAYERS.concat().into_iter().map(|module| (module, code_of(&source.join(module)))).collect()
}

#[test]
fn imports_point_down() {
    let modules = modules();
    let imports = Regex::new(r"use crate::[^;]*;").unwrap();
    for (index, (module, code)) in modules.iter().enumerate() {
        let imported: String = imports.find_iter(code).map(|import| import.as_str()).collect();
        for (higher, _) in &modules[index + 1..] {
            let short_names = SHORT_NAMES.iter().filter(|(_, home)| home == higher).map(|(name, _)| name);
            for name in short_names.chain([higher]) {
                assert!(!Regex::new(&format!(r"\b{name}\b")).unwrap().is_match(&imported), "{module} imports {name}");
            }
        }
    }
}

#[test]
fn the_library_names_no_flag() {
    let flag = Regex::new(r"--[a-z]{2}").unwrap();
    for (module, code) in modules().into_iter().filter(|&(module, _)| module != "web") {
        assert!(!flag.is_match(&code), "{module}");
    }
}
