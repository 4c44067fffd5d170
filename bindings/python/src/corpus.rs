//! A corpus, and what needs nothing more than one.

use std::{io::Cursor, path::PathBuf, sync::Arc};

use pokecorpus::{
    Error,
    api::{Cleaning, Setup, StepReport},
    clean::{Cleaner, Step},
    corpus::Split,
    evaluate::{self, Trial},
    export::Tensors,
    files,
    listing::Listing,
    pokedex::Pokedex,
};
use pyo3::{
    prelude::*,
    pybacked::{PyBackedBytes, PyBackedStr},
};

use crate::{
    errors::{parse, raised},
    running::run,
};

#[derive(FromPyObject)]
enum Source {
    Content(PyBackedBytes),
    Path(PathBuf),
    Words(Vec<PyBackedStr>),
}

#[pyclass(frozen)]
pub struct Corpus(pub Arc<pokecorpus::Corpus>);

#[pymethods]
impl Corpus {
    /// The names of `source`, or with none the species.
    #[new]
    fn new(py: Python, source: Option<Source>, cleaning: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self(cleaned(py, source, cleaning, &mut |_| {})?.into()))
    }

    /// What becomes of each entry of the same.
    #[staticmethod]
    fn report<'py>(source: Option<Source>, cleaning: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let mut steps = Vec::new();
        cleaned(cleaning.py(), source, cleaning, &mut |step| steps.push(StepReport::of(step)))?;
        Ok(pythonize::pythonize(cleaning.py(), &steps)?)
    }

    fn names(&self) -> Vec<&str> {
        self.0.texts().iter().collect()
    }

    /// The bytes of an .npz.
    fn arrays(&self, py: Python, layout: &Bound<PyAny>, holdout: f64, seed: u64) -> PyResult<Vec<u8>> {
        let layout = parse(layout)?;
        run(py, |_| {
            let split = Split::by_family(&self.0, holdout, seed)?;
            let mut archive = Cursor::new(Vec::new());
            Tensors::new(&split, layout)?.write(&mut archive).map_err(Error::io("write", "the arrays".as_ref()))?;
            Ok(archive.into_inner())
        })
    }

    fn evaluate<'py>(
        &self,
        setup: &Bound<'py, PyAny>,
        folds: usize,
        test: Option<&Self>,
        seed: u64,
    ) -> PyResult<Bound<'py, PyAny>> {
        let py = setup.py();
        let recipe = parse::<Setup>(setup)?.recipe(&self.0).map_err(raised)?;
        let findings = run(py, |job| {
            let split = test.map(|test| evaluate::test_split(self.0.texts(), test.0.texts())).transpose()?;
            let trial = split.as_ref().map_or(Trial::Folds(self.0.texts(), folds), Trial::Fixed);
            evaluate::investigate(&recipe, &trial, seed, &|| {}, job)
        })?;
        Ok(pythonize::pythonize(py, &findings)?)
    }
}

fn cleaned(
    py: Python,
    source: Option<Source>,
    cleaning: &Bound<PyAny>,
    report: &mut (dyn FnMut(&Step) + Send),
) -> PyResult<pokecorpus::Corpus> {
    let options = parse::<Cleaning>(cleaning)?.options().map_err(raised)?;
    run(py, |_| {
        let is_own_list = source.is_some();
        // A list of one's own needs the species only to recognise them, for which the bundled ones will do.
        let fallback = |error| if is_own_list { Ok(Pokedex::bundled()) } else { Err(error) };
        let pokedex = Pokedex::load(files::home().as_deref()).or_else(fallback)?;
        let cleaner = Cleaner::new(&pokedex, options);
        let listing = source.map(|source| match source {
            Source::Content(bytes) => cleaner.parse(&bytes, "the table".as_ref()),
            Source::Path(path) => cleaner.read(&path),
            Source::Words(words) => Listing::of_words(words),
        });
        cleaner.clean(listing.transpose()?.as_slice(), report)
    })
}
