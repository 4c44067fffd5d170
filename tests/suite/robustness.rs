use std::fs;

use crate::sandbox::Sandbox;

#[test]
fn zero_huge_and_nan_give_a_result_or_a_usage_error() {
    let sandbox = Sandbox::new().with("a.txt", "abra\nbarba\ncabra\nrabac\n");
    let options = [
        ("generate", "-n --temperature --min-length --max-length --min-distance --order"),
        ("train -o m --model lstm", "--hidden --epochs --batch-size --dropout --holdout --learning-rate"),
        ("export -o a.npz", "--holdout"),
        ("evaluate --model markov", "--folds"),
        ("dex --max-length 30 -n 3", "--stages"),
        ("dex", "-n"),
    ];
    for (command, options) in options {
        for (option, value) in options
            .split(' ')
            .flat_map(|option| ["0", "NaN", "inf", "18446744073709551615"].map(|value| (option, value)))
        {
            let run = sandbox.run(&format!("{command} --corpus a.txt {option} {value}"));
            let is_clear = run.status == 2 && (run.err.contains(option) || run.err.contains("--count"));
            assert!(is_clear || (value == "0" && run.status == 0), "{command} {option} {value}: {}", run.err);
        }
    }
}

#[test]
fn a_home_that_cannot_be_written_only_costs_time() {
    let sandbox = Sandbox::new().with("home", "a file, not a folder");
    assert_eq!(sandbox.lines("generate --generation 1 --type water").len(), 10);
}

#[test]
fn a_failed_command_leaves_its_output_file_alone() {
    let sandbox = Sandbox::new().with("out.txt", "precious");
    sandbox.fails("generate --starts-with ж -o out.txt", 2, "alphabet");
    sandbox.fails("generate -o missing/out.txt", 1, "missing/out.txt");
    assert_eq!((sandbox.read("out.txt").as_str(), fs::read_dir(sandbox.path("")).unwrap().count()), ("precious", 1));
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for command in ["generate", "clean", "export", "dex -n 3", "train --model markov"] {
        Sandbox::new().fails(&format!("{command} -o /dev/full"), 1, "No space left");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let sandbox = Sandbox::new();
    fs::File::create(sandbox.path("huge.txt")).unwrap().set_len(pokecorpus::limits::FILE_BYTES + 1).unwrap();
    sandbox.fails("clean huge.txt", 1, "larger than the limit");
}
