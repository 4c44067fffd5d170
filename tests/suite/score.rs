use crate::sandbox::{Sandbox, species};

#[test]
fn a_plausible_name_outranks_noise_and_finds_its_neighbour() {
    let rows = Sandbox::new().records("score Charmandor Xkcdqz 'Mr. Mime' Москва");
    let percentile = |row: usize| rows[row]["percentile"].as_f64().unwrap();
    assert!(percentile(0) > 70.0 && percentile(1) < 2.0);
    assert_eq!([&rows[0]["nearest"], &rows[2]["nearest"], &rows[3]["log_prob"]], ["charmander", "mr mime", "-inf"]);
}

#[test]
fn real_names_of_any_length_spread_over_the_percentiles() {
    let run = Sandbox::new().piped("score --format csv", &species().join("\n"));
    let rows: Vec<Vec<_>> = run.out.lines().skip(1).map(|row| row.split(',').collect()).collect();
    for lengths in [3..=6, 7..=8, 9..=12] {
        let percentiles: Vec<f64> =
            rows.iter().filter(|row| lengths.contains(&row[0].len())).map(|row| row[2].parse().unwrap()).collect();
        assert!((percentiles.iter().sum::<f64>() / percentiles.len() as f64 - 50.0).abs() < 6.0, "{lengths:?}");
    }
}

#[test]
fn problems_say_what_a_percentile_does_not() {
    let sandbox = Sandbox::new();
    let rows = sandbox.records("score Charmandor Table Phuckle Supercalifragile Voltabbit");
    let problems: Vec<_> = rows.iter().map(|row| row["problems"].clone()).collect();
    assert_eq!(
        serde_json::json!(problems),
        serde_json::json!([["too-close"], ["plain-word"], ["offensive", "too-close"], ["too-long"], []])
    );
    assert!(sandbox.run("score Table").err.contains("not how good"));
}
