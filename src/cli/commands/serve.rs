use pokecorpus::web;

use crate::cli::{
    Result,
    options::{LineupOptions, Output},
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus serve --port 0")]
pub struct Serve {
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, default_value_t = 8151)]
    port: u16,
    #[command(flatten)]
    lineup: LineupOptions,
}

impl Serve {
    pub fn run(self) -> Result<()> {
        web::serve(self.lineup.load()?, self.lineup.subject(), self.port, |address| {
            // The server is of use even if nobody reads this.
            _ = Output::default().write(|out| writeln!(out, "http://{address}/"));
            say!("open that address in a browser; Ctrl-C stops the server");
        })?;
        Ok(())
    }
}
