//! From ideas in a sheet to lines of puns, and what `dex` says about the sheet.

use std::collections::{HashMap, HashSet};

use serde_json::{Value, json};

use crate::sandbox::{Sandbox, share_run};

fn text<'a>(row: &'a Value, field: &str) -> &'a str {
    row[field].as_str().unwrap_or_default()
}

fn words<'a>(row: &'a Value, field: &str) -> Vec<&'a str> {
    row[field].as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}

/// Revises `sheet` in place, and reads it back.
fn revised(sandbox: &Sandbox, options: &str) -> Vec<Value> {
    sandbox.lines(&format!("dex --keep a.csv -o a.csv --seed 1 {options}"));
    sandbox.records("dex --keep a.csv")
}

#[test]
fn a_column_of_concepts_is_enough() {
    let sandbox = Sandbox::new().with("a.csv", "concept\nelectric sheep\na snail, made of lava\n");
    let rows = revised(&sandbox, "");
    assert_eq!([&rows[0]["types"][0], &rows[1]["types"][0]], ["electric", "fire"]);
    let sheep = include_str!("../../data/lexicon/mammals.txt").lines().find(|row| row.starts_with("sheep ")).unwrap();
    assert!(words(&rows[0], "parts").iter().any(|part| sheep.contains(part)), "{rows:?}");
    assert!(rows.len() == 2 && rows.iter().all(|row| words(row, "alternatives").len() == 4));
    assert!(sandbox.read("a.csv").contains("a snail, made of lava,"));
}

#[test]
fn a_new_dex_is_varied_and_about_half_its_evolutions_share_a_sound() {
    let rows = Sandbox::new().records("dex --seed 1");
    let lines: HashSet<_> = rows.iter().map(|row| &row["line"]).collect();
    let concepts: HashSet<_> = rows.iter().map(|row| text(row, "concept")).collect();
    assert!(rows.len() == 150 && concepts.len() == lines.len() && !concepts.contains(""));

    let mut lines_of_root = HashMap::<_, HashSet<_>>::new();
    for row in &rows {
        assert_eq!(words(row, "alternatives").len(), 4, "{row}");
        words(row, "parts")
            .into_iter()
            .for_each(|root| _ = lines_of_root.entry(root).or_default().insert(&row["line"]));
    }
    assert!(lines_of_root.values().all(|lines| lines.len() <= 2));

    let evolved: Vec<_> = rows.iter().filter(|row| !row["evolves_from"].is_null()).collect();
    let akin = evolved.iter().filter(|row| share_run(text(row, "name"), text(row, "evolves_from"), 3)).count();
    assert!((0.35..0.7).contains(&(akin as f64 / evolved.len() as f64)), "{akin} of {}", evolved.len());
}

#[test]
fn three_elements_give_a_starter_trio() {
    for seed in 0..5 {
        let rows = Sandbox::new().records(&format!("dex -n 9 --stages 3 --element grass,fire,water --seed {seed}"));
        assert_eq!(
            json!([rows[0]["types"], rows[3]["types"], rows[6]["types"]]),
            json!([["grass"], ["fire"], ["water"]])
        );
    }
}

#[test]
fn a_line_takes_after_a_real_parent() {
    let rows = revised(&Sandbox::new().with("a.csv", "name,evolves_from\n,Tropius\n"), "");
    assert!(rows.len() == 1 && rows[0]["stage"] == 2 && share_run(text(&rows[0], "name"), "tropius", 3), "{rows:?}");
    assert_eq!(rows[0]["types"], json!(["grass", "flying"]));
}

#[test]
fn a_blanked_name_never_comes_back() {
    for model in ["pun", "markov"] {
        let sandbox = Sandbox::new().with("a.csv", "name,concept\n,electric sheep\n");
        let mut seen = HashSet::new();
        for _ in 0..4 {
            let rows = revised(&sandbox, &format!("--model {model}"));
            let name = text(&rows[0], "name");
            assert!(seen.insert(name.to_owned()), "{name}");
            sandbox.write("a.csv", sandbox.read("a.csv").replacen(&format!("\n{name},"), "\n,", 1));
        }
    }
}

#[test]
fn a_makers_own_parts_are_kept() {
    let sandbox = Sandbox::new().with("a.csv", "name,concept,parts,alternatives\n,fire fox,wings and tail,Foxy\n");
    let rows = revised(&sandbox, "");
    assert!(sandbox.read("a.csv").contains(",fire fox,wings and tail,Foxy,") && words(&rows[0], "parts").len() == 2);
}

#[test]
fn parents_are_found_by_number_and_by_a_name_that_was_blanked() {
    let by_number =
        revised(&Sandbox::new().with("a.csv", "No.;Name;Evolves from\n7;Zorvat;\n8;Quillop;\n9;Zorvex;7\n"), "");
    assert!(by_number[2]["line"] == by_number[0]["line"] && by_number[2]["stage"] == 2);

    let unnumbered = revised(&Sandbox::new().with("a.csv", "name,evolves_from\nZorvat,\nQuillop,\n,1\n"), "");
    assert!(unnumbered[2]["line"] == unnumbered[0]["line"] && unnumbered[2]["stage"] == 2);

    let unstaged = revised(&Sandbox::new().with("a.csv", "name,evolves_from\nZorvat,\n,Zorvat\nZorvex,Zorvold\n"), "");
    assert!(unstaged[2]["stage"] == 3 && unstaged[2]["evolves_from"] == unstaged[1]["name"]);

    let sheet = "name,line,stage,evolves_from\nZorvat,1,1,\n,1,2,Zorvat\nQuillop,1,2,Zorvat\nZorvex,1,3,Zorvold\nQuillix,1,3,Quillop\n";
    let branched = revised(&Sandbox::new().with("a.csv", sheet), "");
    assert!(branched[3]["evolves_from"] == branched[1]["name"] && branched[4]["evolves_from"] == "Quillop");
}

#[test]
fn what_would_hurt_the_game_is_reported_by_row() {
    let sheet = "name,types,evolves_from\nZorvat,ELETRIC,\n\nzorvat,ice,\nZorvatissimusix,ice,\nPhucky,ice,\nCharmandor,ice,\nQuillop,ice,Nobodix\nCofagrigus,ghost,\n";
    let said = Sandbox::new().with("a.csv", sheet).run("dex --keep a.csv").err;
    let remarks: Vec<_> = said.lines().filter(|line| line.starts_with("row ")).collect();
    let expected = [
        (2, "ELETRIC"),
        (4, "duplicate of row 2"),
        (5, "too long"),
        (6, "offensive"),
        (7, "charmander"),
        (8, "Nobodix"),
    ];
    assert_eq!(remarks.len(), expected.len(), "{said}");
    for (remark, (row, cause)) in remarks.iter().zip(expected) {
        assert!(remark.starts_with(&format!("row {row} ")) && remark.contains(cause), "{remark}");
    }
}

#[test]
fn a_new_file_with_accents_has_the_mark_that_excel_needs() {
    let sandbox = Sandbox::new().with("a.txt", "éléna\nrémi\nzoé\nchloé\nléon\nnoémie\nhélène\n");
    sandbox.lines("dex -n 3 --corpus a.txt --contains é -o a.csv");
    assert!(sandbox.read("a.csv").starts_with("\u{feff}number,"));
}
