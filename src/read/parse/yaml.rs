//! YAML → JSON.

use serde_json::Value;
use serde_saphyr::{Budget, DuplicateKeyPolicy, Options};

use super::SAMPLE_ROWS;
use crate::{Error, Result, error::Fault, limits};

/// By its extension, or by having a field `name` in several records.
pub fn is_yaml(text: &str, extension: &str) -> bool {
    let is_field =
        |line: &&str| line.starts_with([' ', '-']) && line.trim_start_matches([' ', '-']).starts_with("name: ");
    matches!(extension, "yaml" | "yml")
        || (text.lines().take(SAMPLE_ROWS).filter(is_field).filter(|line| !line.ends_with(',')).count() > 1)
}

pub fn to_json(text: &str, origin: &str) -> Result<String> {
    if text.len() > limits::CONVERTED_BYTES {
        return Err(Error::in_file(origin, Fault::TooLarge { limit: limits::CONVERTED_BYTES as u64 }));
    }
    // A node takes at least one byte, so only aliases can pass this.
    let mut budget = Budget::default();
    budget.max_nodes = budget.max_nodes.max(text.len());
    budget.max_events = budget.max_events.max(2 * text.len());
    budget.max_documents = budget.max_nodes;
    budget.max_depth = limits::NESTING;
    let mut options = Options::default();
    options.budget = Some(budget);
    // `No` and `Nan` can be names.
    options.strict_booleans = true;
    options.duplicate_keys = DuplicateKeyPolicy::FirstWins;
    options.with_snippet = false;

    let documents: Vec<Value> = serde_saphyr::from_multiple_with_options(text, options).map_err(|error| {
        let line = error.location().map_or(1, |location| location.line() as usize);
        Error::at_line(origin, line, Fault::InvalidYaml { detail: error.to_string() })
    })?;
    Ok(documents.iter().map(|document| format!("{document}\n")).collect())
}

#[cfg(test)]
mod tests {
    use crate::read::names_in;

    #[test]
    fn records_lists_and_documents_give_their_names() {
        for text in [
            "z:\n  name: Zor\nn:\n  name: No\n",
            "en:\n  names: [Zor, No]\n",
            "name: Zor\n---\nname: No\n",
            "1: Zor\n2: No\n",
        ] {
            assert_eq!(names_in("a.yaml", text), "Zor|No");
        }
        assert!(names_in("a.yml", "a: [Zor\nb: ]]").contains("not valid YAML"));
    }
}
