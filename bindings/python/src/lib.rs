//! The compiled half of the Python package. `pokecorpus/` has the half that users call, with its types and documentation.

mod corpus;
mod errors;
mod generator;
mod running;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use std::ffi::OsString;

    use pokecorpus::{fetch::PUBLIC_BASE_URL, files, pun};
    use pyo3::{exceptions::PyOSError, prelude::*};

    #[pymodule_export]
    use crate::{
        corpus::Corpus,
        generator::{Generator, Names},
    };
    use crate::{errors::raised, running::run};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pyfunction]
    fn main(py: Python, arguments: Vec<OsString>) -> u8 {
        py.detach(|| pokecorpus::cli::run(arguments))
    }

    #[pyfunction]
    fn join(first: &str, second: &str, count: usize) -> PyResult<Vec<String>> {
        pun::portmanteaus(first, second, count).map_err(raised)
    }

    /// Gives the number of species, whether they changed, and the number of requests.
    #[pyfunction]
    fn fetch(py: Python, base_url: Option<&str>, force: bool) -> PyResult<(usize, bool, usize)> {
        let home = files::home().ok_or_else(|| PyOSError::new_err("there is no home folder; set POKECORPUS_HOME"))?;
        let fetched = run(py, |job| pokecorpus::fetch::fetch(base_url.unwrap_or(PUBLIC_BASE_URL), &home, force, job))?;
        Ok((fetched.snapshot.pokedex.species.len(), fetched.changed, fetched.requests))
    }
}
