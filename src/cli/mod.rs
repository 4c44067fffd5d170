//! The only part that parses arguments and prints.

/// Like `eprintln!`, but a closed standard error is no reason to panic.
macro_rules! say {
    ($($message:tt)*) => {{
        use std::io::Write;
        _ = writeln!(std::io::stderr(), $($message)*);
    }};
}

mod commands;
mod options;
mod plot;
mod progress;

use std::{io::ErrorKind, process::ExitCode};

use clap::Parser;
use pokecorpus::Error;

/// Cleans Pokémon names, or any word list, into a corpus and invents convincing new names from it
#[derive(Parser)]
#[command(version, max_term_width = 120, after_help = "Example:\n  pokecorpus generate -n 20 --element fire")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

/// How a command that did not fail ended.
enum Ending {
    Done,
    /// Fewer names exist than were asked for, for this reason.
    Short(String),
}

pub fn run() -> ExitCode {
    match Cli::parse().command.run() {
        Ok(Ending::Done) => ExitCode::SUCCESS,
        Ok(Ending::Short(reason)) => {
            say!("{reason}");
            ExitCode::from(3)
        }
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(error) => {
            say!("error: {error}");
            ExitCode::from(if matches!(error, Error::Request { .. }) { 2 } else { 1 })
        }
    }
}
