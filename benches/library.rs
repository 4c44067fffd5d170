//! Times the library from inside one process: `cargo bench --bench library -- [LIST]`.

use std::{env, hint::black_box, time::Instant};

use pokecorpus::{Corpus, Generator, Request, Result};

fn timed<T>(job: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    let start = Instant::now();
    let result = black_box(work()?);
    println!("{job}\t{}", start.elapsed().as_secs_f64());
    Ok(result)
}

fn main() -> Result<()> {
    let list = env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let corpus = timed("read and clean", || list.map_or_else(|| Ok(Corpus::species()), Corpus::from_file))?;
    let generator = timed("train, first 10 names", || {
        let generator = Generator::markov(&corpus)?;
        generator.generate(&Request::new(10).seed(1)).map(|_| generator)
    })?;
    timed("next 10 names", || generator.generate(&Request::new(10).seed(2))).map(drop)
}
