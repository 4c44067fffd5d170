//! Which of several candidates for one place is best. A forced piece does not always join well with the rest.

use std::cmp::Ordering;

use super::candidates::Candidate;

/// The log-probability a letter, so that a name is not marked down for its length.
pub fn fluency(log_probability: f64, name: &str) -> f64 {
    log_probability / (name.chars().count() + 1) as f64
}

/// Orders candidates from the least fluent to the most.
pub fn by_fluency(one: &Candidate, other: &Candidate) -> Ordering {
    let of = |candidate: &Candidate| fluency(candidate.probability.ln(), &candidate.name);
    of(one).total_cmp(&of(other))
}
