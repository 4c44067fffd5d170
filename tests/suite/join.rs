use serde_json::{Value, json};

use crate::sandbox::Sandbox;

#[test]
fn two_words_give_their_portmanteaus_in_that_order() {
    let sandbox = Sandbox::new();
    // None of these is among the portmanteaus that the ranker learned from.
    for (pair, expected) in [("Tesla lamb", "teslamb"), ("wool electric", "woolectric"), ("pizza zombie", "pizzombie")]
    {
        let names = sandbox.lines(&format!("join {pair}"));
        assert!(names.len() == 5 && names[..2].contains(&expected.into()), "{names:?}");
    }
    let names = sandbox.lines("join -n 99 Москва река");
    assert!(names.len() > 9 && names.iter().all(|name| name.starts_with('м') && name.ends_with('а')), "{names:?}");
}

#[test]
fn standard_input_holds_a_pair_a_line() {
    let sandbox = Sandbox::new();
    let run = sandbox.piped("join -n 1 --format jsonl", "tesla lamb\r\n\r\n\"tesla\",lamb\ntesla\tlamb\n");
    let rows: Vec<Value> = run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(rows, vec![json!({ "first": "tesla", "second": "lamb", "names": ["teslamb"] }); 3]);

    let run = sandbox.piped("join", "tesla lamb\nalone\n");
    assert!(run.status == 1 && run.out.is_empty() && run.err.contains("line 2: is not two words"), "{}", run.err);
    sandbox.fails("join '' lamb", 2, "must have a letter");
}
