//! Keeps what took long to compute, by corpus and settings.

#[cfg(feature = "files")]
use std::{
    fs,
    io::Write,
    path::{Path, PathBuf},
};

use super::{Precision, Recipe, Trained, Watcher, mixture::Mixture};
use crate::{Corpus, Names, Result};

const MODEL_EXTENSION: &str = "safetensors";

/// A folder of results. It only ever saves time: a file that is damaged or cannot be written is simply done without.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    #[cfg(feature = "files")]
    folder: Option<PathBuf>,
}

/// What a result was computed from, and what kind of file holds it.
#[derive(Clone, Copy)]
#[cfg_attr(not(feature = "files"), allow(dead_code, reason = "nothing is kept without files"))]
pub(crate) struct CacheKey<'a> {
    pub recipe: &'a Recipe,
    pub names: &'a Names,
    pub extension: &'a str,
}

impl Cache {
    /// Keeps nothing.
    pub fn none() -> Self {
        Self::default()
    }

    /// The model of `corpus`: bundled, cached, or trained now.
    pub fn model(&self, recipe: &Recipe, corpus: &Corpus, watcher: &dyn Watcher) -> Result<Trained> {
        Ok(self.model_of(recipe, corpus.texts(), watcher)?.for_corpus(corpus))
    }

    pub(crate) fn model_of(&self, recipe: &Recipe, names: &Names, watcher: &dyn Watcher) -> Result<Trained> {
        let key = CacheKey { recipe, names, extension: MODEL_EXTENSION };
        let if_suitable = |bytes: &[u8]| {
            let trained = Trained::from_bytes(bytes, "the cache").ok()?;
            // Only the weights took long, and they do not depend on the mixture.
            (trained.recipe() == recipe && trained.names() == names).then(|| trained.with_mixture(Mixture::current()))
        };
        #[cfg(all(feature = "networks", feature = "species"))]
        if let Some(bundled) = super::blend::species_file(recipe, names).and_then(if_suitable) {
            return Ok(bundled);
        }
        if let Some(cached) = self.get(key).and_then(|bytes| if_suitable(&bytes)) {
            return Ok(cached);
        }

        let trained = recipe.train(names, watcher)?;
        if !watcher.should_stop() {
            self.put(key, || trained.to_bytes(Precision::Full).ok());
        }
        Ok(trained)
    }
}

#[cfg(feature = "files")]
impl Cache {
    /// The cache in `home`; see [`crate::files::home`].
    pub fn in_home(home: Option<&Path>) -> Self {
        Self { folder: home.map(|home| home.join("cache")) }
    }

    pub(crate) fn get(&self, key: CacheKey) -> Option<Vec<u8>> {
        crate::files::read(&self.path(key)?).ok()
    }

    pub(crate) fn put(&self, key: CacheKey, bytes: impl FnOnce() -> Option<Vec<u8>>) {
        if let Some(path) = self.path(key)
            && path.parent().is_some_and(|folder| create_private_folder(folder).is_ok())
            && let Some(bytes) = bytes()
        {
            _ = crate::files::replace_private(&path, |out| out.write_all(&bytes));
        }
    }

    /// None for a chain, which is quicker to count again than to load.
    fn path(&self, CacheKey { recipe, names, extension }: CacheKey) -> Option<PathBuf> {
        let folder = self.folder.as_ref().filter(|_| recipe.settings().is_some())?;
        let mut hash = xxhash_rust::xxh3::Xxh3::new();
        for part in [env!("CARGO_PKG_VERSION"), &format!("{recipe:?}"), names.lines()] {
            hash.update(part.as_bytes());
        }
        Some(folder.join(format!("{recipe}-{:032x}.{extension}", hash.digest128())))
    }
}

/// A model holds the names that it learned from, which may be private. An earlier release's folder is closed too.
#[cfg(feature = "files")]
fn create_private_folder(folder: &Path) -> std::io::Result<()> {
    fs::create_dir_all(folder)?;
    #[cfg(unix)]
    fs::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

#[cfg(not(feature = "files"))]
impl Cache {
    pub(crate) fn get(&self, _key: CacheKey) -> Option<Vec<u8>> {
        None
    }

    pub(crate) fn put(&self, _key: CacheKey, _bytes: impl FnOnce() -> Option<Vec<u8>>) {}
}
