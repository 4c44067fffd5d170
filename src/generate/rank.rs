//! Which of several candidates for one place is best. A forced piece does not always join well with the rest.

use std::cmp::Ordering;

use super::candidates::Candidate;

/// The log-probability a letter, so that a name is not marked down for its length.
fn fluency(candidate: &Candidate) -> f64 {
    candidate.probability.ln() / (candidate.name.chars().count() + 1) as f64
}

/// Orders candidates from the least fluent to the most.
pub fn by_fluency(one: &Candidate, other: &Candidate) -> Ordering {
    fluency(one).total_cmp(&fluency(other))
}
