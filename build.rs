//! Compiles the word lists to tables that need no set-up at run time.

use std::{
    collections::{BTreeMap, HashSet},
    env,
    error::Error,
    fs,
    path::Path,
};

#[path = "src/lexicon/fingerprints.rs"]
#[allow(dead_code)]
mod fingerprints;
#[path = "src/lexicon/fragments.rs"]
mod fragments;
#[path = "src/lexicon/runs.rs"]
#[allow(dead_code)]
mod runs;

fn main() -> Result<(), Box<dyn Error>> {
    let out = env::var("OUT_DIR")?;
    let out = Path::new(&out);
    let english = read("data/english.txt")?;
    let plain_words: Vec<_> = english.lines().filter(|word| !word.starts_with(char::is_uppercase)).collect();

    let harmless = read("data/harmless.txt")?;
    let all_words = [english.as_str(), &read("data/british.txt")?, &read("data/famous.txt")?].concat().to_lowercase();
    let mut words: BTreeMap<_, _> = all_words.split_whitespace().map(|word| (word.as_bytes(), 0)).collect();
    words.extend(harmless.split_whitespace().map(|word| (word.as_bytes(), 1)));
    let entries: Vec<_> = words.into_iter().collect();
    // Every game carries this table, so it is packed tight.
    fs::write(out.join("english.words"), fingerprints::table(&entries, 0.8))?;
    if cfg!(feature = "networks") {
        fs::write(out.join("english.runs"), english_runs(&plain_words, &read("data/species.tsv")?))?;
    }
    if cfg!(feature = "puns") {
        fs::write(out.join("english.fragments"), english_fragments(&read("data/words/words.tsv")?))?;
    }
    Ok(())
}

fn read(path: &str) -> std::io::Result<String> {
    println!("cargo::rerun-if-changed={path}");
    fs::read_to_string(path)
}

fn english_runs(words: &[&str], species_table: &str) -> Vec<u8> {
    // Species that are also words stay out, so that held-out figures are honest.
    let species_table = species_table.to_lowercase();
    let species: HashSet<_> = species_table.lines().filter_map(|row| row.split('\t').nth(1)).collect();
    let mut runs = runs::Runs::default();
    words.iter().filter(|word| !species.contains(*word)).for_each(|word| runs.learn(word));
    runs.to_bytes()
}

fn english_fragments(word_table: &str) -> Vec<u8> {
    let words = word_table.lines().filter_map(|row| {
        let mut cells = row.split('\t');
        Some((cells.next()?, cells.next()?.parse().ok()?))
    });
    let counted = fragments::count(words);
    let entries: Vec<_> = counted.iter().map(|(fragment, weight)| (fragment.as_bytes(), *weight)).collect();
    fingerprints::table(&entries, 0.67)
}
