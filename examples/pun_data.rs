//! Feeds `tools/refit_puns.py` and `tools/index_ideas.py`. Input and output are tab-separated lines.
//!
//! - `invent FIRST LAST` prints the ideas that those seeds invent.
//! - `promising RATING SEED` prints the ideas that have a pun of that predicted rating among a sample of their roots.
//! - `best` reads invented ideas, and prints the best pun of each if that passes the filters.
//! - `rank COUNT` reads ideas, and prints the best puns of each, to be rated.
//! - `puns` reads an idea and names, and prints their features and their fluency under the blend.
//! - `unrated` reads ideas, and prints the features of a sample of their puns.
//! - `portmanteaus` reads two words, and prints the features of every way to join them.

use std::{
    env,
    error::Error,
    io::{self, BufWriter, Write},
};

use pokecorpus::{
    Generator,
    pun::training::{self, Example},
};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let arguments: Vec<_> = arguments.iter().map(String::as_str).collect();
    let mut out = BufWriter::new(io::stdout().lock());
    if let ["invent", first, last] = arguments[..] {
        for seed in first.parse()?..=last.parse()? {
            writeln!(out, "{}", training::invented_idea(seed))?;
        }
        return Ok(out.flush()?);
    }
    if let ["promising", rating, seed] = arguments[..] {
        writeln!(out, "{}", training::promising_ideas(rating.parse()?, seed.parse()?).join("\n"))?;
        return Ok(out.flush()?);
    }

    let generator = Generator::species();
    let mut table = Table { out, has_header: false };
    for line in io::stdin().lines() {
        let line = line?;
        match (&arguments[..], &line.split('\t').collect::<Vec<_>>()[..]) {
            (["best"], [idea]) => {
                if let Some((name, rating)) = training::best_pun(idea).filter(|(name, _)| generator.passes_pun(name)) {
                    writeln!(table.out, "{idea}\t{name}\t{rating}")?;
                }
            }
            (["rank", count], [idea]) => {
                for (name, parts, rating) in
                    training::ranked(idea, &|name| generator.passes_pun(name))?.into_iter().take(count.parse()?)
                {
                    writeln!(table.out, "{idea}\t{name}\t{parts}\t{rating}")?;
                }
            }
            (["puns"], [idea, names @ ..]) => {
                let examples = training::pun_examples(idea, names)?;
                let names = examples.iter().map(|example| &example.name).collect();
                for (example, log_probability) in examples.iter().zip(generator.trained().log_probabilities(&names)) {
                    table.write(idea, example, log_probability / (example.name.len() + 1) as f64)?;
                }
            }
            (["unrated"], [idea]) => {
                for example in training::unrated_examples(idea)? {
                    table.write(idea, &example, 0.0)?;
                }
            }
            (["portmanteaus"], [first, second]) => {
                for example in training::portmanteau_examples(first, second)? {
                    table.write(&example.parts, &example, 0.0)?;
                }
            }
            _ => return Err("the usage is at the top of examples/pun_data.rs".into()),
        }
    }
    Ok(table.out.flush()?)
}

struct Table<W> {
    out: W,
    has_header: bool,
}

impl<W: Write> Table<W> {
    fn write(&mut self, idea: &str, example: &Example, fluency: f64) -> io::Result<()> {
        if !self.has_header {
            writeln!(self.out, "idea\tname\tparts\tfluency\t{}", example.labels.join("\t"))?;
            self.has_header = true;
        }
        let values: Vec<_> = example.values.iter().map(f32::to_string).collect();
        writeln!(self.out, "{idea}\t{}\t{}\t{fluency}\t{}", example.name, example.parts, values.join("\t"))
    }
}
