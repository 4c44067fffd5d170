//! The questions that the studio page asks, as JSON, whether a server answers them or a worker in the browser.

use serde::{Deserialize, Serialize, de::DeserializeOwned};
use serde_json::{Map, Value, json};

use super::{DexOrder, DexReply, FormLabels, Order};
use crate::{
    Corpus, Error, Field, Filters, Generator, Request, Result,
    clean::{Cleaner, Options},
    corpus::Lengths,
    dex::Dex,
    error::Unit,
    generate::Shortfall,
    limits::within,
    pokedex::Pokedex,
    progress::Unwatched,
    records::{Cell, Format, RecordWriter},
};

const USUAL_NAMES: u64 = 50;
/// These bound the work of one question, so that a page stays responsive. The rest of the library goes further.
const MOST_NAMES: u64 = 200;
const MOST_NEW_DEX_NAMES: u64 = 1000;
const MOST_LETTERS: usize = 30;
/// For a letter model, which tries every piece of each word with every piece of the others.
const MOST_THEME_WORDS: usize = 3;
/// The IDs of the box for a pasted list, and of the dex.
const WORD_LIST: &str = "words";
const DEX: &str = "dex";

/// What the page can ask about.
pub struct Studio<'a> {
    /// The real names.
    pub corpus: &'a Corpus,
    /// What the names from a pasted list stay away from.
    pub filters: &'a Filters,
    /// The name and generator of each model, the default first.
    pub choices: Vec<(&'static str, &'a Generator)>,
}

/// Why a question got no answer, in the page's words.
#[derive(Clone, Debug, Serialize)]
pub struct Refusal {
    /// The sentence.
    pub error: String,
    /// The IDs of the controls that are at fault.
    pub fields: Vec<&'static str>,
}

impl Refusal {
    /// `fallback` is at fault if no part of the request is.
    fn new(error: &Error, fallback: &'static str) -> Self {
        let fields: Vec<_> = error.fields().into_iter().map(Field::id).collect();
        Self { error: error.worded(&FormLabels), fields: if fields.is_empty() { vec![fallback] } else { fields } }
    }
}

/// What a question for names has besides an [`Order`].
#[derive(Default, Deserialize)]
#[serde(default)]
struct Source {
    model: Option<String>,
    /// Whether to give evolution lines.
    lines: bool,
    /// A list in any format that can be read, to learn from in place of the corpus. Its model is Markov.
    words: Option<String>,
}

#[derive(Default, Serialize)]
struct Reply {
    names: Vec<Value>,
    /// The same, ready to download.
    csv: String,
    is_short: bool,
    /// Why, if it is.
    shortfall: Option<Refusal>,
    /// The words of the theme that puns could only use as they are.
    unknown_words: Vec<String>,
    /// What the reader made of a pasted list.
    notes: Vec<String>,
}

impl Studio<'_> {
    /// The models of the bundled `species` that need no training, the default first.
    pub fn ready_models(species: &Corpus) -> Vec<(&'static str, Generator)> {
        let puns = Generator::species();
        let blend = Generator::new(puns.trained().clone(), Filters::default());
        let markov = Generator::markov(species).ok().map(|markov| ("markov", markov));
        [("pun", puns), ("blend", blend)].into_iter().chain(markov).collect()
    }

    /// Answers the `question` about a `topic`: `names`, `dex` or `csv`.
    pub fn answer(&self, topic: &str, question: Value) -> Result<Value, Refusal> {
        match topic {
            "names" => {
                let mut order: Map<_, _> = parse(question)?;
                let own = ["model", "lines", "words"].into_iter().filter_map(|key| order.remove_entry(key)).collect();
                let reply = self.names(parse(Value::Object(own))?, parse(order.into())?);
                reply.map(|reply| json!(reply)).map_err(|error| Refusal::new(&error, WORD_LIST))
            }
            "dex" => self.dex(parse(question)?).map(|reply| json!(reply)).map_err(|error| Refusal::new(&error, DEX)),
            "csv" => Ok(csv(&parse::<Vec<_>>(question)?).into()),
            _ => Err(Refusal { error: format!("there is nothing to ask about {topic:?}"), fields: Vec::new() }),
        }
    }

    fn generator(&self, name: Option<&str>) -> Result<&Generator> {
        let found = self.choices.iter().find(|&&(model, _)| name.is_none_or(|name| name == model));
        let (_, generator) = found.ok_or_else(|| Error::UnknownModel { given: name.unwrap_or_default().into() })?;
        Ok(generator)
    }

    fn dex(&self, dex: DexOrder) -> Result<DexReply> {
        check_bounds(&dex.order, MOST_NEW_DEX_NAMES)?;
        dex.fill(self.generator(None)?, self.corpus, &Unwatched)
    }

    fn names(&self, source: Source, order: Order) -> Result<Reply> {
        check_bounds(&order, MOST_NAMES)?;
        let mut request = order.request(USUAL_NAMES);
        let Some(words) = source.words else {
            return reply(&request, source.lines, self.generator(source.model.as_deref())?, self.corpus);
        };

        let pokedex = Pokedex::compiled_in();
        let cleaner = Cleaner::new(&pokedex, Options::default());
        let listing = cleaner.parse(words.as_bytes(), "the word list".as_ref())?;
        let notes = listing.notes.clone();
        let corpus = cleaner.corpus(&[listing])?;
        if *Lengths::of(corpus.texts()).range.end() > MOST_LETTERS {
            request.constraints.max_length.get_or_insert(MOST_LETTERS);
        }
        let generator = Generator::markov(&corpus)?.with_filters(self.filters.clone());
        Ok(Reply { notes, ..reply(&request, source.lines, &generator, &corpus)? })
    }
}

