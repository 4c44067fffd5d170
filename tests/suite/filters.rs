//! What no name may be.

use crate::sandbox::Sandbox;

#[test]
fn harmless_words_can_be_asked_for() {
    let sandbox = Sandbox::new();
    for constraint in ["--starts-with night", "--starts-with titan", "--starts-with cocoon", "--ends-with grass"] {
        assert_eq!(sandbox.lines(&format!("generate -n 3 {constraint}")).len(), 3);
    }
    sandbox.fails("generate --starts-with phuck", 2, "obscene");
}

#[test]
fn many_names_hold_no_slur_stray_word_or_proper_noun() {
    let names = Sandbox::new().lines("generate --model markov -n 200000 --seed 1 --case lower");
    let unwanted = regex::Regex::new("nig[^h]|[^s]tard[^u]|^pedo|hitl|phuc| .{1,3}$|^(centre|france|mario)$").unwrap();
    let is_excused = |name: &str| ["enigma", "benign", "leotard", "petard"].iter().any(|word| name.contains(word));
    let found: Vec<_> = names.iter().filter(|name| unwanted.is_match(name) && !is_excused(name)).collect();
    assert!(found.is_empty(), "{found:?}");
    for word in ["centre", "france", "mario"] {
        Sandbox::new().fails(&format!("generate --min-distance 1 --matches ^{word}$"), 3, "proper nouns");
    }
}

#[test]
fn no_japanese_name_begins_with_a_small_kana() {
    let sandbox = Sandbox::new()
        .with("a.txt", "ピカチュウ\nリザードン\nニャース\nコラッタ\nゲンガー\nシャワーズ\nポッポ\nミュウ\n");
    let names = sandbox.lines("generate --corpus a.txt --model naive -n 300 --seed 1");
    assert!(!names.iter().any(|name| name.starts_with(['ー', 'ッ', 'ャ', 'ュ'])));
}

#[test]
fn every_blocked_word_counts() {
    let sandbox = Sandbox::new().with("block.txt", "pokemon\nvolt ember\n");
    assert!(sandbox.run("generate --block block.txt").err.contains("3 words"));
    for word in ["pokemon", "volt", "ember"] {
        sandbox.fails(&format!("generate --block block.txt --starts-with {word}"), 2, "blocked");
    }
}

#[test]
fn avoided_names_are_found_in_a_table_and_by_column() {
    let sandbox = Sandbox::new().with("two.csv", "old,new\nZorvat,Quillop\nBrenk,Tavvish\n");
    sandbox.lines("dex -n 12 --seed 1 -o table.txt");
    assert!(sandbox.run("generate --avoid table.txt").err.contains("12 names"));
    sandbox.fails("generate --avoid two.csv --column new --matches ^quillop$", 3, "known");
    assert_eq!(sandbox.lines("generate -n 1 --avoid two.csv --column new --matches ^zorvat$"), ["Zorvat"]);
}
