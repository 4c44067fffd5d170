use std::fs;

use crate::sandbox::{Sandbox, species};

const SMALL: &str = "train --generation 1 --hidden 16 --epochs 25";

#[test]
fn training_shows_its_progress_and_a_seed_reproduces_it() {
    let sandbox = Sandbox::new();
    let log = sandbox.run(&format!("{SMALL} -o a.safetensors --plot a.svg")).err;
    let line = log.lines().find(|line| line.starts_with("epoch 25/25")).unwrap();
    assert!(line.contains("held-out loss 2.") && line.matches(", ").count() == 2, "{line}");
    assert!(sandbox.read("a.svg").contains("held out"));
    sandbox.command(&format!("{SMALL} -o b.safetensors")).env("RAYON_NUM_THREADS", "1").output().unwrap();
    sandbox.lines(&format!("{SMALL} -o c.safetensors --seed 1"));
    let [a, b, c] = ["a", "b", "c"].map(|name| fs::read(sandbox.path(&format!("{name}.safetensors"))).unwrap());
    assert!(a == b && a != c);
}

#[test]
fn a_model_file_generates_what_the_model_would() {
    let sandbox = Sandbox::new().with("list.txt", species()[..100].join("\n"));
    for model in ["naive", "markov --order 2 --tokens phonemes", "lstm", "blend"] {
        sandbox.lines(&format!("train --corpus list.txt --model {model} -o m.safetensors"));
        let direct = sandbox.lines(&format!("generate --seed 1 --ends-with on --corpus list.txt --model {model}"));
        assert_eq!(sandbox.lines("generate --seed 1 --ends-with on --model m.safetensors"), direct);
    }
}

#[test]
fn a_damaged_or_foreign_file_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.lines(&format!("{SMALL} -o m.safetensors"));
    let whole = fs::read(sandbox.path("m.safetensors")).unwrap();
    let mut flipped = whole.clone();
    flipped[whole.len() - 500] ^= 1;
    let mut newer = whole.clone();
    newer[memchr::memmem::find(&whole, b"version\\\":2").unwrap() + 10] = b'7';
    for (bytes, cause) in [
        (&whole[..whole.len() - 1], "cut short"),
        (&flipped, "checksum"),
        (&newer, "format 7 is newer"),
        (b"\x02\0\0\0\0\0\0\0{}", "another program"),
        (b"pikachu", "not a model file"),
    ] {
        sandbox.write("m.safetensors", bytes);
        sandbox.fails("generate --model m.safetensors", 1, cause);
    }
}

#[test]
fn a_damaged_cache_is_made_again() {
    let sandbox = Sandbox::new();
    let line = "generate --model lstm --generation 1 --type water --seed 1";
    let names = sandbox.lines(line);
    let cached = fs::read_dir(sandbox.path("home/cache")).unwrap().next().unwrap().unwrap().path();
    fs::write(&cached, "rubbish").unwrap();
    assert_eq!(sandbox.lines(line), names);
    assert!(fs::metadata(cached).unwrap().len() > 1000);
}

#[test]
fn the_bundled_blend_serves_exactly_the_species() {
    let sandbox = Sandbox::new();
    sandbox.lines("score Pikachu");
    assert!(!sandbox.path("home/cache").exists(), "the bundled files are stale; see data/README.md");
    sandbox.lines("generate --generation 1 --type water");
    assert!(sandbox.path("home/cache").exists());
}

#[test]
fn a_model_file_is_trained_further_on_its_own_names() {
    let sandbox = Sandbox::new().with("list.txt", species()[..60].join("\n"));
    let last_loss = |line: &str| -> f64 {
        let log = sandbox.run(&format!("train {line} --dropout 0 --holdout 0")).err;
        assert!(log.contains("of 60 names"), "{log}");
        log.rsplit("training loss ").next().unwrap()[..5].parse().unwrap()
    };
    let first = last_loss("--corpus list.txt --hidden 32 --epochs 100 -o first");
    let fresh = last_loss("--corpus list.txt --hidden 32 --epochs 1 -o fresh");
    let continued = last_loss("--model first --epochs 1 -o second");
    assert!(continued < first + 0.1 && continued < fresh - 0.5, "{first} {fresh} {continued}");
    sandbox.fails("train --model first --hidden 64 -o third", 2, "32 units");
    sandbox.fails("generate --model first --type fier", 2, "cannot change them");
}

#[test]
fn a_tensor_that_would_go_unused_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.lines(&format!("{SMALL} -o m"));
    let bytes = fs::read(sandbox.path("m")).unwrap();
    let (_, header) = safetensors::SafeTensors::read_metadata(&bytes).unwrap();
    let mut metadata = header.metadata().clone().unwrap();
    let mut own: serde_json::Value = serde_json::from_str(&metadata["pokecorpus"]).unwrap();
    own.as_object_mut().unwrap().remove("checksum");
    metadata.insert("pokecorpus".into(), own.to_string());
    let file = safetensors::SafeTensors::deserialize(&bytes).unwrap();
    let mut tensors = file.tensors();
    tensors.push(("lstm.weight_hh_l1".into(), file.tensor("lstm.weight_hh_l0").unwrap()));
    sandbox.write("m", safetensors::serialize(tensors, Some(metadata)).unwrap());
    sandbox.fails("generate --model m", 1, "lstm.weight_hh_l1");
}

#[test]
fn the_history_begins_before_the_first_pass() {
    let sandbox = Sandbox::new();
    sandbox.lines("train --generation 1 --hidden 16 --epochs 3 -o m --history h.jsonl");
    let rows: Vec<serde_json::Value> = sandbox.read("h.jsonl").lines().map(|row| row.parse().unwrap()).collect();
    assert!(rows.len() == 4 && rows[0]["epoch"] == 0 && rows.iter().all(|row| row["samples"][9].is_string()));
    // Untrained, it finds all 28 tokens about equally likely.
    assert!((rows[0]["training_loss"].as_f64().unwrap() - 28_f64.ln()).abs() < 0.15);
}
