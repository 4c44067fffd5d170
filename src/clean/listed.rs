//! Cleaning the entries of files.

use std::ops::Range;

use foldhash::HashSet;

use super::{
    Cleaner, Rules, Step,
    collector::{Cleaned, Collector},
    dash_split,
    decorations::Decorations,
    matcher::Match,
};
use crate::{
    Names, Result,
    listing::{Entry, Listing, Spelling},
    text::{self, PREFETCHED},
};

/// How many entries, spread over a list, tell what it is about.
const SAMPLE: usize = 2000;
/// This many species are no accident, even as a fifth of a list. A rule of thumb.
const SEVERAL_SPECIES: usize = 5;
/// Entries are recognised this many at a time, on another thread while those before are collected.
const BLOCK: usize = 1 << 13;

/// What holds for all entries of one list.
struct Context<'a> {
    listing: &'a Listing,
    decorations: &'a Decorations<'a>,
    is_about_pokemon: bool,
    is_english: bool,
}

/// What can be told of some entries in a row without knowing the others.
#[derive(Default)]
struct Block {
    /// The index of the first.
    start: usize,
    /// The normalised spellings.
    texts: Names,
    /// The names as written, with single spaces.
    names: Names,
    species: Vec<Option<Match>>,
}

impl Cleaner<'_> {
    /// The entries of `listings`, merged in their order.
    pub(crate) fn listed(&self, listings: &[Listing], report: &mut dyn FnMut(&Step)) -> Result<Cleaned> {
        let capacity = listings.iter().map(|listing| listing.names().len()).sum();
        let mut collector = Collector::new(&self.options, capacity, report);
        let decorations = Decorations::new(self.pokedex);
        for listing in listings {
            let is_about_pokemon = self.is_about_pokemon(listing, &decorations);
            let context =
                Context { listing, decorations: &decorations, is_about_pokemon, is_english: self.is_english(listing) };
            for (line, title) in &listing.skipped {
                collector.drop(&listing.origin, *line, title, "title, header or other non-name");
            }
            self.add_entries(&mut collector, &context);
        }
        collector.finish()
    }

    fn add_entries(&self, collector: &mut Collector, context: &Context) {
        let count = context.listing.names().len();
        let recognise_from = |start: usize| self.recognise(context, start..count.min(start + BLOCK));
        let mut block = recognise_from(0);
        for start in (BLOCK..count).step_by(BLOCK) {
            let ready = std::mem::take(&mut block);
            rayon::in_place_scope(|scope| {
                scope.spawn(|_| block = recognise_from(start));
                self.add_block(collector, context, &ready);
            });
        }
        self.add_block(collector, context, &block);
    }

    fn recognise(&self, context: &Context, indices: Range<usize>) -> Block {
        let mut block = Block { start: indices.start, ..Block::default() };
        let mut text = String::new();
        let mut name = String::new();
        for index in indices {
            let given = context.listing.entry(index);
            let is_cleaned = !given.text.is_empty();
            text::normalize_into(if is_cleaned { given.text } else { given.name }, &mut text);
            name.clear();
            text::push_words(given.name, &mut name);
            block.texts.push(&text);
            block.names.push(&name);
            block.species.push(if is_cleaned { None } else { self.find(context, index, &text) });
        }
        block
    }

    fn add_block(&self, collector: &mut Collector, context: &Context, block: &Block) {
        for offset in 0..block.texts.len() {
            if offset % PREFETCHED == 0 {
                collector.prefetch((offset..).map(|ahead| block.texts.get(ahead)));
            }
            self.add_entry(collector, context, block, offset);
        }
    }

    /// Whether enough of its distinct names are species. The forms of one species count once.
    fn is_about_pokemon(&self, listing: &Listing, decorations: &Decorations) -> bool {
        let context = Context { listing, decorations, is_about_pokemon: true, is_english: true };
        let mut species = HashSet::default();
        let mut others = HashSet::default();
        for index in sample(listing) {
            let text = text::normalize(listing.names().get(index));
            match self.find(&context, index, &text) {
                Some(found) => _ = species.insert(found.species),
                None if text.contains(char::is_alphabetic) => _ = others.insert(text),
                None => {}
            }
        }
        let others_per_species = if species.len() >= SEVERAL_SPECIES { 4 } else { 1 };
        listing.spelling == Spelling::Slugs || others.len() <= others_per_species * species.len()
    }

    /// Whether it is not said to be in another language, and does not mostly have another's official names.
    fn is_english(&self, listing: &Listing) -> bool {
        if let Some(language) = &self.options.language {
            return language == text::language::ENGLISH;
        }
        let english: HashSet<_> = self.pokedex.species.iter().map(|species| species.name.as_str()).collect();
        let foreign: HashSet<_> = self.pokedex.translations.values().flatten().map(String::as_str).collect();
        let is_foreign = |&index: &usize| {
            foreign.contains(listing.names().get(index)) && !english.contains(listing.names().get(index))
        };
        2 * sample(listing).filter(is_foreign).count() <= sample(listing).count()
    }

    /// Cleans the entry at `offset` of `block`, by the first rule that applies.
    fn add_entry(&self, collector: &mut Collector, context: &Context, block: &Block, offset: usize) {
        let listing = context.listing;
        let index = block.start + offset;
        let text = block.texts.get(offset);
        let given = listing.entry(index);
        let mut add = |entry: Entry, rule| collector.add(&listing.origin, listing.line(index), given.name, entry, rule);
        if !given.text.is_empty() {
            add(Entry { text, ..given }, "cleaned before");
            return;
        }

        let name = block.names.get(offset);
        let parent = self.parent_text(given.evolves_from, context);
        let own = Entry { text, name, evolves_from: &parent, ..given };
        let found = block.species[offset];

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
        let spelling = self.species_text(found.species, context);
        let species = Entry { text: &spelling, ..self.species_entry(found.species, &self.english) };
        if !context.is_about_pokemon {
            // Among monsters a Golem is a golem, but Mr. Mime can be nothing else.
            let is_unmistakable = !found.is_form && !species.name.chars().all(|letter| letter.is_ascii_alphabetic());
            return if is_unmistakable {
                add(Entry { text: species.text, ..own }, "species spelling")
            } else {
                add(own, "normalised")
            };
        }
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

    /// Only English spells out the number in `Porygon2`.
    fn species_text(&self, species: usize, context: &Context) -> String {
        let name = &self.pokedex.species[species].name;
        let keeps_digits = !context.is_english && name.contains(|letter: char| letter.is_ascii_digit());
        if keeps_digits { text::unpunctuated(name) } else { self.english[species].clone() }
    }

    /// The species of the entry at `index`, whose normalised spelling is `text`.
    fn find(&self, context: &Context, index: usize, text: &str) -> Option<Match> {
        let listing = context.listing;
        let matcher = self.matcher();
        let name = listing.names().get(index);
        let found = match listing.spelling {
            Spelling::Slugs => matcher.find_slug(text),
            Spelling::Free if matcher.needs_row(name) => matcher.settle(name, listing.row(index)),
            Spelling::Free => matcher.find(name, text),
        };
        let is_decorated = || context.is_about_pokemon && !text.chars().all(char::is_alphabetic);
        let found = found.or_else(|| is_decorated().then(|| context.decorations.find(name, matcher))?);
        if found.is_none() && self.options.ascii {
            // Transliteration can turn a name into a species; a second cleaning must find nothing more to do.
            let plain = text::ascii(text);
            return matcher.find(&plain, &plain);
        }
        found
    }

    /// The training spelling of the name that an entry evolves from.
    fn parent_text(&self, parent: &str, context: &Context) -> String {
        if parent.is_empty() {
            return String::new();
        }
        let text = text::normalize(parent);
        let found = self.matcher().find(parent, &text).filter(|found| context.is_about_pokemon || !found.is_form);
        found.map_or(text, |found| self.species_text(found.species, context))
    }
}

/// The indices of some entries, spread over the list.
fn sample(listing: &Listing) -> impl Iterator<Item = usize> {
    (0..listing.names().len()).step_by(listing.names().len().div_ceil(SAMPLE).max(1))
}
