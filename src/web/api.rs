//! Turns the form of the generator page into calls to the library.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{
    Error, Generator, Request, Result,
    clean::{Cleaner, Options},
    corpus::Lengths,
    dex::{Dex, Outline},
    generate::Constraints,
    limits::within,
    pokedex::Pokedex,
    quiz::Lineup,
    records::{Cell, Format, RecordWriter},
};

const USUAL_NAMES: u64 = 50;
/// These bound the work of one request. The command line goes further.
const MOST_NAMES: u64 = 200;
const MOST_LETTERS: usize = 30;
const MOST_THEME_WORDS: usize = 3;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Order {
    count: Option<u64>,
    seed: Option<u64>,
    model: Option<String>,
    element: Option<String>,
    theme: Option<String>,
    starts_with: Option<String>,
    ends_with: Option<String>,
    min_length: Option<usize>,
    max_length: Option<usize>,
    temperature: Option<f64>,
    lines: bool,
    words: Option<String>,
}

#[derive(Serialize)]
pub struct Reply {
    names: Vec<Value>,
    /// The same, ready to download.
    csv: String,
    is_short: bool,
}

pub fn names(lineup: &Lineup, order: Order) -> Result<Reply> {
    let Order { starts_with, ends_with, min_length, max_length, temperature, .. } = order;
    min_length.map(|length| within("min-length", length, 0..=MOST_LETTERS)).transpose()?;
    max_length.map(|length| within("max-length", length, 1..=MOST_LETTERS)).transpose()?;
    let theme: Vec<_> = order
        .theme
        .iter()
        .flat_map(|theme| theme.split(|letter: char| !letter.is_alphanumeric()))
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect();
    if theme.len() > MOST_THEME_WORDS {
        return Err(Error::request("theme", format!("--theme takes at most {MOST_THEME_WORDS} words here")));
    }
    let usual = Request::new(within("count", order.count.unwrap_or(USUAL_NAMES), 1..=MOST_NAMES)?);
    let mut request = Request {
        seed: order.seed.unwrap_or(usual.seed),
        temperature,
        constraints: Constraints { starts_with, ends_with, min_length, max_length, ..Constraints::default() },
        theme,
        elements: order.element.into_iter().collect(),
        ..usual
    };
    let pasted;
    let (corpus, generator) = match order.words {
        Some(words) => {
            let pokedex = Pokedex::bundled();
            let cleaner = Cleaner::new(&pokedex, Options::default());
            let corpus = cleaner.clean(&[cleaner.parse(words.as_bytes(), Path::new("the word list"))?], &mut |_| {})?;
            if *Lengths::of(corpus.texts()).range.end() > MOST_LETTERS {
                request.constraints.max_length.get_or_insert(MOST_LETTERS);
            }
            pasted = (Generator::markov(&corpus)?, corpus);
            (&pasted.1, &pasted.0)
        }
        None => {
            let chosen =
                lineup.generators().iter().rfind(|(model, _)| order.model.as_ref().is_none_or(|given| given == model));
            (lineup.corpus(), &chosen.ok_or_else(|| Error::request("model", "there is no such model"))?.1)
        }
    };
    if order.lines {
        let dex = Dex::new(generator, corpus, &request, Outline::default(), &|_, _| {})?;
        let csv = written(|out| dex.write(Format::Csv, out));
        return Ok(Reply {
            names: dex.members().map(|member| json!(member)).collect(),
            csv,
            is_short: dex.missing > 0,
        });
    }
    let generated = generator.generate(&request)?;
    let names = generated.names.iter().map(|name| json!({ "name": name })).collect();
    Ok(Reply { names, csv: csv(&generated.names), is_short: generated.shortfall.is_some() })
}

pub fn csv(names: &[String]) -> String {
    written(|out| {
        let mut rows = RecordWriter::new(Format::Csv, &["name"], out)?;
        names.iter().try_for_each(|name| rows.write(&[Cell::Text(name)]))?;
        rows.finish()
    })
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}
