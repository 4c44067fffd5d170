//! Keeps what took long to compute, by corpus and settings.

use std::{
    fs,
    path::{Path, PathBuf},
};

use xxhash_rust::xxh3::Xxh3;

use super::{Precision, Recipe, Trained, blend, lstm::Watcher};
use crate::{Corpus, Names, Result};

/// A folder of results. It only ever saves time: a file that is damaged or cannot be written is simply done without.
#[derive(Clone, Debug, Default)]
pub struct Cache(Option<PathBuf>);

impl Cache {
    /// Keeps nothing.
    pub fn none() -> Self {
        Self(None)
    }

    /// The cache in `home`; see [`crate::files::home`].
    pub fn in_home(home: Option<&Path>) -> Self {
        Self(home.map(|home| home.join("cache")))
    }

    /// Where a result for this recipe and these names belongs.
    pub(crate) fn path(&self, recipe: &Recipe, names: &Names, extension: &str) -> Option<PathBuf> {
        let folder =
            self.0.as_ref().filter(|folder| recipe.settings().is_some() && fs::create_dir_all(folder).is_ok())?;
        let mut key = Xxh3::new();
        [env!("CARGO_PKG_VERSION"), &format!("{recipe:?}"), names.lines()]
            .iter()
            .for_each(|part| key.update(part.as_bytes()));
        Some(folder.join(format!("{recipe}-{:032x}.{extension}", key.digest128())))
    }

    /// The model of `corpus`: bundled, cached, or trained now.
    pub fn model(&self, recipe: &Recipe, corpus: &Corpus, watcher: &dyn Watcher) -> Result<Trained> {
        Ok(self.model_of(recipe, corpus.texts(), watcher)?.reserving(corpus.unselected()))
    }

    pub(crate) fn model_of(&self, recipe: &Recipe, names: &Names, watcher: &dyn Watcher) -> Result<Trained> {
        let stored = || {
            let path = self.path(recipe, names, "safetensors");
            let cached = path.as_deref().and_then(|path| Trained::load(path).ok());
            if let Some(trained) = cached.filter(|trained| trained.recipe() == recipe && trained.names() == names) {
                return Ok(trained);
            }
            let trained = recipe.train(names, watcher)?;
            if let Some(path) = path.filter(|_| !watcher.should_stop()) {
                _ = trained.save(&path, Precision::Full);
            }
            Ok(trained)
        };
        blend::bundled(recipe, names).map_or_else(stored, Ok)
    }
}
