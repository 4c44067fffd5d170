//! Which names to work on, and how to clean them.

use std::path::{Path, PathBuf};

use pokecorpus::{
    Corpus, Error, Result,
    clean::{Cleaner, Generations, Options, Rules, Selection},
    error::Fault,
    files,
    listing::{Guess, Listing},
    pokedex::Pokedex,
    text::language,
};

use crate::cli::progress;

#[derive(clap::Args)]
#[command(next_help_heading = "Corpus")]
pub struct CorpusOptions {
    /// A list of names in any usual format, or - for standard input (repeatable; default: the Pokémon species)
    #[arg(long = "corpus", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// The language of the names, such as fr, de, ja or zh-hans (default: en)
    #[arg(long)]
    language: Option<String>,
    /// Only these generations, such as 1-3,9
    #[arg(long, value_name = "LIST")]
    generation: Option<Generations>,
    /// Only these types, such as fire,dragon
    #[arg(long = "type", value_name = "LIST", value_delimiter = ',')]
    types: Vec<String>,
    /// The cleaning rules
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    rules: Rules,
    /// Keep forms, such as Mega Charizard X, as names of their own
    #[arg(long)]
    keep_forms: bool,
    /// Force a to z and space: fold accents, transliterate, spell out numbers
    #[arg(long)]
    ascii: bool,
    /// The column or field with the names, by header or number; `all` for every cell, `line` for whole lines
    #[arg(long)]
    pub column: Option<String>,
    /// For any text: take each match of this regular expression, or its first group, as a name
    #[arg(long, value_name = "REGEX", conflicts_with = "column")]
    extract: Option<String>,
    /// The encoding of text files, such as windows-1252 or shift_jis (default: UTF-8, or else a guess)
    #[arg(long)]
    pub encoding: Option<String>,
}

impl CorpusOptions {
    /// The files that it reads.
    pub fn inputs(&self) -> Vec<&Path> {
        self.files.iter().map(PathBuf::as_path).collect()
    }

    /// Whether any option was given that picks from a list or changes how it is cleaned.
    pub fn has_settings(&self) -> bool {
        let selects = self.language.is_some() || self.generation.is_some() || !self.types.is_empty();
        selects || self.rules != Rules::default() || self.keep_forms || self.ascii
    }

    pub fn pokedex(&self) -> Result<Pokedex> {
        if self.files.is_empty() { Pokedex::load(files::home().as_deref()) } else { Self::pokedex_for_lists() }
    }

    /// A user's own list needs the species only to recognise them, for which the bundled ones will do.
    pub fn pokedex_for_lists() -> Result<Pokedex> {
        match Pokedex::load(files::home().as_deref()) {
            Err(Error::Input { origin, fault: Fault::DamagedSnapshot { .. }, .. }) => {
                say!("{origin} is damaged, so the bundled species stand in; `pokecorpus fetch` replaces it");
                Ok(Pokedex::bundled())
            }
            loaded => loaded,
        }
    }

    pub fn cleaner<'a>(&self, pokedex: &'a Pokedex) -> Cleaner<'a> {
        let options = Options {
            rules: self.rules,
            keep_forms: self.keep_forms,
            ascii: self.ascii,
            language: self.language.clone(),
            selection: Selection { generations: self.generation.clone(), types: self.types.clone() },
            ..self.reading()
        };
        Cleaner::new(pokedex, options)
    }

    /// The options that say how to read a file.
    pub fn reading(&self) -> Options {
        Options {
            column: self.column.clone(),
            extract: self.extract.clone(),
            encoding: self.encoding.clone(),
            ..Options::default()
        }
    }

    /// How to read a list other than the corpus. Where there is a corpus, a column or a pattern is meant for that.
    pub fn reading_beside(&self) -> Options {
        if self.files.is_empty() {
            self.reading()
        } else {
            Options { encoding: self.encoding.clone(), ..Options::default() }
        }
    }

    /// Reads the files, and says what the reader decided about each.
    pub fn listings(&self, cleaner: &Cleaner) -> Result<Vec<Listing>> {
        let listings =
            self.waiting("reading", || self.files.iter().map(|path| cleaner.read(path)).collect::<Result<Vec<_>>>())?;
        listings.iter().for_each(describe);
        Ok(listings)
    }

    pub fn load(&self) -> Result<Corpus> {
        let pokedex = self.pokedex()?;
        let cleaner = self.cleaner(&pokedex);
        let listings = self.listings(&cleaner)?;
        self.waiting("cleaning", || cleaner.corpus(&listings))
    }

    /// Shows a spinner if the files are large enough for `work` to be noticed.
    pub fn waiting<T>(&self, label: &'static str, work: impl FnOnce() -> T) -> T {
        let is_large = self.files.iter().any(|path| path.metadata().is_ok_and(|file| file.len() > 4 << 20));
        if is_large { progress::spinning(label, work) } else { work() }
    }

    /// Whether it is all the species, in English, for which puns are the default.
    pub fn suits_puns(&self) -> bool {
        self.is_english_species() && self.generation.is_none() && self.types.is_empty()
    }

    pub fn is_english_species(&self) -> bool {
        let is_english = |given: &String| language::code(given) == Some(language::ENGLISH);
        self.files.is_empty() && self.language.as_ref().is_none_or(is_english)
    }
}

/// Says what the reader decided about a file.
pub fn describe(listing: &Listing) {
    if let Some(Guess { encoding, example }) = &listing.guess {
        say!(
            "{}: is not UTF-8, so {encoding} was guessed, which gives {example:?}; if that is wrong, give --encoding",
            listing.origin
        );
    }
    listing.notes.iter().for_each(|note| say!("{}: {note}", listing.origin));
}
