//! The built-in corpus: the snapshot or the bundled table, cleaned.

use super::{Cleaner, Collector, Rules, Step, dash_split};
use crate::{Corpus, Error, Result, corpus::Entry, language::ENGLISH, spelling};

const ORIGIN: &str = "built-in";

impl Cleaner<'_> {
    /// The species of the Pokédex, in dex order.
    pub(super) fn built_in(&self, report: &mut dyn FnMut(&Step)) -> Result<Corpus> {
        let (pokedex, options) = (self.pokedex, &self.options);
        let language = options.language.as_deref().unwrap_or(ENGLISH);
        let names = pokedex.names(language)?;
        if options.rules == Rules::DashSplit && language != ENGLISH {
            return Err(Error::request(
                "rules",
                "--rules dash-split works on PokéAPI's English slugs; leave out --language",
            ));
        }
        if options.keep_forms && pokedex.varieties.is_empty() {
            return Err(Error::Unworkable(
                "the bundled species have no forms; run `pokecorpus fetch` for --keep-forms".into(),
            ));
        }
        let translated: Vec<_>;
        let texts = if language == ENGLISH {
            &self.english
        } else {
            translated = names.iter().enumerate().map(|(index, name)| self.translated_text(index, name)).collect();
            &translated
        };

        // The species list is the authority: a species that no entry stands for counts all the same.
        let varieties = pokedex.varieties.iter().enumerate();
        let mut entries: Vec<_> = varieties
            .map(|(place, variety)| (variety.species.and_then(|id| pokedex.position(id)), place + 1, Some(variety)))
            .collect();
        let mut is_listed = vec![false; names.len()];
        entries.iter().filter_map(|entry| entry.0).for_each(|index| is_listed[index] = true);
        entries.extend((0..names.len()).filter(|&index| !is_listed[index]).map(|index| (Some(index), index + 1, None)));
        if options.rules == Rules::Standard {
            entries.sort_by_key(|&(species, place, _)| (species, place));
        }

        let mut collector = Collector::new(options, names.len(), report);
        for (species, place, variety) in entries {
            let written = variety.map_or_else(|| names[species.unwrap_or_default()], |variety| &variety.slug);
            let Some(index) = species.filter(|&index| !names[index].is_empty()) else {
                let rule = if species.is_some() { "no name in this language" } else { "no species lists it" };
                collector.drop(ORIGIN, place, written, rule);
                continue;
            };
            let entry = Entry { name: names[index], ..self.species_entry(index, texts) };
            let mut add = |entry: Entry, rule| collector.add(ORIGIN, place, written, entry, rule);
            match variety.filter(|variety| !variety.form.is_empty()) {
                _ if options.rules == Rules::DashSplit => {
                    let slug =
                        variety.map_or_else(|| dash_split::slug(written), |variety| spelling::normalize(&variety.slug));
                    add(Entry { text: dash_split::cut(&slug), ..entry }, "dash-split");
                }
                Some(variety) if options.keep_forms => {
                    let text = format!("{} {}", entry.text, spelling::ascii(&variety.form));
                    let name = format!("{} ({})", entry.name, variety.form);
                    add(Entry { text: text.trim_end(), name: &name, types: &variety.types, ..entry }, "form kept");
                }
                Some(_) => add(entry, "form of a species"),
                None => add(entry, "species spelling"),
            }
        }
        if options.keep_forms || options.rules == Rules::DashSplit {
            // These spell some species differently, and their usual spellings are no more new than before.
            texts.iter().for_each(|text| collector.corpus.leave_out(&Entry { text, ..Entry::default() }));
        }
        collector.finish()
    }

    /// A name that is the same as in English is spelled as in English, so that cleaning it again changes nothing.
    fn translated_text(&self, index: usize, name: &str) -> String {
        let text = spelling::unpunctuated(name);
        match self.matcher().find(&text, &text) {
            Some(found) if found.species == index => self.english[index].clone(),
            _ => text,
        }
    }
}
