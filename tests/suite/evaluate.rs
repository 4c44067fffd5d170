use crate::sandbox::Sandbox;

#[test]
fn the_loss_matches_a_calculation_by_hand() {
    // Without aaab, which is tested on: a starts 2 of 3 names, and is followed by a once and by b twice.
    let sandbox = Sandbox::new().with("a.txt", "ab\naab\nb\naaab\n").with("fine.txt", "aaab").with("unseen.txt", "ba");
    let row =
        |test| sandbox.records(&format!("evaluate --corpus a.txt --model markov-1-unsmoothed --test {test}")).remove(0);
    let fine = row("fine.txt");
    let figure = |name: &str| fine[name].as_f64().unwrap();
    assert!((figure("loss") + (4.0f64 / 81.0).ln() / 5.0).abs() < 1e-9);
    assert!((figure("copies") - 25.0 / 27.0).abs() < 0.02 && (figure("too_long") - 2.0 / 27.0).abs() < 0.02);
    assert_eq!((figure("rediscovered"), figure("too_short")), (1.0, 0.0));
    assert_eq!(row("unseen.txt")["loss"], "inf");
}

#[test]
fn better_models_have_lower_loss_and_longer_chains_copy_more() {
    let models = "--model markov --model blend --model markov-3-unsmoothed --model markov-5-unsmoothed";
    let rows = Sandbox::new().records(&format!("evaluate --folds 2 --generation 1-3 {models}"));
    let figure = |row: usize, name: &str| rows[row][name].as_f64().unwrap();
    // A blend that had seen the held-out names would score far below 2.2.
    assert!(figure(0, "loss") > figure(1, "loss") && figure(1, "loss") > 2.2);
    assert!(figure(2, "copies") < 0.7 && figure(3, "copies") > 0.9);
}

#[test]
fn a_model_file_is_never_tested_on_its_own_names() {
    let sandbox = Sandbox::new().with("test.txt", "Pikachu");
    sandbox.lines("train --model markov -o m.safetensors");
    sandbox.fails("evaluate --model m.safetensors --test test.txt", 2, "learned from \"pikachu\"");
    sandbox.fails("evaluate --model m.safetensors", 2, "--test");
}
