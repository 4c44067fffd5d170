//! What can be wrong with a file, and with an answer from PokéAPI.

/// What is wrong with a list, sheet, snapshot or model file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Fault {
    /// It has more than `limit` bytes.
    TooLarge { limit: u64 },
    /// It is a workbook that unpacks to more than `limit` bytes.
    UnpacksTooLarge { limit: u64 },
    /// It has more than `limit` entries.
    TooManyEntries { limit: usize },
    /// It has more than `limit` columns.
    TooManyColumns { limit: usize },
    /// It is JSON with more than `limit` levels.
    NestedTooDeep { limit: usize },
    /// The name that begins with `start` has more than `limit` characters.
    NameTooLong { start: String, limit: usize },

    /// It is marked read-only, and was to be replaced.
    ReadOnly,

    /// It is not text.
    Binary,
    /// It is text that breaks the rules of its encoding.
    InvalidEncoding { encoding: &'static str },
    /// It is JSON that does not parse.
    InvalidJson { detail: String },
    /// It is YAML that does not parse.
    InvalidYaml { detail: String },
    /// It is CSV that does not parse.
    InvalidCsv { detail: String },
    /// A quoted cell runs to the end of the file.
    UnclosedQuote,
    /// A line of a PBS file is neither a section nor a property.
    InvalidPbsLine,
    /// It is a zip archive, but no workbook that can be read.
    InvalidWorkbook { detail: String },

    /// No entry has a letter.
    NoNames,
    /// The pattern to extract finds nothing with a letter.
    NoMatches,
    /// What was found, such as `example`, is not like names. With the column `insist` it would be taken all the same.
    NotNames { doubt: Doubt, example: String, suggestion: Option<Box<Suggestion>>, insist: Option<String> },
    /// No column holds words.
    NoTextColumn,
    /// The column asked for is none of `columns`.
    NoSuchColumn { asked: String, columns: Vec<Column> },
    /// None of `columns` is in the language asked for.
    NoSuchLanguage { language: String, columns: Vec<Column> },
    /// Any of `columns` could hold the names.
    SeveralColumns { columns: Vec<Column> },
    /// The array under any of `keys` could hold the names.
    SeveralArrays { keys: Vec<String> },

    /// A dex to revise is a workbook.
    SheetIsWorkbook,
    /// A dex to revise is JSON or PBS.
    SheetIsNotCsv,
    /// A dex to revise has more than this many rows or columns.
    SheetTooLarge { rows: usize, columns: usize },
    /// A dex to revise has more than `limit` names.
    TooManyNames { limit: usize },
    /// A dex to revise has no header for its names or its concepts.
    NoNameHeader,
    /// A dex to revise would not come back unchanged in its encoding, or that lacks a letter of a new cell.
    Unencodable { encoding: &'static str },
    /// A stage is not a number from 1 to `limit`.
    InvalidStage { given: String, limit: usize },

    /// A dex is to be merged into it, and it is no PBS file that Essentials v21 would read.
    NotPbs,

    /// A line of a lexicon is not a headword followed by roots.
    NoRoots,
    /// A line is not two words to join.
    NotAPair,
    /// A headword has more than `limit` roots.
    TooManyRoots { limit: usize },

    /// A later release wrote it.
    NewerFormat { format: StoredFormat, found: u64, known: u64 },
    /// It is a snapshot that cannot be used.
    DamagedSnapshot { detail: String },
    /// It is not a whole model file.
    DamagedModel { detail: String },
    /// It is safetensors, but no model of ours.
    ForeignModel,
    /// It has a tensor that its kind of model has no place for.
    UnusedTensor { name: String },
    /// The model does not fit into a safetensors file.
    ModelTooLarge { detail: String },
    /// Another fetch holds the lock on this folder.
    FetchRunning,
}

/// What entries look like, if not like names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Doubt {
    /// Code, markup or the names of files.
    Code,
    /// Rows of figures.
    Data,
    /// Sentences.
    Sentences,
    /// Many are the same.
    Repeats,
    /// Most are blank.
    Blanks,
}

/// Where the names of a file may be.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum Suggestion {
    /// In one of these.
    Columns(Vec<Column>),
    /// Where `pattern` matches. The first names would be `examples`.
    Extract { pattern: &'static str, examples: Vec<String> },
}

/// A column that the user could choose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Column {
    /// From 1.
    pub number: usize,
    /// Empty if the table has no header.
    pub title: String,
    /// The start of its first filled cell.
    pub example: String,
}

/// A kind of file that carries a version.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StoredFormat {
    /// What a fetch stores.
    Snapshot,
    /// A trained model.
    Model,
}

/// Why a request to PokéAPI was given up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's comment covers its fields")]
pub enum NetworkFault {
    /// The connection failed.
    Unreachable { detail: String },
    /// Nothing came for this long.
    Silence { seconds: u64 },
    /// An answer trickles in and never ends.
    TooSlow,
    /// The answer has an error status.
    Refused { status: String },
    /// The service asks for a longer wait than is worth it.
    LongWait { status: String, seconds: u64 },
    /// A redirect leads to another host, or in circles.
    StrayRedirect { status: String },
    /// The answer has more than `limit` bytes.
    TooLarge { limit: usize },
    /// The answer is not the JSON that was expected.
    InvalidAnswer { detail: String },
    /// A list does not hold as many entries as it claims.
    Miscounted { claimed: usize, found: usize },
    /// An entry has neither a number nor a plain name to ask for.
    NoAddress { entry: String },
}
