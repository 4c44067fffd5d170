//! Compiles the English word list to tables that need no set-up at run time.

use std::{collections::HashSet, env, error::Error, fs, path::Path};

#[path = "src/lexicon/fingerprints.rs"]
#[allow(dead_code)]
mod fingerprints;
#[path = "src/lexicon/runs.rs"]
#[allow(dead_code)]
mod runs;

fn main() -> Result<(), Box<dyn Error>> {
    ["data/english.txt", "data/species.tsv"].iter().for_each(|path| println!("cargo::rerun-if-changed={path}"));
    let out = env::var("OUT_DIR")?;
    let english = fs::read_to_string("data/english.txt")?;
    let words = || english.lines().filter(|word| !word.starts_with(char::is_uppercase));
    fs::write(Path::new(&out).join("english.words"), fingerprints::table(words()))?;

    // Species that are also words stay out, so that held-out figures are honest.
    let table = fs::read_to_string("data/species.tsv")?.to_lowercase();
    let species: HashSet<_> = table.lines().filter_map(|row| row.split('\t').nth(1)).collect();
    let mut runs = runs::Runs::default();
    words().filter(|word| !species.contains(word)).for_each(|word| runs.learn(word));
    Ok(fs::write(Path::new(&out).join("english.runs"), runs.to_bytes())?)
}
