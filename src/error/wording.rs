//! The sentence for each error. What differs between interfaces comes from a [`Vocabulary`].

use super::{Column, Doubt, Error, Fault, Field, NetworkFault, StoredFormat, Suggestion, Unit};

/// How one interface speaks of what its user can set and do. Advice is left out where the answer is `None`.
pub trait Vocabulary {
    /// What the user knows `field` as, such as the label of its control.
    fn field(&self, field: Field) -> Option<String>;

    /// An instruction to take `action`, such as "press Fetch".
    fn action(&self, _action: Action) -> Option<String> {
        None
    }
}

/// Something that a user can do about an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Action {
    /// Fetch a snapshot, or carry on with one.
    Fetch,
    /// Write a model file.
    SaveModel,
}

/// The names in this crate's own API, as [`Error`] displays them.
pub struct RustVocabulary;

impl Vocabulary for RustVocabulary {
    fn field(&self, field: Field) -> Option<String> {
        Some(format!("`{}`", field.id().replace('-', "_")))
    }

    fn action(&self, action: Action) -> Option<String> {
        let instruction = match action {
            Action::Fetch => "call `fetch::fetch`",
            Action::SaveModel => "make one with `Trained::to_bytes` or `Trained::save`",
        };
        Some(instruction.into())
    }
}

/// Builds sentences in one vocabulary.
pub(crate) struct Words<'a>(pub &'a dyn Vocabulary);

