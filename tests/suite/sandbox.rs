//! Runs the command in a folder of its own.

use std::{
    fs,
    path::PathBuf,
    process::{Command, Output},
};

use serde_json::Value;
use tempfile::TempDir;

pub struct Sandbox(TempDir);

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn with(self, file: &str, content: impl AsRef<[u8]>) -> Self {
        self.write(file, content);
        self
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    pub fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        fs::write(self.path(file), content).unwrap();
    }

    pub fn read(&self, file: &str) -> String {
        fs::read_to_string(self.path(file)).unwrap()
    }

    /// `line` is split as a shell would.
    pub fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pokecorpus"));
        command.args(shlex::split(line).unwrap()).current_dir(&self.0).env("POKECORPUS_HOME", self.path("home"));
        command
    }

    pub fn run(&self, line: &str) -> Run {
        self.command(line).output().unwrap().into()
    }

    pub fn piped(&self, line: &str, input: &str) -> Run {
        self.write("stdin", input);
        self.command(line).stdin(fs::File::open(self.path("stdin")).unwrap()).output().unwrap().into()
    }

    #[track_caller]
    pub fn lines(&self, line: &str) -> Vec<String> {
        let run = self.run(line);
        assert_eq!(run.status, 0, "{line}: {}", run.err);
        run.out.lines().map(Into::into).collect()
    }

    #[track_caller]
    pub fn records(&self, line: &str) -> Vec<Value> {
        self.lines(&format!("{line} --format jsonl")).iter().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    pub fn fails(&self, line: &str, status: i32, cause: &str) {
        let run = self.run(line);
        assert!(run.status == status && run.err.contains(cause), "{line}: status {}, {}", run.status, run.err);
    }
}

impl From<Output> for Run {
    fn from(output: Output) -> Self {
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code().unwrap_or(-1), out, err }
    }
}

pub fn species() -> Vec<String> {
    pokecorpus::Corpus::species().texts().iter().map(Into::into).collect()
}

/// Whether two names have `length` letters in a row in common.
pub fn share_run(one: &str, other: &str, length: usize) -> bool {
    let [one, other] = [one, other].map(|name| name.to_lowercase().chars().collect::<Vec<_>>());
    one.windows(length).any(|run| other.windows(length).any(|theirs| theirs == run))
}
