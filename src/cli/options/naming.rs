//! What new names should be like, and what they must stay away from.

use std::path::PathBuf;

use pokecorpus::{
    Case, Names,
    clean::{Cleaner, Options},
    files,
    generate::{Constraints, Filters, Request},
    listing::Listing,
};

use super::CorpusOptions;
use crate::cli::Result;

#[derive(clap::Args)]
pub struct NamingOptions {
    /// The same seed gives the same names (default: new ones each time)
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Below 1 is safer, above 1 wilder; 0.1 to 10 (default: the model's best)
    #[arg(long, value_name = "T")]
    temperature: Option<f64>,
    /// What the creature is: words such as ember,fox or, for puns, a sentence
    #[arg(long, value_name = "TEXT")]
    theme: Vec<String>,
    /// Lean towards these types, such as fire or water,ice
    #[arg(long, value_name = "TYPES", value_delimiter = ',')]
    element: Vec<String>,
    /// The letter case of the names
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    case: Case,
    #[command(flatten)]
    constraints: ConstraintOptions,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Constraints")]
struct ConstraintOptions {
    /// Names begin with this
    #[arg(long, value_name = "TEXT")]
    starts_with: Option<String>,
    /// Names end with this
    #[arg(long, value_name = "TEXT")]
    ends_with: Option<String>,
    /// Names have this in them (repeatable)
    #[arg(long, value_name = "TEXT")]
    contains: Vec<String>,
    /// This regular expression finds a match in each name; anchor it with ^ and $
    #[arg(long, value_name = "REGEX")]
    matches: Option<String>,
    /// The fewest characters (default: as in the corpus)
    #[arg(long, value_name = "N")]
    min_length: Option<usize>,
    /// The most characters (default: as in the corpus)
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
}

impl NamingOptions {
    pub fn request(self, count: u64) -> Request {
        let ConstraintOptions { starts_with, ends_with, contains, matches, min_length, max_length } = self.constraints;
        let constraints = Constraints { starts_with, ends_with, contains, matches, min_length, max_length };
        let mut request = Request::new(count).case(self.case).constraints(constraints);
        request.seed = self.seed.unwrap_or(request.seed);
        request.temperature = self.temperature;
        request.theme = self.theme;
        request.elements = self.element;
        request
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Filters")]
pub struct FilterOptions {
    /// The fewest edits from any known name, 0 to 5 (default: 2, or 1 where names are very short)
    #[arg(long, value_name = "N")]
    min_distance: Option<usize>,
    /// More known names to keep that distance from (repeatable)
    #[arg(long, value_name = "FILE")]
    avoid: Vec<PathBuf>,
    /// Words that no name may contain, besides obscene ones (repeatable)
    #[arg(long, value_name = "FILE")]
    block: Vec<PathBuf>,
}

impl FilterOptions {
    pub fn load(&self) -> Result<Filters> {
        let (filters, _) = self.load_with_ids()?;
        Ok(filters)
    }

    /// Also gives the names to avoid as they were written, with the IDs of any PBS files among them.
    pub fn load_with_ids(&self) -> Result<(Filters, Names)> {
        let mut filters = Filters { min_distance: self.min_distance, ..Filters::default() };
        if self.avoid.is_empty() && self.block.is_empty() {
            return Ok((filters, Names::default()));
        }
        let pokedex = CorpusOptions::pokedex()?;
        let cleaner = Cleaner::new(&pokedex, Options::default());
        let avoided = read_unless_empty(&cleaner, &self.avoid)?;
        if !avoided.is_empty() {
            filters.avoid = cleaner.corpus(&avoided)?.texts().clone();
        }
        let blocked = read_unless_empty(&cleaner, &self.block)?;
        filters.block = blocked.iter().map(Listing::names).flat_map(Names::iter).collect();
        Ok((filters, avoided.iter().flat_map(|listing| listing.names().iter().chain(listing.ids.iter())).collect()))
    }
}

/// A list of names already used begins empty, so that is no error here.
fn read_unless_empty(cleaner: &Cleaner, paths: &[PathBuf]) -> Result<Vec<Listing>> {
    let mut listings = Vec::new();
    for path in paths {
        let bytes = files::read(path)?;
        if !bytes.trim_ascii().is_empty() {
            listings.push(cleaner.parse(&bytes, path)?);
        }
    }
    Ok(listings)
}
