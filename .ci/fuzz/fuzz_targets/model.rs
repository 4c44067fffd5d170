//! Any model file is refused or usable. Seeds without a checksum reach furthest.
#![no_main]

use pokecorpus::{Generator, Request, generate::Filters, model::Trained};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(trained) = Trained::from_bytes(bytes, "model") {
        let mut request = Request::new(2).seed(1);
        request.raw = true;
        _ = Generator::new(trained, Filters::default()).generate(&request);
    }
});
