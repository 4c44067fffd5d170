use pokecorpus::quiz;

use crate::cli::{
    Result,
    options::{LineupOptions, Output},
    progress,
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus quiz --corpus dinosaurs.txt --subject dinosaur -o quiz.html")]
pub struct Quiz {
    #[command(flatten)]
    output: Output,
    /// Decides the fakes
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    lineup: LineupOptions,
}

impl Quiz {
    pub fn run(self) -> Result<()> {
        self.output.check_extension(&["html", "htm"])?;
        self.output.check(&self.lineup.inputs())?;
        let lineup = self.lineup.load()?;
        let page =
            progress::spinning("inventing fakes", || quiz::page(&lineup, self.lineup.subject().as_deref(), self.seed))?;
        self.output.write(|out| out.write_all(page.as_bytes()))?;
        if let Some(path) = self.output.path() {
            say!("wrote {} ({} KB); open it in a browser", path.display(), page.len().div_ceil(1000));
        }
        Ok(())
    }
}
