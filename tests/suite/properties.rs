use std::path::Path;

use pokecorpus::{
    Corpus,
    clean::{Cleaner, Options},
    pokedex::Pokedex,
    records::Format,
};
use proptest::{prelude::*, test_runner::RngSeed};

fn names() -> impl Strategy<Value = Vec<String>> {
    let pieces =
        "(Mega |Alolan |Mr\\. ?|=|')?(Mime|Vulpix|Nidoran|Porygon|[a-zA-ZÉßİжЖ安]{1,5})[-2♀ ,;\"'’\u{301}]?(X|z|\\PC)?";
    prop::collection::vec(pieces, 1..6)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn cleaning_a_cleaned_name_changes_nothing(names in names()) {
        let once = Corpus::from_words(names).unwrap();
        let twice = Corpus::from_words(once.texts().iter()).unwrap();
        prop_assert_eq!(once.texts(), twice.texts());
    }

    #[test]
    fn csv_and_jsonl_read_back_the_same(names in names()) {
        let (corpus, pokedex) = (Corpus::from_words(names).unwrap(), Pokedex::bundled());
        let cleaner = Cleaner::new(&pokedex, Options::default());
        for format in [Format::Csv, Format::Jsonl] {
            let mut bytes = Vec::new();
            corpus.write(format, &mut bytes).unwrap();
            let again = cleaner.clean(&[cleaner.parse(&bytes, Path::new("-")).unwrap()], &mut |_| {}).unwrap();
            prop_assert_eq!(corpus.entries().collect::<Vec<_>>(), again.entries().collect::<Vec<_>>());
        }
    }
}
