//! What the files that are made to be shared hold of a user's list.

use std::fs;

use crate::sandbox::{Sandbox, species};

fn holds(sandbox: &Sandbox, file: &str, text: &str) -> bool {
    memchr::memmem::find(&fs::read(sandbox.path(file)).unwrap(), text.as_bytes()).is_some()
}

#[test]
fn a_model_holds_only_what_it_learned_from_and_species() {
    let sandbox = Sandbox::new().with("a.csv", "name,generation\nZorvat,1\nQuillop,1\nSecretmon,2\nCombee,2\n");
    assert!(sandbox.run("train --corpus a.csv --generation 1 -o m").err.contains("holds the names"));
    assert_eq!(["zorvat", "combee", "secretmon"].map(|name| holds(&sandbox, "m", name)), [true, true, false]);
}

#[test]
fn a_quiz_holds_names_alone_and_its_cache_is_private() {
    let rows: String = species()[..40].iter().map(|name| format!("{name}ix,7654321,confidential\n")).collect();
    let sandbox = Sandbox::new().with("a.csv", format!("name,id,type\n{rows}"));
    sandbox.lines("quiz --corpus a.csv -o q.html");
    let found = ["Bulbasaurix", "7654321", "confidential"].map(|text| holds(&sandbox, "q.html", text));
    assert_eq!(found, [true, false, false]);

    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let cached = fs::read_dir(sandbox.path("home/cache")).unwrap();
        let modes: Vec<_> = cached.map(|file| file.unwrap().metadata().unwrap().mode() & 0o777).collect();
        assert!(!modes.is_empty() && modes.iter().all(|&mode| mode == 0o600), "{modes:?}");
    }
}
