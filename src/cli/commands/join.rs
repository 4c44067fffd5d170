use std::{
    io::{self, IsTerminal, Write},
    path::Path,
};

use pokecorpus::{
    pun,
    records::{Cell, Format, RecordWriter},
};
use rayon::prelude::*;

use crate::cli::{Failure, Result, options::Output, progress::spinning};

#[derive(clap::Args)]
#[command(after_help = "Example:\n  pokecorpus join breakfast lunch")]
pub struct Join {
    /// The word that gives the beginning (default: a pair a line on standard input)
    #[arg(requires = "second")]
    first: Option<String>,
    /// The word that gives the ending
    second: Option<String>,
    /// How many for each pair
    #[arg(short = 'n', long, value_name = "N", default_value_t = 5)]
    count: usize,
    #[command(flatten)]
    output: Output,
    /// The format of the portmanteaus (default: txt)
    #[arg(long, value_enum, ignore_case = true)]
    format: Option<JoinFormat>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum JoinFormat {
    /// One a line; for standard input, a line for each pair, with tabs between them
    #[value(alias = "tsv")]
    Txt,
    /// One JSON object for each pair
    #[value(alias = "ndjson")]
    Jsonl,
}

impl Join {
    pub fn run(self) -> Result<()> {
        let format = self.output.format(self.format)?.unwrap_or(JoinFormat::Txt);
        self.output.check(&[Path::new("-")])?;
        let pairs = self.pairs()?;
        let join = |[first, second]: &[String; 2]| pun::portmanteaus(first, second, self.count);
        let results = spinning("joining", || pairs.par_iter().map(join).collect::<pokecorpus::Result<Vec<_>>>())?;
        self.output.write(|out| match format {
            JoinFormat::Jsonl => write_jsonl(&pairs, &results, out),
            JoinFormat::Txt if self.first.is_some() => {
                results.concat().iter().try_for_each(|name| writeln!(out, "{name}"))
            }
            JoinFormat::Txt => results.iter().try_for_each(|names| writeln!(out, "{}", names.join("\t"))),
        })
    }

    fn pairs(&self) -> Result<Vec<[String; 2]>> {
        if let (Some(first), Some(second)) = (&self.first, &self.second) {
            return Ok(vec![[first.clone(), second.clone()]]);
        }
        if io::stdin().is_terminal() {
            return Err(Failure::usage("give two words as arguments, or pipe in a pair a line"));
        }
        Ok(pun::parse_pairs(&pokecorpus::read_text(Path::new("-"))?, "standard input")?)
    }
}

fn write_jsonl(pairs: &[[String; 2]], results: &[Vec<String>], out: &mut dyn Write) -> io::Result<()> {
    let mut rows = RecordWriter::new(Format::Jsonl, &["first", "second", "names"], out)?;
    for ([first, second], names) in pairs.iter().zip(results) {
        rows.write(&[Cell::Text(first), Cell::Text(second), Cell::Words(names)])?;
    }
    rows.finish()
}
