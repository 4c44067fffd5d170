use std::{fs, path::PathBuf};

use clap::CommandFactory;
use pokecorpus::{Error, licences};

use crate::cli::{Cli, Result, options::Output};

#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  pokecorpus completions bash > ~/.local/share/bash-completion/completions/pokecorpus"
)]
pub struct Completions {
    /// The shell
    #[arg(value_enum, ignore_case = true)]
    shell: clap_complete::Shell,
}

impl Completions {
    pub fn run(self) -> Result<()> {
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut Cli::command(), "pokecorpus", &mut script);
        Output::default().write(|out| out.write_all(&script))
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus man ~/.local/share/man/man1")]
pub struct Man {
    /// Write all the pages into this folder
    folder: Option<PathBuf>,
}

impl Man {
    pub fn run(self) -> Result<()> {
        let Some(folder) = self.folder else {
            return Output::default().write(|out| clap_mangen::Man::new(Cli::command()).render(out));
        };
        let written = fs::create_dir_all(&folder).and_then(|()| clap_mangen::generate_to(Cli::command(), &folder));
        Ok(written.map_err(Error::io("write", &folder))?)
    }
}

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus licences > NOTICES.txt")]
pub struct Licences {}

impl Licences {
    pub fn run(self) -> Result<()> {
        Output::default().write(|out| out.write_all(licences::text(&licences::notices()).as_bytes()))
    }
}
