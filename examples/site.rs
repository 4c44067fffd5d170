//! Writes the pages of the static site into the folder given. `bindings/wasm/site.sh` adds the worker that they ask.

use std::{env, error::Error, fs, path::PathBuf};

use pokecorpus::{
    Corpus, Lineup,
    api::Studio,
    licences,
    pages::{self, Host},
    pun::Lexicon,
    quiz,
};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("give the folder to write to")?);
    let species = Corpus::species();
    let models: Vec<_> = Studio::ready_models(&species).into_iter().map(|(model, _)| model).collect();
    let lineup = Lineup::of(species)?.with_puns(Lexicon::default());

    fs::write(folder.join("index.html"), pages::studio(&models, Host::Static))?;
    fs::write(folder.join("quiz.html"), quiz::hosted_page(&lineup, Some("Pokémon"), 0, Some(Host::Static))?)?;
    fs::write(folder.join("licences.txt"), licences::text(&licences::notices()))?;
    Ok(())
}
