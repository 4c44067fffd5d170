//! From a word list to seeded, constrained names: `cargo run --no-default-features --example game`.

use pokecorpus::{Corpus, Generator, Request};

fn main() -> pokecorpus::Result<()> {
    let elves = Corpus::from_words(["Aelindra", "Caladwen", "Erevan", "Lorindel", "Sylvara", "Thalion", "Valandil"])?;
    let request = Request::new(5).seed(7).ends_with("el").length(5, 9);
    for name in Generator::markov(&elves)?.generate(&request)?.names {
        println!("{name}");
    }
    Ok(())
}
