//! The library's errors as Python's own exceptions, in the words of the Python functions.

use std::io;

use pokecorpus::{
    Error, Field,
    error::{Action, Vocabulary},
};
use pyo3::{
    exceptions::{PyConnectionError, PyTypeError, PyValueError},
    prelude::*,
};
use serde::de::DeserializeOwned;

/// Fields as keyword arguments.
pub struct Keywords;

impl Vocabulary for Keywords {
    fn field(&self, field: Field) -> Option<String> {
        Some(if field == Field::Count { "`n`".into() } else { format!("`{}`", field.id().replace('-', "_")) })
    }

    fn action(&self, action: Action) -> Option<String> {
        match action {
            Action::Fetch => Some("call `pokecorpus.fetch()`".into()),
            Action::SaveModel => Some("make one with `Generator.save`".into()),
            _ => None,
        }
    }
}

pub fn raised(error: Error) -> PyErr {
    let message = error.worded(&Keywords);
    match error {
        // This picks the subclass, such as FileNotFoundError.
        Error::Io { source, .. } => io::Error::new(source.kind(), message).into(),
        Error::Network { .. } => PyConnectionError::new_err(message),
        _ => PyValueError::new_err(message),
    }
}

/// Keyword arguments, or any other plain data, as a value of the library.
pub fn parse<T: DeserializeOwned>(data: &Bound<PyAny>) -> PyResult<T> {
    serde_path_to_error::deserialize(&mut pythonize::Depythonizer::from_object(data)).map_err(|error| {
        let message = error.to_string();
        let is_wrong_value = message.contains("unknown variant") || message.contains("OverflowError");
        let message = message.replace("OverflowError: ", "").replace("TypeError: ", "");
        if is_wrong_value { PyValueError::new_err(message) } else { PyTypeError::new_err(message) }
    })
}
