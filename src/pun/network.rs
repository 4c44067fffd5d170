//! Small fitted networks, and the numbers that go into them.

/// Numbers that describe a candidate, in a fixed order.
#[derive(Default)]
pub struct Features {
    pub values: Vec<f32>,
    /// Kept only for fitting, and to check that a network was fitted to these very features.
    pub names: Option<Vec<String>>,
    group: &'static str,
}

impl Features {
    pub fn named() -> Self {
        Self { names: Some(Vec::new()), ..Self::default() }
    }

    pub fn clear(&mut self) {
        self.values.clear();
        self.names.iter_mut().for_each(Vec::clear);
    }

    /// Says what the features that follow are about.
    pub fn about(&mut self, group: &'static str) {
        self.group = group;
    }

    pub fn number(&mut self, name: &str, value: f32) {
        self.values.push(value);
        if let Some(names) = &mut self.names {
            names.push(format!("{}.{name}", self.group));
        }
    }

    pub fn count(&mut self, name: &str, count: usize) {
        self.number(name, count as f32);
    }

    pub fn flag(&mut self, name: &str, is_so: bool) {
        self.number(name, f32::from(is_so));
    }
}

/// Dense layers with a rectifier between them, and one output. With one layer it is a linear model.
pub struct Network {
    layers: Vec<Layer>,
}

struct Layer {
    /// A row for each input.
    weights: Vec<f32>,
    bias: Vec<f32>,
}

impl Network {
    /// Reads rows of a label and weights. A layer has a row for each of its inputs, and then one labelled `bias`.
    pub fn parse(table: &str) -> Self {
        let mut layers = Vec::new();
        let mut weights = Vec::new();
        for (label, row) in table.lines().filter_map(|row| row.split_once('\t')) {
            let numbers = row.split('\t').map(|number| number.parse::<f32>().expect("a bundled weight is a number"));
            if label == "bias" {
                layers.push(Layer { weights: std::mem::take(&mut weights), bias: numbers.collect() });
            } else {
                weights.extend(numbers);
            }
        }
        Self { layers }
    }

    pub fn predict(&self, features: &[f32]) -> f32 {
        let mut values = self.layers[0].apply(features);
        for layer in &self.layers[1..] {
            values.iter_mut().for_each(|value| *value = value.max(0.0));
            values = layer.apply(&values);
        }
        values[0]
    }
}

impl Layer {
    fn apply(&self, inputs: &[f32]) -> Vec<f32> {
        let mut outputs = self.bias.clone();
        // Most flags and rectified units are zero.
        for (&input, row) in inputs.iter().zip(self.weights.chunks_exact(self.bias.len())) {
            if input != 0.0 {
                outputs.iter_mut().zip(row).for_each(|(output, weight)| *output += input * weight);
            }
        }
        outputs
    }
}

/// Checks that the first layer of `table` has a row for each of `features`.
#[cfg(test)]
pub fn assert_fitted_to(table: &str, features: &Features) {
    let labels = table.lines().filter_map(|row| row.split('\t').next()).take_while(|&label| label != "bias");
    assert_eq!(labels.collect::<Vec<_>>(), *features.names.as_ref().unwrap(), "refit it; see data/README.md");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_prediction_matches_a_calculation_by_hand() {
        let network = Network::parse("a\t1\t-1\nb\t2\t-1\nbias\t0.5\t1\nunit\t2\nunit\t100\nbias\t-1\n");
        // The hidden units are 3 + 2 + 0.5 and -3 - 1 + 1, which is rectified to 0.
        assert_eq!(network.predict(&[3.0, 1.0]), 2.0 * 5.5 - 1.0);
    }
}
