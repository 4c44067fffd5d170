//! Rebuilds everything in `data/models`: `cargo run --release --example rebuild_models`.
//! With `-- --keep-base` it skips the pre-training, which is all but a minute of the time.

use std::{env, error::Error, fs, path::Path};

use pokecorpus::{
    Corpus,
    model::{Epoch, Precision, Trained, Watcher, blend},
    progress::{Progress, Unwatched},
    score::Baseline,
};

struct Log;

impl Progress for Log {}

impl Watcher for Log {
    fn epoch(&self, epoch: &Epoch) {
        eprintln!("epoch {} of {}: loss {:.3}", epoch.number, epoch.total, epoch.training_loss);
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let data = Path::new(env!("CARGO_MANIFEST_DIR")).join("data");
    let species = Corpus::species();
    let base_path = data.join("models/base.safetensors");
    if !env::args().any(|argument| argument == "--keep-base") {
        blend::pretrain(&fs::read_to_string(data.join("english.txt"))?, species.texts(), &Log)?
            .save(&base_path, Precision::Half)?;
    }

    // Read back, so that the rest starts from the same rounded weights as users will.
    let base = Trained::load(&base_path)?;
    let tuned = blend::fine_tune(&base, species.texts(), &Unwatched)?;
    tuned.save(&data.join("models/species.safetensors"), Precision::Half)?;
    let baseline = Baseline::measure(&tuned, &|names| blend::fine_tune(&base, names, &Unwatched))?;
    Ok(fs::write(data.join("models/species-held-out.json"), serde_json::to_string(&baseline)? + "\n")?)
}
