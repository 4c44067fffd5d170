//! Cleaning the entries of files.

use super::{
    Cleaner, Rules, Step,
    collector::{Cleaned, Collector},
    dash_split,
    matcher::Match,
};
use crate::{
    Result,
    listing::{Entry, Listing, Spelling},
    text,
};

/// Used again for each entry, so that a long list costs no allocation per name.
#[derive(Default)]
struct Buffers {
    /// The normalised spelling.
    text: String,
    /// The name as written, with single spaces.
    name: String,
}

impl Cleaner<'_> {
    /// The entries of `listings`, merged in their order.
    pub(crate) fn listed(&self, listings: &[Listing], report: &mut dyn FnMut(&Step)) -> Result<Cleaned> {
        let capacity = listings.iter().map(|listing| listing.names().len()).sum();
        let mut collector = Collector::new(&self.options, capacity, report);
        let mut buffers = Buffers::default();
        for listing in listings {
            for (line, title) in &listing.skipped {
                collector.drop(&listing.origin, *line, title, "title, header or other non-name");
            }
            for index in 0..listing.names().len() {
                self.add_entry(&mut collector, listing, index, &mut buffers);
            }
        }
        collector.finish()
    }

    /// Cleans the entry at `index` of `listing`, by the first rule that applies.
    fn add_entry(&self, collector: &mut Collector, listing: &Listing, index: usize, buffers: &mut Buffers) {
        let Buffers { text, name } = buffers;
        let given = listing.entry(index);
        let mut add = |entry: Entry, rule| collector.add(&listing.origin, listing.line(index), given.name, entry, rule);
        if !given.text.is_empty() {
            text::normalize_into(given.text, text);
            add(Entry { text, ..given }, "cleaned before");
            return;
        }

        text::normalize_into(given.name, text);
        name.clear();
        text::push_words(given.name, name);
        let parent = self.parent_text(given.evolves_from);
        let own = Entry { text, name, evolves_from: &parent, ..given };
        let found = self.find(listing, index, text);

        if self.options.rules == Rules::DashSplit {
            let facts = found.map_or(own, |found| self.species_entry(found.species, &self.english));
            add(Entry { text: dash_split::cut(text), ..facts }, "dash-split");
            return;
        }
        let Some(found) = found else {
            match listing.spelling {
                Spelling::Slugs => add(Entry { text: &text::ascii(text), ..own }, "dashes to spaces"),
                Spelling::Free => add(own, "normalised"),
            }
            return;
        };
        let species = self.species_entry(found.species, &self.english);
        // A fan game may retype a species, but a form's types are not its species' types.
        let types = if own.types.is_empty() { species.types } else { own.types };
        if !found.is_form {
            add(Entry { types, ..species }, "species spelling");
        } else if self.options.keep_forms {
            add(Entry { text: &text::unpunctuated(text), name, types, ..species }, "form kept");
        } else {
            add(species, "form of a species");
        }
    }

    /// The species of the entry at `index`, whose normalised spelling is `text`.
    fn find(&self, listing: &Listing, index: usize, text: &str) -> Option<Match> {
        let matcher = self.matcher();
        let name = listing.names().get(index);
        let found = match listing.spelling {
            Spelling::Slugs => matcher.find_slug(text),
            Spelling::Free if matcher.needs_row(name) => matcher.settle(name, listing.row(index)),
            Spelling::Free => matcher.find(name, text),
        };
        if found.is_none() && self.options.ascii {
            // Transliteration can turn a name into a species; a second cleaning must find nothing more to do.
            let plain = text::ascii(text);
            return matcher.find(&plain, &plain);
        }
        found
    }

    /// The training spelling of the name that an entry evolves from.
    fn parent_text(&self, parent: &str) -> String {
        if parent.is_empty() {
            return String::new();
        }
        let text = text::normalize(parent);
        self.matcher().find(parent, &text).map_or(text, |found| self.english[found.species].clone())
    }
}
