use crate::sandbox::Sandbox;

#[test]
fn every_help_has_its_summary_and_ends_with_an_example() {
    let sandbox = Sandbox::new();
    let overview = sandbox.lines("--help");
    let listed =
        overview.iter().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.starts_with("  help"));
    for command in listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()) {
        let help = sandbox.lines(&format!("{command} --help"));
        assert!(
            overview.iter().any(|line| line.contains(command) && line.ends_with(&help[0])),
            "{command}: {}",
            help[0]
        );
        assert!(help.last().unwrap().starts_with(&format!("  pokecorpus {command}")), "{command}");
    }
}

#[test]
fn completions_and_man_pages_know_the_options() {
    let sandbox = Sandbox::new();
    assert!(sandbox.lines("completions bash").concat().contains("--starts-with"));
    sandbox.lines("man pages");
    assert!(sandbox.read("pages/pokecorpus-dex.1").contains("keep"));
}

#[test]
fn the_commands_of_the_readme_work() {
    let (sandbox, mut count) = (Sandbox::new(), 0);
    // `serve` never ends and `fetch` needs the network; each has tests of its own.
    let commands = include_str!("../../README.md")
        .lines()
        .filter_map(|line| line.trim_start_matches("$ ").strip_prefix("pokecorpus "));
    sandbox.write("elves.txt", include_str!("../../examples/elves.txt"));
    for command in commands.filter(|command| !command.starts_with("serve") && !command.starts_with("fetch")) {
        sandbox.lines(&command.replace("examples/", ""));
        count += 1;
    }
    assert!(count >= 10);
}
