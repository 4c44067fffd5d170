//! Plain requests and answers for a front end, with no transport: data in, data out, all of it serialisable.

use serde::{Deserialize, Serialize};

use crate::{
    Corpus, Error, Field, Generator, Lineup, Request, Result,
    corpus::Lengths,
    dex::{Dex, Member},
    error::Unit,
    generate::Constraints,
    limits::within,
    listing::Types,
    records::{Cell, Format, RecordWriter},
};

const USUAL_NAMES: u64 = 50;
/// These bound the work of one order, so that a page stays responsive. The rest of the library goes further.
const MOST_NAMES: u64 = 200;
const MOST_LETTERS: usize = 30;
/// For a letter model, which tries every piece of each word with every piece of the others.
const MOST_THEME_WORDS: usize = 3;

/// An order for names. Each field that a [`Request`] has too means the same as there.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs, reason = "see `Request`")]
pub struct Order {
    pub count: Option<u64>,
    pub seed: Option<u64>,
    /// One of the lineup's; by default the most convincing.
    pub model: Option<String>,
    pub element: Option<String>,
    pub theme: Option<String>,
    pub starts_with: Option<String>,
    pub ends_with: Option<String>,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    pub temperature: Option<f64>,
    /// Whether to give evolution lines.
    pub lines: bool,
    /// A list in any format that can be read, to learn from in place of the lineup's corpus. Its model is Markov.
    pub words: Option<String>,
}

/// The answer to an [`Order`].
#[derive(Clone, Debug, Serialize)]
pub struct Reply {
    /// The names.
    pub names: Vec<Named>,
    /// The same, ready to download.
    pub csv: String,
    /// Whether there are fewer than were asked for.
    pub is_short: bool,
    /// The words of the theme that puns could only use as they are.
    pub unknown_words: Vec<String>,
}

/// One name of a [`Reply`].
#[derive(Clone, Debug, Serialize)]
pub struct Named {
    /// The name.
    pub name: String,
    /// The words that it is made of; none from a letter model.
    pub parts: Vec<String>,
    /// Set if evolution lines were asked for.
    #[serde(flatten)]
    pub in_line: Option<InLine>,
}

/// Where a name stands in a dex.
#[derive(Clone, Debug, Serialize)]
#[allow(missing_docs, reason = "see `Member`")]
pub struct InLine {
    pub number: String,
    pub line: String,
    pub stage: usize,
    pub types: Types,
    pub evolves_from: String,
}

/// Answers `order` from the models of `lineup`, or from its own word list.
pub fn names(lineup: &Lineup, order: &Order) -> Result<Reply> {
    let mut request = order.request()?;
    let Some(words) = &order.words else {
        return reply(order, &request, lineup.generator(order.model.as_deref())?, lineup.corpus());
    };
    let corpus = Corpus::from_file_bytes(words.as_bytes(), "the word list")?;
    if *Lengths::of(corpus.texts()).range.end() > MOST_LETTERS {
        request.constraints.max_length.get_or_insert(MOST_LETTERS);
    }
    let generator = Generator::markov(&corpus)?.with_filters(lineup.filters().clone());
    reply(order, &request, &generator, &corpus)
}

/// `names` as CSV with a header.
pub fn csv(names: &[String]) -> String {
    written(|out| {
        let mut rows = RecordWriter::new(Format::Csv, &["name"], out)?;
        names.iter().try_for_each(|name| rows.write(&[Cell::Text(name)]))?;
        rows.finish()
    })
}

impl Order {
    fn request(&self) -> Result<Request> {
        if let Some(length) = self.min_length {
            within(Field::MinLength, length, 0..=MOST_LETTERS)?;
        }
        if let Some(length) = self.max_length {
            within(Field::MaxLength, length, 1..=MOST_LETTERS)?;
        }
        let usual = Request::new(within(Field::Count, self.count.unwrap_or(USUAL_NAMES), 1..=MOST_NAMES)?);
        let constraints = Constraints {
            starts_with: self.starts_with.clone(),
            ends_with: self.ends_with.clone(),
            min_length: self.min_length,
            max_length: self.max_length,
            ..Constraints::default()
        };
        Ok(Request {
            seed: self.seed.unwrap_or(usual.seed),
            temperature: self.temperature,
            constraints,
            theme: self.theme.iter().cloned().collect(),
            elements: self.element.iter().cloned().collect(),
            ..usual
        })
    }
}

fn reply(order: &Order, request: &Request, generator: &Generator, corpus: &Corpus) -> Result<Reply> {
    let words = request.theme.iter().flat_map(|theme| theme.split(|letter: char| !letter.is_alphanumeric()));
    if !generator.makes_puns() && words.filter(|word| !word.is_empty()).count() > MOST_THEME_WORDS {
        return Err(Error::PastLimit { field: Field::Theme, limit: MOST_THEME_WORDS as u64, unit: Unit::Words });
    }
    let unknown_words = generator.unknown_words(request)?;
    if order.lines {
        let dex = Dex::of(generator, corpus, request)?;
        let csv = written(|out| dex.write(Format::Csv, out));
        return Ok(Reply {
            names: dex.members().map(Named::from).collect(),
            csv,
            is_short: dex.missing > 0,
            unknown_words,
        });
    }
    let generated = generator.generate(request)?;
    let csv = csv(&generated.names);
    let mut parts = generated.parts.into_iter();
    let named = |name| Named { name, parts: parts.next().unwrap_or_default(), in_line: None };
    let names = generated.names.into_iter().map(named).collect();
    Ok(Reply { names, csv, is_short: generated.shortfall.is_some(), unknown_words })
}

impl From<Member<'_>> for Named {
    fn from(member: Member) -> Self {
        let in_line = InLine {
            number: member.number.into(),
            line: member.line.into(),
            stage: member.stage,
            types: member.types.clone(),
            evolves_from: member.evolves_from.into(),
        };
        Self { name: member.name.into(), parts: member.words().map(String::from).collect(), in_line: Some(in_line) }
    }
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> std::io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}
