//! What only the full package has: the species, puns, the dex, and the answers for the studio page.

use std::sync::LazyLock;

use pokecorpus::{
    Corpus, Filters,
    api::{DexOrder, Studio},
    progress::Unwatched,
    pun,
};
use wasm_bindgen::prelude::*;

use crate::{Generator, parse, thrown};

#[wasm_bindgen]
impl Generator {
    pub fn species(setup: &str) -> Result<Self, JsError> {
        Self::of(Corpus::species(), setup)
    }

    pub fn dex(&self, order: &str) -> Result<String, JsError> {
        let reply = parse::<DexOrder>(order)?.fill(&self.generator, &self.corpus, &Unwatched).map_err(thrown)?;
        Ok(serde_json::to_string(&reply)?)
    }
}

#[wasm_bindgen]
pub fn join(first: &str, second: &str, count: usize) -> Result<Vec<String>, JsError> {
    pun::portmanteaus(first, second, count).map_err(thrown)
}

/// The answer to a question of the studio page, or its refusal.
#[wasm_bindgen]
pub fn answer(topic: &str, question: &str) -> Result<String, JsError> {
    static CORPUS: LazyLock<Corpus> = LazyLock::new(Corpus::species);
    static MODELS: LazyLock<Vec<(&str, pokecorpus::Generator)>> = LazyLock::new(|| Studio::ready_models(&CORPUS));
    let choices = MODELS.iter().map(|(name, generator)| (*name, generator)).collect();
    let studio = Studio { corpus: &CORPUS, filters: &Filters::default(), choices };
    Ok(match studio.answer(topic, parse(question)?) {
        Ok(reply) => reply.to_string(),
        Err(refusal) => serde_json::to_string(&refusal)?,
    })
}
