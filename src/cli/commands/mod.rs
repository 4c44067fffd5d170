//! One file for each command.

mod clean;
mod dex;
mod evaluate;
mod export;
#[cfg(feature = "fetch")]
mod fetch;
mod generate;
mod manual;
mod quiz;
mod score;
#[cfg(feature = "web")]
mod serve;
mod train;

use pokecorpus::Result;

use super::Ending;

#[derive(clap::Subcommand)]
pub enum Command {
    #[cfg(feature = "fetch")]
    Fetch(fetch::Fetch),
    Clean(clean::Clean),
    Generate(generate::Generate),
    Export(export::Export),
    Train(train::Train),
    Evaluate(evaluate::Evaluate),
    Score(score::Score),
    Dex(dex::Dex),
    Quiz(quiz::Quiz),
    #[cfg(feature = "web")]
    Serve(serve::Serve),
    Completions(manual::Completions),
    Man(manual::Man),
}

impl Command {
    pub(super) fn run(self) -> Result<Ending> {
        match self {
            #[cfg(feature = "fetch")]
            Self::Fetch(command) => command.run()?,
            Self::Clean(command) => command.run()?,
            Self::Generate(command) => return command.run(),
            Self::Export(command) => command.run()?,
            Self::Train(command) => command.run()?,
            Self::Evaluate(command) => command.run()?,
            Self::Score(command) => command.run()?,
            Self::Dex(command) => return command.run(),
            Self::Quiz(command) => command.run()?,
            #[cfg(feature = "web")]
            Self::Serve(command) => command.run()?,
            Self::Completions(command) => command.run()?,
            Self::Man(command) => command.run()?,
        }
        Ok(Ending::Done)
    }
}
