//! What `-o` may replace, and what it leaves behind.

use std::fs;

use crate::sandbox::Sandbox;

const LIST: &str = "name\nAelindra\nCaladwen\nErevan\nLorindel\n";

#[test]
fn an_input_is_replaced_only_by_force() {
    let sandbox = Sandbox::new().with("x.csv", LIST).with("e", LIST);
    for command in [
        "clean x.csv -o x.csv",
        "clean x.csv --report ./x.csv",
        "generate --avoid x.csv -o x.csv",
        "generate --block x.csv -o x.csv",
        "train --corpus e -o e",
        "export --corpus e -o e",
        "evaluate --test x.csv -o x.csv",
    ] {
        sandbox.fails(command, 2, "--force");
    }
    assert_eq!([sandbox.read("x.csv"), sandbox.read("e")], [LIST; 2]);
    sandbox.lines("clean e -o e --force");
    assert_eq!(sandbox.read("e"), "aelindra\ncaladwen\nerevan\nlorindel\n");
    sandbox.lines("generate -n 2 -o e");
    assert_eq!(sandbox.read("e").lines().count(), 2);
}

#[test]
fn dex_replaces_no_file_but_its_own_sheet() {
    let sandbox = Sandbox::new().with("dex.csv", LIST).with("notes.txt", "precious");
    sandbox.fails("dex -o dex.csv", 2, "exists already");
    sandbox.fails("dex --keep dex.csv -o notes.txt", 2, "exists already");
    assert_eq!([sandbox.read("dex.csv"), sandbox.read("notes.txt")], [LIST, "precious"]);
    sandbox.lines("dex -n 1 -o dex.csv --force");
    assert_eq!(sandbox.read("dex.csv").lines().count(), 2);
}

#[test]
fn a_read_only_file_is_never_replaced() {
    let sandbox = Sandbox::new().with("a.txt", "precious");
    let mut permissions = fs::metadata(sandbox.path("a.txt")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path("a.txt"), permissions).unwrap();
    sandbox.fails("generate -o a.txt --force", 1, "read-only");
    assert_eq!(sandbox.read("a.txt"), "precious");
}

#[test]
fn an_extension_gets_its_format_or_a_refusal() {
    let sandbox = Sandbox::new();
    sandbox.lines("score Pikachu -o a.tsv");
    assert!(sandbox.read("a.tsv").starts_with("name\tlog_prob\t"));
    sandbox.fails("train -o m --plot x.csv", 2, "end its name with .svg");
    sandbox.fails("generate -o x.xlsx", 2, "cannot write .xlsx");
    sandbox.fails("quiz -o x.csv", 2, ".html");
}

#[cfg(target_os = "linux")]
#[test]
fn standard_output_is_written_through() {
    let sandbox = Sandbox::new().with("log", "earlier\n");
    let log = fs::File::options().append(true).open(sandbox.path("log")).unwrap();
    sandbox.command("generate -n 2 -o /dev/stdout").stdout(log).status().unwrap();
    assert!(sandbox.read("log").starts_with("earlier\n") && sandbox.read("log").lines().count() == 3);
    assert!(sandbox.command("export -o -").output().unwrap().stdout.starts_with(b"PK"));
    assert!(!sandbox.path("-").exists());
}

#[cfg(unix)]
#[test]
fn a_signal_leaves_no_draft() {
    use std::os::unix::process::ExitStatusExt;
    for (name, number) in [("-INT", 2), ("-TERM", 15)] {
        let sandbox = Sandbox::new();
        let files = || fs::read_dir(sandbox.path("")).unwrap().count();
        let mut endless = sandbox.command("generate --raw -n 999999999999 -o a.txt").spawn().unwrap();
        while files() == 0 {
            std::thread::yield_now();
        }
        std::process::Command::new("sh").args(["-c", &format!("kill {name} {}", endless.id())]).status().unwrap();
        assert_eq!((endless.wait().unwrap().signal(), files()), (Some(number), 0));
    }
}

/// The command waits for its `--block` list, which gives the maker time to save.
#[test]
fn a_sheet_that_was_saved_meanwhile_is_left_alone() {
    use std::{
        io::{BufRead, BufReader, Read},
        process::Stdio,
    };
    let sandbox = Sandbox::new().with("dex.csv", "name,stage\nVoltabbit,1\n,2\n").with("used.txt", "Zappy\n");
    let mut command = sandbox.command("dex --keep dex.csv -o dex.csv --avoid used.txt --block -");
    let mut dex = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut messages = BufReader::new(dex.stderr.take().unwrap());
    let mut said = String::new();
    messages.read_line(&mut said).unwrap();
    sandbox.write("dex.csv", LIST);
    drop(dex.stdin.take());
    messages.read_to_string(&mut said).unwrap();
    assert!(dex.wait().unwrap().code() == Some(1) && said.contains("saved again"), "{said}");
    assert_eq!(sandbox.read("dex.csv"), LIST);
}
