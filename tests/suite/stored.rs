//! Files that releases wrote. Never remake them: every later release must open them as they are.

use std::fs;

use crate::sandbox::Sandbox;

#[test]
fn snapshot_format_1_opens() {
    let (sandbox, snapshot) = (Sandbox::new(), include_str!("../stored/snapshot-1.json"));
    fs::create_dir(sandbox.path("home")).unwrap();
    sandbox.write("home/snapshot.json", snapshot);
    assert_eq!(sandbox.lines("clean --keep-forms"), ["tin pup", "dr hound calm", "dr hound wild"]);
    assert_eq!(sandbox.lines("clean --language fr --type steel"), ["cabot"]);
    sandbox.write("home/snapshot.json", snapshot.replace("\"version\":1", "\"version\":2"));
    sandbox.fails("clean", 1, "snapshot format 2 is newer");
}

#[test]
fn model_format_1_opens_and_means_the_same() {
    let models: [(&[u8], f64); 3] = [
        (include_bytes!("../stored/markov-1.safetensors"), -12.5123),
        (include_bytes!("../stored/lstm-1.safetensors"), -29.5612),
        (include_bytes!("../stored/blend-1.safetensors"), -12.851),
    ];
    for (bytes, expected) in models {
        let trained = pokecorpus::model::Trained::from_bytes(bytes, "stored").unwrap();
        let score = trained.log_probabilities(&trained.names().iter().take(1).collect())[0];
        assert!((score - expected).abs() < 1e-3, "{}: {score}", trained.recipe());
    }
}

#[test]
fn a_format_1_blend_keeps_its_constants_when_it_is_saved_again() {
    use pokecorpus::{Generator, Request};

    let old = Generator::from_bytes(include_bytes!("../stored/blend-1.safetensors")).unwrap();
    let again = Generator::from_bytes(&old.to_bytes().unwrap()).unwrap();
    assert!((again.log_probability(old.trained().names().get(0)) + 12.851).abs() < 1e-3);
    let request = Request::new(5).seed(1);
    assert_eq!(again.generate(&request).unwrap(), old.generate(&request.temperature(1.0)).unwrap());
}
