//! The studio page's words for what its user can set.

use crate::{Field, error::Vocabulary};

const LABELS: [(Field, &str); 7] = [
    (Field::Model, "Model"),
    (Field::Element, "Type"),
    (Field::StartsWith, "Beginning"),
    (Field::EndsWith, "Ending"),
    (Field::MinLength, "Min length"),
    (Field::MaxLength, "Max length"),
    (Field::Temperature, "Temperature"),
];

/// The labels of the form. Advice about anything else is left out, since the page has no control for it.
pub struct FormLabels;

impl Vocabulary for FormLabels {
    fn field(&self, field: Field) -> Option<String> {
        if field == Field::Theme {
            return Some("the description".into());
        }
        LABELS.iter().find(|&&(own, _)| own == field).map(|&(_, label)| label.into())
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_label_is_that_of_the_fields_control() {
        let controls: Vec<_> = include_str!("../pages/studio/studio.html").split("<label").collect();
        for (field, label) in super::LABELS {
            let control = controls.iter().find(|control| control.contains(&format!("id=\"{}\"", field.id())));
            assert!(control.unwrap().contains(&format!(">{label} <")), "{label}");
        }
    }
}
