//! Cleans Pokémon names, or any word list, into a corpus and invents convincing new names from it.
//!
//! ```
//! use pokecorpus::{Corpus, Generator, Request};
//!
//! let elves = Corpus::from_words(["Aelindra", "Caladwen", "Erevan", "Lorindel", "Sylvara", "Thalion", "Valandil"])?;
//! let request = Request::new(5).seed(7).ends_with("el").length(5, 9);
//! let names = Generator::markov(&elves)?.generate(&request)?.names;
//! assert!(names.len() == 5 && names.iter().all(|name| name.ends_with("el")));
//! # Ok::<(), pokecorpus::Error>(())
//! ```
//!
//! That needs none of the default features (`cli`, `fetch` and `web`). For the most convincing model, on the species:
//!
//! ```
//! use pokecorpus::{Corpus, Generator, Request, generate::Filters, model::{Cache, Recipe, lstm::Unwatched}};
//!
//! let species = Corpus::species();
//! let blend = Cache::none().model(&Recipe::blend(species.texts()), &species, &Unwatched)?;
//! assert_eq!(Generator::new(blend, Filters::default()).generate(&Request::new(10))?.names.len(), 10);
//! # Ok::<(), pokecorpus::Error>(())
//! ```
//!
//! Data flows from [`read`] through [`clean`] to a [`Corpus`], and from there to [`export`] or a [`model`]. Models feed
//! [`generate`], [`score`] and [`evaluate`]; [`dex`] and [`quiz`] build on the generator.

#![warn(missing_docs)]
#![deny(unsafe_code)]

pub mod clean;
pub mod corpus;
pub mod dex;
mod error;
pub mod evaluate;
pub mod export;
#[cfg(feature = "fetch")]
pub mod fetch;
pub mod files;
pub mod generate;
pub mod language;
pub mod limits;
pub mod model;
mod names;
mod pages;
pub mod pokedex;
pub mod quiz;
mod random;
pub mod read;
pub mod records;
pub mod score;
pub mod spelling;
#[cfg(feature = "web")]
pub mod web;

pub use corpus::Corpus;
pub use error::{Error, Result};
pub use generate::{Generator, Request};
pub use names::Names;
pub use random::fresh_seed;