impl Words<'_> {
    /// The name of a field that must be mentioned, even if the interface has no control for it.
    fn name(&self, field: Field) -> String {
        self.0.field(field).unwrap_or_else(|| format!("the {}", field.id().replace('-', " ")))
    }

    /// Advice about a field, or nothing if the user cannot set it.
    pub fn if_offered(&self, field: Field, advice: impl FnOnce(String) -> String) -> String {
        self.0.field(field).map(advice).unwrap_or_default()
    }

    /// The instruction for an action after a semicolon, or nothing if the user cannot take it.
    fn then(&self, action: Action) -> String {
        self.0.action(action).map(|instruction| format!("; {instruction}")).unwrap_or_default()
    }

    pub fn error(&self, error: &Error) -> String {
        let name = |field| self.name(field);
        match error {
            Error::Io { action, path, source } => format!("cannot {action} {path}: {source}"),
            Error::Input { origin, line: None, fault } => format!("{origin}: {}", self.fault(fault)),
            Error::Input { origin, line: Some(line), fault } => format!("{origin}, line {line}: {}", self.fault(fault)),
            Error::Network { url, fault } => format!("{url}: {}", self.network_fault(fault)),
            Error::CannotServe { port, source } => {
                format!(
                    "cannot serve on port {port}: {source}; choose another {}, or 0 for any free one",
                    name(Field::Port)
                )
            }
            Error::Stopped => "stopped before the end".into(),
            Error::MissingFeature { feature } => format!("this needs pokecorpus built with its `{feature}` feature"),

            Error::OutOfRange { field, value, range } => {
                format!("{} must be from {} to {}, not {value}", name(*field), range.start(), range.end())
            }
            Error::PastLimit { field, limit, unit } => self.past_limit(*field, *limit, *unit),
            Error::InvalidAddress { given } => {
                format!("{} {given:?} is not an http or https address", name(Field::BaseUrl))
            }
            Error::InvalidGenerations { given } => {
                format!("expected generations from 1 up, such as 1-3,9, not {given:?}")
            }
            Error::UnknownEncoding { given } => {
                format!("{} {given:?} is unknown; try utf-8, windows-1252 or shift_jis", name(Field::Encoding))
            }
            Error::Inapplicable { field, model } => {
                format!("{} belongs to the {model} model; leave it out", name(*field))
            }
            Error::UnfitWeights { detail } => {
                format!("only one LSTM layer with one output layer can be exchanged: {detail}")
            }
            Error::UnknownModel { given } => format!("there is no model {given:?} here"),
            Error::UnknownElement { given, known } => {
                format!("{} {given:?} is not a type; choose from {}", name(Field::Element), known.join(", "))
            }
            Error::UnknownType { given } => {
                format!("no name has the type {given:?}; check its spelling, and that the list has types")
            }
            Error::UnknownLanguage { given, known } => {
                format!("there are no names in {given:?}; choose from {}", known.join(", "))
            }
            Error::NeedsSnapshot { field } => {
                let cause = "the bundled species are in English only and have no forms";
                format!("{} needs a snapshot, since {cause}{}", name(*field), self.then(Action::Fetch))
            }
            Error::DashSplitNeedsEnglish => {
                format!("the dash-split rules work on PokéAPI's English slugs; leave out {}", name(Field::Language))
            }

            Error::LengthsCrossed { shortest, longest } => {
                format!("{} {shortest} is more than {} {longest}", name(Field::MinLength), name(Field::MaxLength))
            }
            Error::PieceTooLong { field, length, longest, is_limit_given } => {
                let source = if *is_limit_given { "" } else { ", the corpus's longest" };
                let cause = format!("has {length} characters, more than the maximum length of {longest}{source}");
                format!("{} {cause}; shorten it or raise {}", name(*field), name(Field::MaxLength))
            }
            Error::ForeignLetter { field, text, letter, alphabet } => {
                let alphabet = abridged(alphabet);
                format!("{} '{text}' has {letter:?}, which is not in the corpus's alphabet ({alphabet})", name(*field))
            }
            Error::BlockedPiece { field, text } => {
                let or_raw = self.if_offered(Field::Raw, |raw| format!(", or use {raw}"));
                format!("{} '{text}' holds an obscene or blocked word; change it{or_raw}", name(*field))
            }
            Error::InvalidRegex { field, regex, detail } => {
                format!("{} '{regex}' is not a valid regular expression:\n{detail}", name(*field))
            }
            Error::UnsupportedWordBoundary { regex } => {
                format!(
                    r"{} '{regex}' uses \b, which works only within a to z; write (^| ) or ( |$)",
                    name(Field::Matches)
                )
            }
            Error::TooComplex { fields } => {
                let (subject, advice) = match fields[..] {
                    [Field::Matches] => (name(Field::Matches), "Use fewer or shorter repeats, such as .{2,4}"),
                    _ => ("the combination of constraints".into(), "Use fewer or simpler ones"),
                };
                format!("{subject} is too complex: its automaton would be huge. {advice}")
            }
            Error::Clash { constraints, lengths, alphabet } => {
                let size = format!("{} to {} characters", lengths.start(), lengths.end());
                self.clash(constraints, &size, alphabet)
            }
            Error::NeverSeen { .. } => {
                let or_smooth = self.if_offered(Field::Smoothing, |smoothing| {
                    format!(", or use a Markov model with {smoothing} kneser-ney")
                });
                format!(
                    "this model never saw the sequences of letters that the constraints need; loosen them{or_smooth}"
                )
            }
            Error::NoRoom { field } => {
                format!("no piece of {} fits into a name with these lengths and constraints; loosen them", name(*field))
            }
            Error::UnspellableElement => {
                let cause = "has roots in a to z, which this corpus cannot spell";
                format!("{} {cause}; use {} with words in its script", name(Field::Element), name(Field::Theme))
            }

            Error::NoNames => "there are no names to work on; give at least one with a letter in it".into(),
            Error::EmptySelection => {
                format!("no name is in the selection; widen {} or {}", name(Field::Generation), name(Field::Type))
            }
            Error::OneFamily => format!("{} needs at least two unrelated names", name(Field::Holdout)),
            Error::OneName => "one name cannot be both learned from and held out; give a larger corpus".into(),
            Error::AllHeldOut => {
                format!("{} holds every name of the corpus, which leaves none to learn from", name(Field::Test))
            }
            Error::TestedOnOwnName { name: own } => {
                let advice = format!("remove its names from {}", name(Field::Test));
                format!("the model learned from {own:?}, so it cannot be tested on it; {advice}")
            }
            Error::UnscorableName { limit } => format!("a name to score must have 1 to {limit} characters"),
            Error::UnjoinableWord { limit } => {
                format!("a word to join must have a letter, and at most {limit} characters")
            }
            Error::TrainingTooLarge { needed, limit } => {
                let cause =
                    format!("training would take about {} MiB, past the limit of {} MiB", needed >> 20, limit >> 20);
                format!("{cause}; lower {} or {}", name(Field::Hidden), name(Field::BatchSize))
            }
            Error::OtherHidden { hidden } => {
                format!("the model has {hidden} units already; leave out {}", name(Field::Hidden))
            }
            Error::FixedHidden { hidden } => {
                let advice = format!("leave out {}, or choose lstm as {}", name(Field::Hidden), name(Field::Model));
                format!("blend starts from networks of {hidden} units; {advice}")
            }
            Error::ExportTooLarge { limit } => {
                format!("the arrays would pass the limit of {} GiB; export fewer or shorter names", limit >> 30)
            }
            Error::TooFewRealNames { needed } => {
                format!("a quiz needs at least {needed} real names; give a larger corpus")
            }
            Error::TooFewFakes => "too few new names exist for a quiz; give a larger, more varied corpus".into(),
        }
    }

    fn past_limit(&self, field: Field, limit: u64, unit: Unit) -> String {
        let unit = match unit {
            Unit::Bytes => "bytes".into(),
            Unit::Characters => "characters".into(),
            Unit::Words => "words".into(),
            Unit::Pieces => "pieces of text".into(),
            Unit::DistinctNames => {
                format!("distinct names{}", self.if_offered(Field::Raw, |raw| format!("; {raw} has no limit")))
            }
        };
        format!("{} is limited to {limit} {unit}", self.name(field))
    }

    fn clash(&self, constraints: &[(Field, String)], size: &str, alphabet: &str) -> String {
        let labels: Vec<_> =
            constraints.iter().map(|(field, text)| format!("{} '{text}'", self.name(*field))).collect();
        // Other constraints have had their letters checked already.
        let has_regex = constraints.iter().any(|&(field, _)| field == Field::Matches);
        let letters =
            if has_regex { format!(" in the corpus's letters ({})", abridged(alphabet)) } else { String::new() };
        let advice = format!("change that, or {} and {}", self.name(Field::MinLength), self.name(Field::MaxLength));
        format!("no name of {size}{letters} can satisfy {}; {advice}", labels.join(" together with "))
    }

    /// How to pick one of `choices`, or else how to do without the column field.
    fn choose(&self, choices: String) -> String {
        match self.0.field(Field::Column) {
            Some(column) => format!("give {column} one of {choices}"),
            None => "give just the names, one a line".into(),
        }
    }

    fn not_names(&self, doubt: Doubt, example: &str, suggestion: Option<&Suggestion>, insist: Option<&str>) -> String {
        let cause = match doubt {
            Doubt::Code => format!("reads as code or file names rather than names: {example:?}"),
            Doubt::Data => format!("reads as data rather than names: {example:?}"),
            Doubt::Sentences => format!("reads as sentences rather than names: {example:?}"),
            Doubt::Repeats => format!("many of its rows give the same name: {example:?}"),
            Doubt::Blanks => format!("most of its records give no name, but the likes of {example:?}"),
        };
        let advice = match (suggestion, self.0.field(Field::Extract)) {
            (Some(Suggestion::Columns(columns)), _) => self.choose(listed(columns)),
            (Some(Suggestion::Extract { pattern, examples }), Some(extract)) => {
                format!("try {extract} '{pattern}', which gives {}, …", examples.join(", "))
            }
            (None, Some(extract)) => format!("give {extract} a regular expression that finds the names"),
            (_, None) => "give just the names, one a line".into(),
        };
        let or_insist = insist.map(|insist| {
            self.if_offered(Field::Column, |column| format!("; if these are the names, give {column} {insist}"))
        });
        format!("{cause}; {advice}{}", or_insist.unwrap_or_default())
    }

    pub fn fault(&self, fault: &Fault) -> String {
        match fault {
            Fault::TooLarge { limit } => format!("is larger than the limit of {} MiB", limit >> 20),
            Fault::UnpacksTooLarge { limit } => format!("unpacks to more than the limit of {} MiB", limit >> 20),
            Fault::TooManyEntries { limit } => format!("has more than the limit of {limit} entries; split it"),
            Fault::TooManyColumns { limit } => format!("has more than the limit of {limit} columns"),
            Fault::NestedTooDeep { limit } => format!("is nested deeper than the limit of {limit}"),
            Fault::NameTooLong { start, limit } => {
                format!("{start:?}… is longer than the limit of {limit} characters for a name; shorten or remove it")
            }

            Fault::ReadOnly => "is read-only; make it writable, or write to another file".into(),
            Fault::Binary => "is binary, not text; save it as UTF-8 text, CSV, JSON or xlsx".into(),
            Fault::InvalidEncoding { encoding } => {
                let or_encoding = self.if_offered(Field::Encoding, |field| format!(", or give its {field}"));
                format!("is not valid {encoding}; save it again as UTF-8{or_encoding}")
            }
            Fault::InvalidJson { detail } => format!("is not valid JSON: {detail}"),
            Fault::InvalidYaml { detail } => format!("is not valid YAML: {detail}"),
            Fault::InvalidCsv { detail } => format!("is not valid CSV: {detail}"),
            Fault::UnclosedQuote => "a quotation mark is never closed; close or remove it".into(),
            Fault::InvalidPbsLine => "is neither `[ID]` nor `Key = value`; mend or remove it".into(),
            Fault::InvalidWorkbook { detail } => {
                format!("is not a readable xlsx or ods workbook ({detail}); save it as xlsx or CSV")
            }

            Fault::NoNames => "holds no names; give one name a line, or a table with a Name column".into(),
            Fault::NoMatches => format!("holds no names that {} matches", self.name(Field::Extract)),
            Fault::NotNames { doubt, example, suggestion, insist } => {
                self.not_names(*doubt, example, suggestion.as_deref(), insist.as_deref())
            }
            Fault::NoTextColumn => "holds no names: no column has words in it".into(),
            Fault::NoSuchColumn { asked, columns } => {
                format!("has no column {asked:?}; {}", self.choose(listed(columns)))
            }
            Fault::NoSuchLanguage { language, columns } => {
                format!("has no names in {} {language}; {}", self.name(Field::Language), self.choose(listed(columns)))
            }
            Fault::SeveralColumns { columns } => {
                let choices = format!("{}, or `all` for every cell, or `line` for whole lines", listed(columns));
                format!("the names could be in several columns; {}", self.choose(choices))
            }
            Fault::SeveralArrays { keys } => {
                let keys: Vec<_> = keys.iter().map(|key| format!("{key:?}")).collect();
                let choices = format!("{}, or `all`, or `keys`", keys.join(", "));
                format!("the names could be in several arrays; {}", self.choose(choices))
            }

            Fault::SheetIsWorkbook => {
                "is a workbook, whose formulas and formats would be lost; save the dex as CSV".into()
            }
            Fault::SheetIsNotCsv => "is JSON or PBS; a dex to revise must be CSV".into(),
            Fault::SheetTooLarge { rows, columns } => {
                format!("has more than the limit of {rows} rows or {columns} columns")
            }
            Fault::TooManyNames { limit } => format!("has more than the limit of {limit} names"),
            Fault::NoNameHeader => {
                "has no column headed `name` or `concept`; give a dex as CSV, with its header row".into()
            }
            Fault::Unencodable { encoding } => {
                format!("has letters that cannot be written back as {encoding}; save it as UTF-8 first")
            }
            Fault::InvalidStage { given, limit } => {
                format!("the stage {given:?} is not a number from 1 to {limit}; mend or blank it")
            }

            Fault::NotPbs => {
                "is not a PBS file of Essentials v20 or later in UTF-8, so nothing can be merged into it".into()
            }

            Fault::NoRoots => "has no roots; write a row as `sheep: lamb, wool, bleat`".into(),
            Fault::NotAPair => "is not two words to join; write a pair a line, such as `smoke fog`".into(),
            Fault::TooManyRoots { limit } => format!("gives its headword more than the limit of {limit} roots"),

            Fault::NewerFormat { format, found, known } => {
                let format = match format {
                    StoredFormat::Snapshot => "snapshot",
                    StoredFormat::Model => "model",
                };
                format!("{format} format {found} is newer than this release's format {known}; upgrade pokecorpus")
            }
            Fault::DamagedSnapshot { detail } => {
                let or_fetch = self.0.action(Action::Fetch).map(|fetch| format!("{fetch} or ")).unwrap_or_default();
                format!("the snapshot is damaged ({detail}); {or_fetch}delete it")
            }
            Fault::DamagedModel { detail } => {
                format!("is damaged, cut short or not a model file ({detail}){}", self.then(Action::SaveModel))
            }
            Fault::ForeignModel => {
                format!("is a safetensors file from another program{}", self.then(Action::SaveModel))
            }
            Fault::UnusedTensor { name } => {
                format!(
                    "has a tensor {name:?} that would go unused; a network must be one LSTM layer and one output layer"
                )
            }
            Fault::ModelTooLarge { detail } => format!("cannot hold this model ({detail}); use a smaller corpus"),
            Fault::FetchRunning => "another fetch is running here; wait for it".into(),
        }
    }

    fn network_fault(&self, fault: &NetworkFault) -> String {
        let cause = match fault {
            NetworkFault::Unreachable { detail } => detail.clone(),
            NetworkFault::Silence { seconds } => format!("no answer for {seconds} s"),
            NetworkFault::TooSlow => "the answer is too slow".into(),
            NetworkFault::Refused { status } => status.clone(),
            NetworkFault::LongWait { status, seconds } => format!("{status}, with a request to wait {seconds} s"),
            NetworkFault::StrayRedirect { status } => {
                format!("{status} leads off this host or in circles, and is not followed")
            }
            NetworkFault::TooLarge { limit } => format!("the answer is larger than {} MiB", limit >> 20),
            NetworkFault::InvalidAnswer { detail } => format!("the answer is not PokéAPI's JSON ({detail})"),
            NetworkFault::Miscounted { claimed, found } => {
                format!("the list claims {claimed} entries and holds {found}")
            }
            NetworkFault::NoAddress { entry } => format!("the entry {entry:?} has no usable address"),
        };
        let fetch = self.0.action(Action::Fetch).unwrap_or_else(|| "try again".into());
        let advice = format!("check the address, or {fetch} later to carry on");
        format!("{cause}. PokéAPI is down or out of reach: {advice}. Any earlier snapshot is intact")
    }
}

/// The start of an alphabet, which in some scripts has thousands of letters.
fn abridged(alphabet: &str) -> String {
    const SHOWN: usize = 60;
    match alphabet.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{}…", &alphabet[..end]),
        None => alphabet.into(),
    }
}

fn listed(columns: &[Column]) -> String {
    let describe = |Column { number, title, example }: &Column| match title.as_str() {
        "" => format!("{number} ({example}, …)"),
        title => format!("{title:?} ({example}, …)"),
    };
    columns.iter().map(describe).collect::<Vec<_>>().join(", ")
}
