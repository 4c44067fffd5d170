use std::{collections::HashSet, io::Read, process::Stdio};

use crate::sandbox::{Sandbox, species};

#[test]
fn default_names_are_new_distinct_and_tidy() {
    let (sandbox, species) = (Sandbox::new(), species());
    let english: HashSet<_> = include_str!("../../data/english.txt").lines().collect();
    for model in [
        "",
        "--model blend",
        "--model markov",
        "--model naive",
        "--tokens phonemes",
        "--order 2 --smoothing none --generation 1",
    ] {
        let names = sandbox.lines(&format!("generate -n 300 --seed 1 --case lower {model}"));
        assert_eq!(names.iter().collect::<HashSet<_>>().len(), 300);
        for name in names {
            assert!((3..=12).contains(&name.len()) && !english.contains(name.as_str()), "{name}");
            assert!(name.split(' ').all(|word| word.len() > 1), "{name}");
            assert!(name.as_bytes().windows(3).all(|run| run[0] != run[1] || run[1] != run[2]), "{name}");
            assert!(species.iter().all(|real| strsim::levenshtein(real, &name) > 1), "{name}");
        }
    }
}

#[test]
fn a_seed_gives_the_same_names_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    for line in [
        "generate -n 200",
        "generate -n 200 --model blend",
        "generate -n 30000 --model markov",
        "generate -n 99999 --raw --order 3",
        "dex -n 40",
    ] {
        let run = |threads, seed| {
            sandbox.command(&format!("{line} --seed {seed}")).env("RAYON_NUM_THREADS", threads).output().unwrap().stdout
        };
        let first = run("1", 5);
        assert!(first == run("3", 5) && first != run("3", 6), "{line}");
    }
}

#[test]
fn avoided_names_and_blocked_words_stay_out() {
    let sandbox = Sandbox::new().with("block.txt", "ON\nar\n").with("empty.txt", "");
    sandbox.lines("generate -n 50 --seed 1 --order 3 --avoid empty.txt -o used.csv");
    let used = sandbox.lines("clean used.csv");
    for name in sandbox
        .lines("generate -n 50 --seed 1 --order 3 --case lower --avoid used.csv --block block.txt --min-distance 3")
    {
        assert!(used.iter().all(|other| strsim::levenshtein(other, &name) >= 3), "{name}");
        assert!(!name.contains("on") && !name.contains("ar"), "{name}");
    }
}

#[test]
fn any_script_works_and_lengths_count_characters() {
    for list in ["Москва\nСамара\nКазань\nСаратов\nКалуга\nМурманск\n", "安平町\n青森市\n平川市\n森町\n"]
    {
        let sandbox = Sandbox::new();
        let run = sandbox.piped("generate --corpus - -n 5 --min-length 4 --max-length 4 --seed 1", list);
        assert_eq!((run.status, run.out.lines().count()), (0, 5), "{}", run.err);
        let is_known = |letter: char| list.to_lowercase().contains(letter);
        assert!(run.out.lines().all(|name| name.chars().count() == 4 && name.to_lowercase().chars().all(is_known)));
    }
}

#[test]
fn too_few_names_is_status_3() {
    let sandbox = Sandbox::new().with("three.txt", "ada\nbex\ncy\n");
    sandbox.fails("generate --corpus three.txt -n 5000", 3, "of the 5000");
    sandbox.fails("generate --order 8 --smoothing none -n 1000", 3, "copies");
}

#[test]
fn elements_and_themes_show_in_a_letter_models_names() {
    let sandbox = Sandbox::new();
    let roots = include_str!("../../data/elements.tsv").lines().find_map(|row| row.strip_prefix("fire\t")).unwrap();
    let is_fiery = |name: &&String| roots.split(' ').any(|root| name.contains(root.trim_end_matches('-')));
    let fiery = |element| {
        sandbox
            .lines(&format!("generate --model blend -n 20 --seed 1 --case lower --element {element}"))
            .iter()
            .filter(is_fiery)
            .count()
    };
    assert!(fiery("fire") == 20 && fiery("water") < 3);
    for name in sandbox.lines("generate --model blend -n 60 --seed 1 --case lower --theme ember,fox") {
        assert!(["embe", "mber", "fox"].iter().any(|piece| name.contains(piece)), "{name}");
        assert!(name != "emberfox" && name != "foxember");
    }
    sandbox.fails("generate --element cheese", 2, "choose from");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command("generate --raw --order 3 -n 99999999999");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}
