//! What a join looks and sounds like, whatever its words mean.

use super::{
    echo::audibility,
    joins::Join,
    network::Features,
    word::{Word, syllables, weight_of},
};
use crate::{
    lexicon::{LIKENESS, LONGEST_RUN, Phone, Stress},
    text,
};

/// The weight that stands for a fragment which no word has.
const UNKNOWN: f32 = -2.0;
/// A word that appears by accident is noticed from this many letters to that many.
const SHORTEST_ACCIDENT: usize = 4;
const LONGEST_ACCIDENT: usize = 7;
/// Nearly any two letters are some word.
const SHORTEST_WORD: usize = 3;

struct Name {
    letters: Vec<u8>,
    phones: Vec<Phone>,
    /// How many of the phones come before the seam.
    seam: usize,
}

pub fn describe(join: &Join, features: &mut Features) {
    let (phones, seam) = join.phones();
    let name = Name { letters: join.letters(), phones, seam };
    let [first_kept, second_kept] = join.kept();

    features.about("first");
    let kept_phones = &join.first.phones()[..join.first.phones_before(join.head)];
    describe_piece(join.first, first_kept, kept_phones, &name, features);
    features.number("doubt", join.first.doubt_of_start(join.head));
    features.flag("is_cut_within_a_sound", join.first.is_silent(join.head));
    features.flag("ends_silently", join.first.is_silent(join.head - 1));

    features.about("second");
    let second_start = join.tail - join.shared_letters;
    let kept_phones = &join.second.phones()[join.second.phones_before(second_start)..];
    describe_piece(join.second, second_kept, kept_phones, &name, features);
    features.number("doubt", join.second.doubt_of_end(second_start));
    features.flag("is_cut_within_a_sound", join.second.is_silent(second_start));
    features.flag("starts_silently", join.second.is_silent(join.tail));

    describe_overlap(join, features);
    describe_seam(join, &name, features);
    describe_whole(&name, features);
    describe_accidents(join, &name, features);
}

/// How much of `word` is left, and how the name compares with it.
fn describe_piece(word: &Word, kept: usize, kept_phones: &[Phone], name: &Name, features: &mut Features) {
    let syllables_gained = syllables(&name.phones) as f32 - syllables(word.phones()) as f32;
    let edits = text::edit_distance(&word.letters, &name.letters);
    features.count("length", word.len());
    features.count("syllables", syllables(word.phones()));
    features.count("kept_letters", kept);
    features.number("kept_share", kept as f32 / word.len() as f32);
    features.flag("is_whole", kept == word.len());
    features.flag("lacks_one_letter", kept + 1 == word.len());
    features.count("kept_syllables", syllables(kept_phones));
    features.flag("keeps_stress", kept_phones.iter().any(|phone| phone.stress == Stress::Primary));
    features.number("audibility", audibility(word.phones(), &name.phones, &LIKENESS));
    features.number("syllables_gained", syllables_gained);
    features.flag("has_same_syllables", syllables_gained == 0.0);
    features.flag("sounds_the_same", word.phones() == name.phones);
    features.count("edits", edits);
    features.flag("is_one_edit_away", edits <= 1);
    features.number("relative_edits", edits as f32 / word.len().max(name.letters.len()) as f32);
    features.number("commonness", word.commonness);
    features.flag("is_in_dictionary", word.sound.is_known);
}