fn parse<T: DeserializeOwned>(question: Value) -> Result<T, Refusal> {
    serde_json::from_value(question).map_err(|error| Refusal { error: error.to_string(), fields: Vec::new() })
}

fn check_bounds(order: &Order, most_names: u64) -> Result<()> {
    order.count.map(|count| within(Field::Count, count, 1..=most_names)).transpose()?;
    order.min_length.map(|length| within(Field::MinLength, length, 0..=MOST_LETTERS)).transpose()?;
    order.max_length.map(|length| within(Field::MaxLength, length, 1..=MOST_LETTERS)).transpose()?;
    Ok(())
}

fn reply(request: &Request, has_lines: bool, generator: &Generator, corpus: &Corpus) -> Result<Reply> {
    let words = request.theme.iter().flat_map(|theme| theme.split(|letter: char| !letter.is_alphanumeric()));
    if !generator.makes_puns() && words.filter(|word| !word.is_empty()).count() > MOST_THEME_WORDS {
        return Err(Error::PastLimit { field: Field::Theme, limit: MOST_THEME_WORDS as u64, unit: Unit::Words });
    }
    let unknown_words = generator.unknown_words(request)?;
    // A dex would take an element that it cannot spell as a mere label, so lines are checked as one name is.
    let generated = generator.generate(&if has_lines { request.clone().count(1) } else { request.clone() })?;
    let shortfall = generated.shortfall.map(|shortfall| explained(&shortfall, request));
    if has_lines {
        let dex = Dex::of(generator, corpus, request)?;
        let with_parts = |member: crate::dex::Member| {
            let mut named = json!(member);
            named["parts"] = member.words().collect();
            named
        };
        let csv = written(|out| dex.write(Format::Csv, out));
        let names = dex.members().map(with_parts).collect();
        return Ok(Reply { names, csv, is_short: dex.missing > 0, shortfall, unknown_words, ..Reply::default() });
    }

    let csv = csv(&generated.names);
    let mut parts = generated.parts.into_iter();
    let names = generated.names.iter().map(|name| json!({ "name": name, "parts": parts.next().unwrap_or_default() }));
    Ok(Reply {
        names: names.collect(),
        csv,
        is_short: shortfall.is_some(),
        shortfall,
        unknown_words,
        ..Reply::default()
    })
}

/// Why there are too few names, beside the controls that are to blame.
fn explained(shortfall: &Shortfall, request: &Request) -> Refusal {
    let mut fields: Vec<_> = request.constraints.fields().into_iter().rev().map(Field::id).collect();
    if request.part.is_some() {
        fields.push(Field::Theme.id());
        return Refusal { error: "that word makes no more names that fit".into(), fields };
    }
    let advice = if fields.is_empty() { "Give a longer list" } else { "Leave more room" };
    let flaws: Vec<_> = shortfall.turned_down.keys().map(|flaw| flaw.description()).collect();
    let error = if shortfall.found == 0 && !flaws.is_empty() {
        format!("the only names that fit are {}. {advice}", flaws.join(", or "))
    } else {
        format!("{}. {advice}", shortfall.reason(&FormLabels))
    };
    Refusal { error, fields: if fields.is_empty() { vec![WORD_LIST] } else { fields } }
}

/// `names` as CSV with a header.
fn csv(names: &[String]) -> String {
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
