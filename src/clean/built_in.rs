//! The built-in corpus: the snapshot or the bundled table, cleaned.

use super::{
    Cleaner, Rules, Step,
    collector::{Cleaned, Collector},
    dash_split,
};
use crate::{
    Error, Field, Names, Result,
    listing::Entry,
    pokedex::{Pokedex, Variety},
    text::{self, NameSet, language::ENGLISH},
};

const ORIGIN: &str = "built-in";

/// One entry of the built-in list: a variety, or a species that has none.
struct Row<'a> {
    /// The index of its species, if any lists it.
    species: Option<usize>,
    /// Its place among the varieties, or else among the species, from 1.
    place: usize,
    variety: Option<&'a Variety>,
}

/// Every variety, then every species without one: the species list is the authority, so those count all the same.
fn rows(pokedex: &Pokedex) -> Vec<Row<'_>> {
    let mut rows = Vec::with_capacity(pokedex.varieties.len().max(pokedex.species.len()));
    let mut has_variety = vec![false; pokedex.species.len()];
    for (place, variety) in (1..).zip(&pokedex.varieties) {
        let species = variety.species.and_then(|id| pokedex.position(id));
        if let Some(index) = species {
            has_variety[index] = true;
        }
        rows.push(Row { species, place, variety: Some(variety) });
    }
    for index in (0..has_variety.len()).filter(|&index| !has_variety[index]) {
        rows.push(Row { species: Some(index), place: index + 1, variety: None });
    }
    rows
}

impl Cleaner<'_> {
    /// The species of the Pokédex, in dex order.
    pub(crate) fn built_in(&self, report: &mut dyn FnMut(&Step)) -> Result<Cleaned> {
        let pokedex = self.pokedex;
        let options = &self.options;
        let language = options.language.as_deref().unwrap_or(ENGLISH);
        let names = pokedex.names(language)?;
        if options.rules == Rules::DashSplit && language != ENGLISH {
            return Err(Error::DashSplitNeedsEnglish);
        }
        if options.keep_forms && pokedex.varieties.is_empty() {
            return Err(Error::NeedsSnapshot { field: Field::KeepForms });
        }
        let translated: Vec<_>;
        let texts = if language == ENGLISH {
            &self.english
        } else {
            translated = names.iter().enumerate().map(|(index, name)| self.translated_text(index, name)).collect();
            &translated
        };

        let mut rows = rows(pokedex);
        if options.rules == Rules::Standard {
            rows.sort_by_key(|row| (row.species, row.place));
        }
        let mut collector = Collector::new(options, names.len(), report);
        for row in rows {
            self.add_row(&mut collector, row, &names, texts);
        }
        if options.keep_forms || options.rules == Rules::DashSplit {
            // These spell some species differently, and their usual spellings are no more new than before.
            for text in texts {
                collector.leave_out(&Entry { text, ..Entry::default() });
            }
        }
        collector.finish()
    }

    /// The official names in other languages than that of `texts`, as far as the letters of `texts` can spell them.
    pub(crate) fn other_languages(&self, texts: &Names) -> Names {
        if self.pokedex.translations.is_empty() {
            return Names::default();
        }
        let own: NameSet = texts.iter().collect();
        let letters: foldhash::HashSet<_> = texts.lines().chars().collect();
        let is_spellable = |text: &String| !text.is_empty() && text.chars().all(|letter| letters.contains(&letter));
        let is_latin = |name: &str| name.starts_with(|letter| letter <= 'ɏ');
        let mut others = NameSet::default();
        for name in self.pokedex.translations.values().flatten().chain(&self.english) {
            let spellings = [Some(text::unpunctuated(name)), is_latin(name).then(|| text::ascii(name))];
            if let Some(text) = spellings.into_iter().flatten().find(is_spellable).filter(|text| !own.contains(text)) {
                others.insert(&text);
            }
        }
        others.into_names()
    }

    /// Those of `texts` that are species.
    pub(crate) fn species_among(&self, texts: &Names) -> Names {
        if texts.is_empty() {
            return Names::default();
        }
        let species: NameSet = self.english.iter().map(String::as_str).collect();
        texts.iter().filter(|text| species.contains(text)).collect()
    }

    /// Cleans one row, given every species' official name and training spelling.
    fn add_row(&self, collector: &mut Collector, row: Row, names: &[&str], texts: &[String]) {
        let Row { species, place, variety } = row;
        let written = match variety {
            Some(variety) => &variety.slug,
            None => names[species.unwrap_or_default()],
        };
        let Some(index) = species else {
            collector.drop(ORIGIN, place, written, "no species lists it");
            return;
        };
        if names[index].is_empty() {
            collector.drop(ORIGIN, place, written, "no name in this language");
            return;
        }

        let entry = Entry { name: names[index], ..self.species_entry(index, texts) };
        let mut add = |entry: Entry, rule| collector.add(ORIGIN, place, written, entry, rule);
        if self.options.rules == Rules::DashSplit {
            let slug = if variety.is_some() { text::normalize(written) } else { dash_split::slug(written) };
            add(Entry { text: dash_split::cut(&slug), ..entry }, "dash-split");
            return;
        }
        match variety.filter(|variety| !variety.form.is_empty()) {
            Some(variety) if self.options.keep_forms => {
                let text = format!("{} {}", entry.text, text::ascii(&variety.form));
                let name = format!("{} ({})", entry.name, variety.form);
                add(Entry { text: text.trim_end(), name: &name, types: &variety.types, ..entry }, "form kept");
            }
            Some(_) => add(entry, "form of a species"),
            None => add(entry, "species spelling"),
        }
    }

    /// A name that is the same as in English is spelled as in English, so that cleaning it again changes nothing. But a
    /// number is not spelled out.
    fn translated_text(&self, index: usize, name: &str) -> String {
        let text = text::unpunctuated(name);
        match self.matcher().find(&text, &text) {
            Some(found) if found.species == index && !text.contains(char::is_numeric) => self.english[index].clone(),
            _ => text,
        }
    }
}
