//! Compiles the English word list to a set that needs no set-up at run time.

use std::{env, error::Error, fs, path::Path};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=data/english.txt");
    let words = fst::Set::from_iter(fs::read_to_string("data/english.txt")?.lines())?;
    fs::write(Path::new(&env::var("OUT_DIR")?).join("english.fst"), words.as_fst().as_bytes())?;
    Ok(())
}
