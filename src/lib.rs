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
//! That needs no feature, and such a build holds no Pokémon name and no weights. With `species` and `networks`:
//!
//! ```
//! # #[cfg(all(feature = "species", feature = "networks"))] {
//! use pokecorpus::{Generator, Request};
//!
//! let generator = Generator::species();
//! for name in generator.names(&Request::default().element("fire"))?.take(3) {
//!     println!("{name} {:.1}", generator.log_probability(&name));
//! }
//! # }
//! # Ok::<(), pokecorpus::Error>(())
//! ```
//!
//! Data flows from a [`listing`] through [`clean`] to a [`Corpus`], and from there to a [`model`]. Models feed
//! [`generate`], [`score`] and [`evaluate`]. `docs/library.md` lists the features.

#![warn(missing_docs)]
#![deny(unsafe_code)]

// The command uses the library by its public paths, as any program would.
#[cfg(feature = "cli")]
extern crate self as pokecorpus;

pub mod api;
pub mod clean;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod corpus;
#[cfg(feature = "dex")]
pub mod dex;
pub mod error;
pub mod evaluate;
#[cfg(feature = "export")]
pub mod export;
#[cfg(feature = "fetch")]
pub mod fetch;
#[cfg(feature = "files")]
pub mod files;
pub mod generate;
mod lexicon;
pub mod licences;
pub mod limits;
#[cfg(feature = "quiz")]
mod lineup;
pub mod listing;
pub mod model;
#[cfg(feature = "quiz")]
pub mod pages;
pub mod pokedex;
pub mod progress;
#[cfg(feature = "puns")]
pub mod pun;
#[cfg(feature = "quiz")]
pub mod quiz;
mod random;
#[cfg(feature = "read")]
mod read;
#[cfg(feature = "files")]
pub mod records;
pub mod score;
pub mod text;
#[cfg(feature = "web")]
pub mod web;

pub use corpus::Corpus;
pub use error::{Error, Field, Result};
pub use generate::{Filters, Generator, Request};
#[cfg(feature = "quiz")]
pub use lineup::Lineup;
pub use random::fresh_seed;
#[cfg(feature = "read")]
pub use read::read_text;
pub use text::{Case, Names};