fn describe_overlap(join: &Join, features: &mut Features) {
    let Join { first, second, head, tail, shared_letters, .. } = *join;
    let shared = &first.letters[head - shared_letters..head];
    let dropped_start = &second.phones()[..second.phones_before(tail)];
    let dropped_end = &first.phones()[first.phones_before(head)..first.phones_before(join.resume)];
    features.about("overlap");
    features.count("letters", shared_letters.min(5));
    features.flag("has_no_letter", shared_letters == 0);
    features.flag("has_two_letters", shared_letters >= 2);
    features.count("vowel_letters", shared.iter().filter(|&&letter| is_vowel(letter)).count());
    features.number("echo_before", join.echo_before);
    features.number("echo_after", join.echo_after);
    // How nearly what is heard in place of a dropped piece sounds like all of it.
    features.number("start_replaced", join.echo_before / dropped_start.len().max(1) as f32);
    features.number("end_replaced", join.echo_after / dropped_end.len().max(1) as f32);
    features.count("syllables_replaced_at_start", syllables(dropped_start));
    features.count("syllables_replaced_at_end", syllables(dropped_end));
    features.flag("is_insertion", join.is_insertion());
    features.flag("is_glued", head == first.len() && tail == 0);
    features.flag("has_same_initial", first.letters.first() == second.letters.first());
    features.flag("has_same_ending", first.phones().last() == second.phones().last());
    features.flag("is_cut_at_same_letter", head == tail);
    features.flag(
        "is_cut_at_same_syllable",
        syllables(&first.phones()[..first.phones_before(head)]) == syllables(dropped_start),
    );
    features.number("promise", join.promise());

    // A pun in place of a syllable rhymes with it, and often looks like it too.
    let (kept_start, _) = first.phones().split_at(first.phones_before(head));
    let (_, kept_end) = second.phones().split_at(second.phones_before(tail));
    let last_vowel = |phones: &[Phone]| phones.iter().rev().copied().find(|phone| phone.is_vowel());
    let first_vowel = |phones: &[Phone]| phones.iter().copied().find(|phone| phone.is_vowel());
    let rhyme =
        |one: Option<Phone>, other: Option<Phone>| one.zip(other).map_or(0.0, |(one, other)| LIKENESS.of(one, other));
    let is_stressed = |phone: Option<Phone>| phone.is_some_and(|phone| phone.stress != Stress::None);
    let letters_before = first.letters[..head].iter().rev().zip(second.letters[..tail].iter().rev());
    let letters_after = first.letters[head..].iter().zip(&second.letters[tail..]);
    features.number("rhyme_before", rhyme(last_vowel(kept_start), last_vowel(dropped_start)));
    features.number("rhyme_after", rhyme(first_vowel(dropped_end), first_vowel(kept_end)));
    features.flag("drops_stress_before", is_stressed(last_vowel(dropped_start)));
    features.flag("drops_stress_after", is_stressed(first_vowel(dropped_end)));
    features.flag("keeps_stress_before", is_stressed(last_vowel(kept_start)));
    features.flag("keeps_stress_after", is_stressed(first_vowel(kept_end)));
    features.count("like_letters_before", letters_before.filter(|(ours, theirs)| ours == theirs).count());
    features.count("like_letters_after", letters_after.filter(|(ours, theirs)| ours == theirs).count());
    // Words that meet in a part which both are built on, as `walnut` and `nutshell`, make no joke.
    features.number("as_word", if shared.len() >= SHORTEST_WORD { commonness(shared) } else { UNKNOWN });
}

fn describe_seam(join: &Join, name: &Name, features: &mut Features) {
    let (phones_before, phones_after) = name.phones.split_at(name.seam);
    let (letters_before, letters_after) = name.letters.split_at(join.head);
    let sonority = |phone: Option<&Phone>| phone.map_or(0, |phone| phone.sonority().into());
    let is_vowel_before = letters_before.last().is_some_and(|&letter| is_vowel(letter));
    let is_vowel_after = letters_after.first().is_some_and(|&letter| is_vowel(letter));
    let consonants_before = phones_before.iter().rev().take_while(|phone| !phone.is_vowel()).count();
    let consonants_after = phones_after.iter().take_while(|phone| !phone.is_vowel()).count();
    features.about("seam");
    features.count("sonority_before", sonority(phones_before.last()));
    features.count("sonority_after", sonority(phones_after.first()));
    features.count("consonants", consonants_before + consonants_after);
    features.flag("is_between_vowels", consonants_before + consonants_after == 0);
    features.flag("is_between_consonants", consonants_before > 0 && consonants_after > 0);
    features.flag("repeats_a_sound", phones_before.last() == phones_after.first());
    features.flag("has_vowel_letter_before", is_vowel_before);
    features.flag("has_vowel_letter_after", is_vowel_after);
    features.flag("has_vowel_letters_around", is_vowel_before && is_vowel_after);
    features.flag("repeats_a_letter", letters_before.last() == letters_after.first());

    // The rarest runs of letters across the seam, by which a reader stumbles or not.
    let marked = [b"^", &name.letters[..], b"$"].concat();
    let seam = join.head + 1;
    for (label, size) in [("rarest_pair", 2), ("rarest_three", 3), ("rarest_four", LONGEST_RUN)] {
        let across = &marked[seam.saturating_sub(size - 1)..marked.len().min(seam + size - 1)];
        let weights = across.windows(size).map(|run| weight_of(&[run]).unwrap_or(UNKNOWN));
        features.number(label, weights.reduce(f32::min).unwrap_or(UNKNOWN));
    }
    let ending = &name.letters[name.letters.len().saturating_sub(3)..];
    features.number("ending", weight_of(&[ending, b"$"]).unwrap_or(UNKNOWN));
}

