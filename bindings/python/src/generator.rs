//! A generator, and an iterator over its names.

use std::{
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, Mutex, PoisonError},
};

use pokecorpus::{
    Error, Field, Request,
    api::{self, DexOrder, Order, Setup},
    files,
    generate::{Batch, Generated, UniqueNames},
    model::{Adjustments, Cache, Precision, Trained},
    progress::{Progress, Unwatched},
    score::Scorer,
};
use pyo3::prelude::*;
use pythonize::pythonize;

use crate::{
    corpus::Corpus,
    errors::{Keywords, parse, raised},
    running::{run, run_reporting, with_threads},
};

const USUAL_NAMES: u64 = 10;
/// An unconstrained request for at most this many names is over before a thread could start.
const BRIEF: u64 = 20;

/// The names, the parts of those that are puns, and why they are too few, if they are.
type Answer = (Vec<String>, Vec<Vec<String>>, Option<String>);

#[pyclass(frozen)]
pub struct Generator {
    generator: Arc<pokecorpus::Generator>,
    /// None for a model file.
    corpus: Option<Arc<pokecorpus::Corpus>>,
}

fn cache() -> Cache {
    Cache::in_home(files::home().as_deref())
}

#[pymethods]
impl Generator {
    #[new]
    fn new(py: Python, corpus: &Corpus, setup: &Bound<PyAny>) -> PyResult<Self> {
        let setup: Setup = parse(setup)?;
        let generator = run(py, |job| setup.generator(&corpus.0, &cache(), job))?;
        Ok(Self { generator: generator.into(), corpus: Some(corpus.0.clone()) })
    }

    #[staticmethod]
    fn train(
        corpus: &Corpus,
        setup: &Bound<PyAny>,
        settings: &Bound<PyAny>,
        seed: u64,
        on_epoch: Py<PyAny>,
    ) -> PyResult<Self> {
        let py = setup.py();
        let setup: Setup = parse(setup)?;
        let recipe = parse::<Adjustments>(settings)?.apply(setup.recipe(&corpus.0).map_err(raised)?, seed);
        let recipe = recipe.ok_or_else(|| raised(Error::Inapplicable { field: Field::Epochs, model: "lstm" }))?;
        let trained = run_reporting(py, Some(&on_epoch), |job| recipe.train(corpus.0.texts(), job))?;
        Ok(Self::of(trained, &setup, Some(corpus)))
    }

    #[staticmethod]
    fn load(py: Python, path: PathBuf, setup: &Bound<PyAny>) -> PyResult<Self> {
        Ok(Self::of(run(py, |_| Trained::load(&path))?, &parse(setup)?, None))
    }

    #[staticmethod]
    fn from_weights(weights: &Bound<PyAny>, corpus: &Corpus, trained_on: &Bound<PyAny>) -> PyResult<Self> {
        let trained = Trained::from_weights(&parse(weights)?, corpus.0.texts(), parse(trained_on)?).map_err(raised)?;
        Ok(Self::of(trained, &Setup::default(), Some(corpus)))
    }

    fn weights<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        Ok(pythonize(py, &self.generator.trained().weights().map_err(raised)?)?)
    }

    fn save(&self, py: Python, path: PathBuf) -> PyResult<()> {
        run(py, |_| self.generator.trained().save(&path, Precision::Full))
    }

    fn model(&self) -> String {
        if self.generator.makes_puns() { "pun".into() } else { self.generator.trained().recipe().to_string() }
    }

    fn generate(&self, py: Python, order: &Bound<PyAny>) -> PyResult<Answer> {
        let request = parse::<Order>(order)?.bounded_request(USUAL_NAMES).map_err(raised)?;
        let is_brief = request.count <= BRIEF && request.constraints.fields().is_empty();
        let Generated { names, parts, shortfall } = if is_brief {
            py.detach(|| with_threads(|| self.draw(&request, &Unwatched))).map_err(raised)?
        } else {
            run(py, |job| self.draw(&request, job))?
        };
        Ok((names, parts, shortfall.map(|shortfall| shortfall.worded(&Keywords))))
    }

    fn names(&self, py: Python, order: &Bound<PyAny>) -> PyResult<Names> {
        let request = parse::<Order>(order)?.request(USUAL_NAMES);
        Ok(Names(run(py, |_| UniqueNames::new(self.generator.clone(), &request))?.into()))
    }

    fn score<'py>(&self, py: Python<'py>, names: Vec<String>) -> PyResult<Bound<'py, PyAny>> {
        let names = names.iter().collect();
        let scorer = run(py, |job| Scorer::new(self.generator.trained(), &cache(), job))?;
        Ok(pythonize(py, &run(py, |_| api::scores(&scorer, &names))?)?)
    }

    fn log_probability(&self, name: &str) -> f64 {
        self.generator.log_probability(name)
    }

    fn split(&self, name: &str) -> PyResult<Vec<&str>> {
        self.generator.trained().split(name).map_err(raised)
    }

    fn next_probabilities(&self, beginning: &str) -> PyResult<Vec<(&str, f64)>> {
        self.generator.trained().next_probabilities(beginning).map_err(raised)
    }

    fn dex<'py>(&self, order: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let py = order.py();
        let order: DexOrder = parse(order)?;
        // Without a corpus, lines take their habits from the species.
        let corpus = self.corpus.clone().unwrap_or_else(|| pokecorpus::Corpus::species().into());
        Ok(pythonize(py, &run(py, |job| order.fill(&self.generator, &corpus, job))?)?)
    }
}

impl Generator {
    fn of(trained: Trained, setup: &Setup, corpus: Option<&Corpus>) -> Self {
        let corpus = corpus.map(|corpus| corpus.0.clone());
        let trained = match &corpus {
            Some(corpus) => trained.for_corpus(corpus),
            None => trained,
        };
        Self { generator: pokecorpus::Generator::new(trained, setup.filters()).into(), corpus }
    }

    fn draw(&self, request: &Request, progress: &dyn Progress) -> pokecorpus::Result<Generated> {
        let mut generated = Generated::default();
        let shortfall = self.generator.stream_batches(request, &mut |batch: Batch| {
            generated.add(batch);
            if progress.should_stop() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })?;
        Ok(Generated { shortfall, ..generated })
    }
}

#[pyclass(frozen)]
pub struct Names(Mutex<UniqueNames<Arc<pokecorpus::Generator>>>);

#[pymethods]
impl Names {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> Option<String> {
        py.detach(|| with_threads(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).next()))
    }
}
