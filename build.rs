//! Compiles the word lists to tables that need no set-up at run time.

use std::{collections::HashSet, env, error::Error, fs, path::Path};

#[path = "src/lexicon/fingerprints.rs"]
#[allow(dead_code)]
mod fingerprints;
#[path = "src/lexicon/fragments.rs"]
mod fragments;
#[path = "src/lexicon/patterns.rs"]
#[allow(dead_code)]
mod patterns;
#[path = "src/lexicon/runs.rs"]
#[allow(dead_code)]
mod runs;
#[path = "src/lexicon/word_set.rs"]
#[allow(dead_code)]
mod word_set;

fn main() -> Result<(), Box<dyn Error>> {
    let out = env::var("OUT_DIR")?;
    let out = Path::new(&out);
    let english = read("data/english.txt")?;
    let plain_words: Vec<_> = english.lines().filter(|word| !word.starts_with(char::is_uppercase)).collect();

    let harmless = read("data/harmless.txt")?;
    let all_words = [english.as_str(), &read("data/british.txt")?, &read("data/famous.txt")?].concat().to_lowercase();
    let words = all_words.split_whitespace().chain(harmless.split_whitespace());
    fs::write(out.join("english.words"), word_set::WordSet::bytes_of(words)?)?;
    // A word that passes for harmless excuses an offensive one, so these get the table that errs far less.
    let entries: Vec<_> = harmless.split_whitespace().map(|word| (word.as_bytes(), 0)).collect();
    fs::write(out.join("harmless.words"), fingerprints::table(&entries, 0.5))?;
    let lists = [
        (read("data/near-misses.txt")?, patterns::Gravity::NearMiss),
        (read("data/obscene.txt")?, patterns::Gravity::Offensive),
        (read("data/stems.txt")?, patterns::Gravity::Offensive),
    ];
    fs::write(out.join("offensive.patterns"), patterns::table(&lists))?;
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
