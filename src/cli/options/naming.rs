//! What new names should be like.

use pokecorpus::{
    Case,
    generate::{Constraints, Request},
};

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
