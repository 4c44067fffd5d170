//! The only part that parses arguments and prints.

/// Like `eprintln!`, but a closed standard error is no reason to panic.
macro_rules! say {
    ($($message:tt)*) => {{
        use std::io::Write;
        _ = writeln!(std::io::stderr(), $($message)*);
    }};
}

mod commands;
mod failure;
mod options;
mod plot;
mod progress;
mod signals;

use std::ffi::OsString;

use clap::Parser;
use failure::{Failure, Flags, Result};

/// The exit status when fewer names exist than were asked for.
const TOO_FEW_NAMES: u8 = 3;

/// Cleans Pokémon names, or any word list, into a corpus and invents convincing new names from it
#[derive(Parser)]
#[command(
    version,
    bin_name = "pokecorpus",
    max_term_width = 120,
    after_help = "Example:\n  pokecorpus generate --theme \"a sleepy sheep that stores lightning\""
)]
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

/// Runs the command line in `arguments`, which begin with the program's name, and gives the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let command = Cli::parse_from(arguments).command;
    signals::watch();
    match command.run() {
        Ok(Ending::Done) => 0,
        Ok(Ending::Short(reason)) => {
            say!("{reason}");
            TOO_FEW_NAMES
        }
        Err(failure) => failure.report(),
    }
}
