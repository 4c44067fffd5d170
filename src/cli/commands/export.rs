use std::{io::Cursor, path::PathBuf};

use pokecorpus::{
    corpus::Split,
    export::{Layout, ONE_HOT_BYTES, Tensors},
    files,
};

use crate::cli::{
    Result,
    options::{CorpusOptions, Force, Output},
    progress::spinning,
};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus export -o names.npz --holdout 0.1")]
pub struct Export {
    /// The file to write
    #[arg(short, long, value_name = "FILE.npz")]
    output: PathBuf,
    #[command(flatten)]
    force: Force,
    /// How inputs line up with targets
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    layout: Layout,
    /// Keep this share of the names, in whole evolution families, for validation (X_val, Y_val and so on)
    #[arg(long, value_name = "FRACTION", default_value_t = 0.0)]
    holdout: f64,
    /// Decides which names are held out
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    corpus: CorpusOptions,
}

impl Export {
    pub fn run(self) -> Result<()> {
        let output = Output::to(&self.output, self.force);
        output.check_extension(&["npz", "zip"])?;
        output.check(&self.corpus.inputs())?;
        let split = Split::by_family(&self.corpus.load()?, self.holdout, self.seed)?;
        let tensors = Tensors::new(&split, self.layout)?;
        match output.path().filter(|path| path.is_file() || !path.exists()) {
            Some(path) => spinning("writing", || files::replace(path, |out| tensors.write(out)))?,
            // An archive is written with seeks, which a pipe does not have.
            None => output.write(|out| {
                let mut archive = Cursor::new(Vec::new());
                tensors.write(&mut archive)?;
                out.write_all(archive.get_ref())
            })?,
        }
        let [names, steps, symbols] = tensors.shape();
        say!("wrote {}: shape ({names}, {steps}, {symbols})", output.label());
        if !split.held_out.is_empty() {
            say!("{} more names are in the arrays that end in _val", split.held_out.len());
        }
        if !tensors.has_one_hot() {
            say!("one-hot X and Y would pass {} MiB, so only the integer arrays were written", ONE_HOT_BYTES >> 20);
        }
        Ok(())
    }
}
