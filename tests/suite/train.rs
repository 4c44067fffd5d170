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
