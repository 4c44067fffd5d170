//! The compiled half of the npm package. Options and results cross as JSON; `js/` has the half that users call.

#[cfg(feature = "full")]
mod species;

use std::{ops::ControlFlow, rc::Rc};

use pokecorpus::{
    Corpus, Error, Field,
    api::{self, Order, Setup},
    error::Vocabulary,
    generate::UniqueNames,
    model::Cache,
    progress::Unwatched,
    score::Scorer,
};
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;

const USUAL_NAMES: u64 = 10;

/// Fields as the keys of an options object.
struct Keys;

impl Vocabulary for Keys {
    fn field(&self, field: Field) -> Option<String> {
        let (first, second) = field.id().split_once('-').unwrap_or((field.id(), ""));
        let is_offered = !matches!(field, Field::Column | Field::Extract | Field::Encoding);
        is_offered.then(|| format!("`{first}{}`", pokecorpus::Case::Title.apply(second)))
    }
}

fn thrown(error: Error) -> JsError {
    JsError::new(&error.worded(&Keys))
}

fn parse<T: DeserializeOwned>(json: &str) -> Result<T, JsError> {
    serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(json)).map_err(|error| {
        // The key tells whoever wrote an object more than the place in the JSON does.
        JsError::new(error.to_string().split(" at line ").next().unwrap_or_default())
    })
}

#[wasm_bindgen]
pub struct Generator {
    generator: Rc<pokecorpus::Generator>,
    #[cfg_attr(not(feature = "full"), allow(dead_code, reason = "only a dex needs it"))]
    corpus: Corpus,
}

#[wasm_bindgen]
impl Generator {
    #[wasm_bindgen(constructor)]
    pub fn new(words: &str, setup: &str) -> Result<Self, JsError> {
        Self::of(Corpus::from_words(parse::<Vec<String>>(words)?).map_err(thrown)?, setup)
    }

    /// A name a line, each followed by a tab and a part for each of its parts. One string crosses far faster than many.
    pub fn generate(&self, order: &str) -> Result<String, JsError> {
        let mut lines = String::new();
        let request = parse::<Order>(order)?.bounded_request(USUAL_NAMES).map_err(thrown)?;
        let streamed = self.generator.stream_batches(&request, &mut |batch| {
            match batch.parts {
                [] => lines += batch.lines,
                parts => lines += &format!("{}\t{}\n", batch.lines.trim_end(), parts.join("\t")),
            }
            ControlFlow::Continue(())
        });
        streamed.map(|_| lines).map_err(thrown)
    }

    pub fn names(&self, order: &str) -> Result<Names, JsError> {
        UniqueNames::new(self.generator.clone(), &parse::<Order>(order)?.request(USUAL_NAMES))
            .map(Names)
            .map_err(thrown)
    }

    pub fn score(&self, names: &str) -> Result<String, JsError> {
        let names = parse::<Vec<String>>(names)?.iter().collect();
        let scorer = Scorer::of(self.generator.trained()).map_err(thrown)?;
        Ok(serde_json::to_string(&api::scores(&scorer, &names).map_err(thrown)?)?)
    }
}

impl Generator {
    fn of(corpus: Corpus, setup: &str) -> Result<Self, JsError> {
        let generator = parse::<Setup>(setup)?.generator(&corpus, &Cache::none(), &Unwatched).map_err(thrown)?;
        Ok(Self { generator: generator.into(), corpus })
    }
}

#[wasm_bindgen]
pub struct Names(UniqueNames<Rc<pokecorpus::Generator>>);

#[wasm_bindgen]
impl Names {
    pub fn draw(&mut self) -> Option<String> {
        self.0.next()
    }
}
