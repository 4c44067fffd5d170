use pokecorpus::{
    fetch::{self, Fetched},
    files,
    pokedex::Snapshot,
};

use crate::cli::{Failure, Result, progress::Bar};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus fetch && pokecorpus generate --language fr")]
pub struct Fetch {
    /// The address of PokéAPI, or of a copy
    #[arg(long, value_name = "URL", default_value = fetch::PUBLIC_BASE_URL)]
    base_url: String,
    /// Fetch everything again, even if nothing has changed
    #[arg(long)]
    force: bool,
}

impl Fetch {
    pub fn run(self) -> Result<()> {
        let home = files::home().ok_or(Failure::NoHome)?;
        let bar = Bar::new("fetching");
        let Fetched { snapshot, changed, stale, requests } = fetch::fetch(&self.base_url, &home, self.force, &bar)?;
        drop(bar);
        say!(
            "{} {}: {} entries, {} species ({requests} request{})",
            if changed { "stored" } else { "up to date:" },
            Snapshot::path(&home).display(),
            snapshot.pokedex.varieties.len(),
            snapshot.pokedex.species.len(),
            if requests == 1 { "" } else { "s" }
        );
        if stale > 0 {
            say!("{stale} of the answers were older than the rest; the next fetch asks for them again");
        }
        Ok(())
    }
}
