//! Cleaning the entries of files.

use super::{Cleaner, Collector, Rules, Step, dash_split, matcher::Match};
use crate::{
    Corpus, Result,
    corpus::Entry,
    read::{Listing, Spelling},
    spelling,
};

impl Cleaner<'_> {
    pub(super) fn listed(&self, listings: &[Listing], report: &mut dyn FnMut(&Step)) -> Result<Corpus> {
        let capacity = listings.iter().map(|listing| listing.names().len()).sum();
        let mut collector = Collector::new(&self.options, capacity, report);
        let (mut text, mut name) = (String::new(), String::new());
        for listing in listings {
            for (line, title) in &listing.skipped {
                collector.drop(&listing.origin, *line, title, "title, header or other non-name");
            }
            for index in 0..listing.names().len() {
                let given = listing.entry(index);
                let mut add =
                    |entry: Entry, rule| collector.add(&listing.origin, listing.line(index), given.name, entry, rule);
                if !given.text.is_empty() {
                    spelling::normalize_into(given.text, &mut text);
                    add(Entry { text: &text, ..given }, "cleaned before");
                    continue;
                }
                spelling::normalize_into(given.name, &mut text);
                name.clear();
                spelling::push_words(given.name, &mut name);
                let parent = self.parent_text(given.evolves_from);
                let own = Entry { text: &text, name: &name, evolves_from: &parent, ..given };
                if self.options.rules == Rules::DashSplit {
                    let facts = self
                        .find(listing, index, &text)
                        .map_or(own, |found| self.species_entry(found.species, &self.english));
                    add(Entry { text: dash_split::cut(&text), ..facts }, "dash-split");
                    continue;
                }
                let Some(found) = self.find(listing, index, &text) else {
                    match listing.spelling {
                        Spelling::Slugs => add(Entry { text: &spelling::ascii(&text), ..own }, "dashes to spaces"),
                        Spelling::Free => add(own, "normalised"),
                    }
                    continue;
                };
                let species = self.species_entry(found.species, &self.english);
                // A fan game may retype a species, but a form's types are not its species' types.
                let types = if own.types.is_empty() { species.types } else { own.types };
                match found.is_form {
                    true if self.options.keep_forms => {
                        add(Entry { text: &spelling::unpunctuated(&text), name: &name, types, ..species }, "form kept")
                    }
                    true => add(species, "form of a species"),
                    false => add(Entry { types, ..species }, "species spelling"),
                }
            }
        }
        collector.finish()
    }

    fn find(&self, listing: &Listing, index: usize, text: &str) -> Option<Match> {
        let (matcher, name) = (self.matcher(), listing.names().get(index));
        match listing.spelling {
            Spelling::Slugs => matcher.find_slug(text),
            Spelling::Free if matcher.needs_row(name) => matcher.settle(name, listing.row(index)),
            Spelling::Free => matcher.find(name, text),
        }
        // Transliteration can turn a name into a species; a second cleaning must find nothing more to do.
        .or_else(|| self.options.ascii.then(|| spelling::ascii(text)).and_then(|plain| matcher.find(&plain, &plain)))
    }

    fn parent_text(&self, parent: &str) -> String {
        if parent.is_empty() {
            return String::new();
        }
        let text = spelling::normalize(parent);
        self.matcher().find(parent, &text).map_or(text, |found| self.english[found.species].clone())
    }
}
