//! One file for each command.

mod clean;
mod dex;
mod evaluate;
mod export;
#[cfg(feature = "fetch")]
mod fetch;
mod generate;
mod join;
mod manual;
mod quiz;
mod score;
#[cfg(feature = "web")]
mod serve;
mod train;

use super::{Ending, Result};

// Deferred, so that a run builds the options of its own command only.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Store a snapshot of PokéAPI: the newest species, in all languages
    #[cfg(feature = "fetch")]
    Fetch(fetch::Fetch),
    /// Clean the species, or any lists of names, into a corpus
    Clean(clean::Clean),
    /// Invent new names
    Generate(generate::Generate),
    /// Join two words as people would: breakfast and lunch give brunch
    Join(join::Join),
    /// Write a corpus as training tensors for NumPy, Keras or PyTorch
    Export(export::Export),
    /// Train a model and save it as one file. Ctrl-C keeps the best model so far
    Train(train::Train),
    /// Compare models on names that they never saw
    Evaluate(evaluate::Evaluate),
    /// Rate how much names are like the real ones
    Score(score::Score),
    /// Name a whole dex: evolution lines with types
    Dex(dex::Dex),
    /// Write the "Is it a Pokémon?" quiz as one HTML page that works offline
    Quiz(quiz::Quiz),
    /// Offer the naming studio and the quiz in a browser, on this computer only
    #[cfg(feature = "web")]
    Serve(serve::Serve),
    /// Print the licences of this program, its data and its libraries
    #[command(alias = "licenses")]
    Licences(manual::Licences),
    /// Print a completion script for a shell
    Completions(manual::Completions),
    /// Print the man page, or install it together with one for each command
    Man(manual::Man),
}

impl Command {
    pub(super) fn run(self) -> Result<Ending> {
        match self {
            #[cfg(feature = "fetch")]
            Self::Fetch(command) => command.run()?,
            Self::Clean(command) => command.run()?,
            Self::Generate(command) => return command.run(),
            Self::Join(command) => command.run()?,
            Self::Export(command) => command.run()?,
            Self::Train(command) => command.run()?,
            Self::Evaluate(command) => command.run()?,
            Self::Score(command) => command.run()?,
            Self::Dex(command) => return command.run(),
            Self::Quiz(command) => command.run()?,
            #[cfg(feature = "web")]
            Self::Serve(command) => command.run()?,
            Self::Licences(command) => command.run()?,
            Self::Completions(command) => command.run()?,
            Self::Man(command) => command.run()?,
        }
        Ok(Ending::Done)
    }
}