fn describe_whole(name: &Name, features: &mut Features) {
    let stresses: Vec<_> = name.phones.iter().filter(|phone| phone.is_vowel()).map(|phone| phone.stress).collect();
    let is_strong = |stress: &Stress| *stress != Stress::None;
    let longest_cluster = name.phones.split(|phone| phone.is_vowel()).map(<[Phone]>::len).max().unwrap_or(0);
    features.about("name");
    features.count("length", name.letters.len());
    features.count("excess_length", name.letters.len().saturating_sub(10));
    features.count("syllables", stresses.len());
    features.flag("is_one_syllable", stresses.len() <= 1);
    features.count("primary_stresses", stresses.iter().filter(|&&stress| stress == Stress::Primary).count());
    features.count("stress_clashes", stresses.windows(2).filter(|pair| pair.iter().all(is_strong)).count());
    features.flag("starts_stressed", stresses.first().is_some_and(is_strong));
    features.flag("ends_stressed", stresses.last().is_some_and(is_strong));
    features.flag("ends_in_a_vowel", name.phones.last().is_some_and(|phone| phone.is_vowel()));
    features.count("longest_cluster", longest_cluster);
    features.flag("ends_like_a_verb", name.letters.ends_with(b"ing") || name.letters.ends_with(b"ed"));
}

/// English words that neither of the two is responsible for: the cancer in Buccancer.
fn describe_accidents(join: &Join, name: &Name, features: &mut Features) {
    let letters = &name.letters;
    let second_start = join.head - join.shared_letters;
    let mut longest = 0;
    let mut at_start = UNKNOWN;
    let mut at_end = UNKNOWN;
    let mut commonest = UNKNOWN;
    for start in second_start.saturating_sub(LONGEST_ACCIDENT - 1)..second_start {
        for end in (join.head + 1).max(start + SHORTEST_ACCIDENT)..=letters.len().min(start + LONGEST_ACCIDENT) {
            let Some(commonness) = weight_of(&[b"^", &letters[start..end], b"$"]) else { continue };
            longest = longest.max(end - start);
            commonest = commonest.max(commonness);
            if start == 0 {
                at_start = at_start.max(commonness);
            }
            if end == letters.len() {
                at_end = at_end.max(commonness);
            }
        }
    }
    // A piece that is a word itself is taken for that word: the car of carnivore.
    let as_word = |piece: &[u8], word: &Word| if piece.len() < word.len() { commonness(piece) } else { UNKNOWN };
    // A name that reads as two plain words, however it was made, is no pun.
    let as_compound = |cut| commonness(&letters[..cut]).min(commonness(&letters[cut..]));
    let cuts = SHORTEST_WORD..=letters.len().saturating_sub(SHORTEST_WORD);
    let leftover = |piece: &[u8]| if piece.len() >= SHORTEST_WORD { commonness(piece) } else { UNKNOWN };
    features.about("accident");
    features.count("length", longest);
    features.number("commonness", commonest);
    features.number("at_start", at_start);
    features.number("at_end", at_end);
    features.number("in_first", as_word(&letters[..join.head], join.first));
    features.number("in_second", as_word(&letters[second_start..], join.second));
    features.number("before_second", leftover(&letters[..second_start]));
    features.number("after_first", leftover(&letters[join.head..]));
    features.number("compound", cuts.map(as_compound).fold(UNKNOWN, f32::max));
    features.flag("is_whole_name", commonness(letters) > UNKNOWN);
}

/// Of some letters as an English word.
fn commonness(letters: &[u8]) -> f32 {
    weight_of(&[b"^", letters, b"$"]).unwrap_or(UNKNOWN)
}

fn is_vowel(letter: u8) -> bool {
    text::is_vowel(letter.into())
}
