use std::collections::HashSet;

use crate::sandbox::{Sandbox, share_run};

#[test]
fn a_letter_models_lines_are_related_and_names_differ() {
    let rows = Sandbox::new().records("dex --model blend -n 150 --max-length 10 --case lower --seed 1");
    let names: Vec<_> = rows.iter().map(|row| row["name"].as_str().unwrap()).collect();
    assert!(names.len() == 150 && names.iter().all(|name| name.len() <= 10));
    for (index, name) in names.iter().enumerate() {
        assert_eq!(rows[index]["number"], index + 1);
        assert!((1..=2).contains(&rows[index]["types"].as_array().unwrap().len()));
        assert!(names[..index].iter().all(|other| strsim::levenshtein(name, other) > 2), "{name}");
    }
    let pairs: Vec<_> =
        rows.iter().zip(&names).filter_map(|(row, name)| Some((row["evolves_from"].as_str()?, *name))).collect();
    let share = |test: &dyn Fn(&str, &str) -> bool| {
        pairs.iter().filter(|(a, b)| test(a, b)).count() as f64 / pairs.len() as f64
    };
    assert!(share(&|a, b| share_run(a, b, 3)) >= 0.9 && share(&|a, b| b.len() > a.len()) > 0.5);
    assert!((0.2..0.8).contains(&share(&|a, b| a[..3] == b[..3])));
}

#[test]
fn stages_and_elements_can_be_fixed() {
    let rows = Sandbox::new().records("dex -n 12 --stages 3 --element fire --seed 1");
    for (index, row) in rows.iter().enumerate() {
        assert!(
            row["stage"] == index % 3 + 1
                && row["line"] == index / 3 + 1
                && row["types"] == serde_json::json!(["fire"])
        );
    }
}

#[test]
fn revising_in_place_keeps_every_cell() {
    let top = "\u{feff}My dex;;;;;;\r\nNumber;Name;Line;Stage;Types;Evolves from;Notes\r\n1;EmBerkit;a;1;Fire;;\"=1+1; cute\"\r\n";
    let sandbox = Sandbox::new()
        .with("dex.csv", format!("{top}2;;a;2;;EmBerkit;big\r\n;;;;;;\r\n3;Blazefox;a;3;Fire;Oldname;\r\n"));
    sandbox.lines("dex --keep dex.csv -o dex.csv -n 5 --seed 1");
    let revised = sandbox.read("dex.csv");
    assert!(revised.split("\r\n").zip(top.lines()).all(|(after, before)| after.starts_with(before)));
    let rows: Vec<Vec<_>> = revised.lines().skip(3).map(|row| row.split(';').take(7).collect()).collect();
    let new = rows[0][1];
    assert_eq!(
        rows[..3],
        [["2", new, "a", "2", "fire", "EmBerkit", "big"], [""; 7], ["3", "Blazefox", "a", "3", "Fire", new, ""]]
    );
    assert!(share_run(new, "emberkit", 3) && rows.len() == 5 && rows[4][0] == "5");
    sandbox.lines("dex --keep dex.csv -o dex.csv -n 2");
    sandbox.fails("dex --keep dex.csv -o dex.csv --format pbs", 2, "without loss");
    assert_eq!(sandbox.read("dex.csv"), revised);
}

#[test]
fn one_stage_is_enough_to_invent_the_others() {
    let rows =
        Sandbox::new().with("a.csv", "name,stage\nVoltabbit,2\n").records("dex --keep a.csv --stages 3 --seed 1");
    let names: Vec<_> = rows.iter().map(|row| row["name"].as_str().unwrap()).collect();
    assert!(
        names.len() == 3 && names[1] == "Voltabbit" && names.iter().all(|name| share_run(name, "voltabbit", 3)),
        "{names:?}"
    );
}

#[test]
fn a_sheet_in_the_makers_own_layout_is_understood() {
    let revised =
        |sheet| Sandbox::new().with("a.csv", sheet).lines("dex --keep a.csv --seed 1 --format csv --element ice");
    let rows = revised(
        "No,Name,Type 1,Type 2,Evolves from\n1.0,,,,Embear\n2.0,Embear,Fire,Dark,\n,Leafang,Grass,,Embear + stone\n",
    );
    assert!(
        rows[1].contains(",fire,dark,Embear,1,2") && rows[3].starts_with("3,Leafang,Grass,,Embear + stone"),
        "{rows:?}"
    );
    let rows = revised("name,HP\nLeafox,45\n,60\nTotal,105\n");
    assert!(!rows[2].starts_with(',') && rows[3] == "Total,105", "{rows:?}");
}

#[test]
fn clean_reads_each_format_back() {
    let sandbox = Sandbox::new();
    let corpora = ["csv", "jsonl", "pbs"].map(|format| {
        sandbox.lines(&format!("dex -n 30 --seed 1 -o dex.{format}"));
        let rows = sandbox.records(&format!("clean dex.{format}"));
        rows.iter().map(|row| ["text", "types", "evolves_from"].map(|field| row[field].clone())).collect::<Vec<_>>()
    });
    assert!(corpora[0].len() == 30 && corpora[0] == corpora[1] && corpora[0] == corpora[2]);
}

#[test]
fn very_short_names_share_one_character() {
    let sandbox = Sandbox::new().with("a.txt", "安平町\n青森市\n平川市\n森町\n黒石市\n大間町\n田子町\n");
    let rows = sandbox.records("dex --corpus a.txt -n 12 --stages 2 --seed 1");
    let names: Vec<_> = rows.iter().map(|row| row["name"].as_str().unwrap()).collect();
    assert!(
        names.iter().collect::<HashSet<_>>().len() == 12 && names.chunks(2).all(|pair| share_run(pair[0], pair[1], 1))
    );
}

#[test]
fn cells_come_back_byte_for_byte_in_the_sheets_encoding() {
    let windows = b"name,stage,notes\r\nFlamb\xe9,1,\" \xa35, caf\xe9 \"\r\n\r\n,2,\"2\xbd m\"\r\n".as_slice();
    let japanese =
        b"name,stage,notes\nVoltabbit,1,\x82\xd9\x82\xcc\x82\xa8\n,2,\x89\x8a\x82\xcc\x82\xa4\x82\xb3\x82\xac\n"
            .as_slice();
    for sheet in [windows, japanese] {
        let sandbox = Sandbox::new().with("a.csv", sheet);
        sandbox.lines("dex --keep a.csv -o a.csv");
        let revised = std::fs::read(sandbox.path("a.csv")).unwrap();
        let lines = |bytes: &[u8]| {
            bytes.split(|&byte| byte == b'\n').map(|line| line.trim_ascii_end().to_vec()).collect::<Vec<_>>()
        };
        assert_eq!(lines(sheet).len(), lines(&revised).len());
        for (before, after) in lines(sheet).iter().zip(lines(&revised)) {
            assert!(memchr::memmem::find(&after, before).is_some(), "{}", after.escape_ascii());
        }
    }
}

#[test]
fn headings_and_notes_on_evolution_are_left_as_they_are() {
    let sheet =
        "number,name,line,stage,types,evolves_from\n1,Zorvat,1,1,ice,\n,Gen 2,,,,\n2,Zorvex,1,2,ice,Moon Stone\n";
    let sandbox = Sandbox::new().with("a.csv", sheet);
    assert!(sandbox.run("dex --keep a.csv -o a.csv").err.contains("Moon Stone"));
    assert!(sandbox.read("a.csv").lines().zip(sheet.lines()).all(|(after, before)| after.starts_with(before)));
}
