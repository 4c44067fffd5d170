//! The notices that must go with any copy of this build.

/// The licence of one work that is compiled in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Notice {
    /// The work, and what is taken from it.
    pub title: &'static str,
    /// Its licence.
    pub text: &'static str,
}

macro_rules! notice {
    ($file:literal, $title:literal) => {
        Notice { title: $title, text: include_str!(concat!("../data/licences/", $file)) }
    };
}

/// For this project's own code and data.
pub const OWN: Notice = Notice { title: "pokecorpus", text: include_str!("../LICENSE") };

/// For the table of species.
#[cfg(feature = "species")]
pub const SPECIES: [Notice; 2] = [
    notice!("pkmn-dex.txt", "@pkmn/dex: the names, types and evolutions of the species"),
    notice!("pokeapi.txt", "PokéAPI: corrections to those, and the names of forms"),
];

/// The notices for this project, for its data, and for the crates that it is built of.
pub fn notices() -> Vec<Notice> {
    let mut notices = vec![
        OWN,
        notice!("scowl.txt", "SCOWL, by Kevin Atkinson: English words"),
        notice!("naughty-words.txt", "LDNOOBW, by Shutterstock: offensive words, thinned and anchored here"),
        notice!("cuss.txt", "cuss: more offensive words"),
    ];
    #[cfg(feature = "species")]
    notices.extend(SPECIES);
    #[cfg(feature = "puns")]
    notices.extend([
        notice!("cmudict.txt", "The CMU Pronouncing Dictionary: the sounds of words"),
        notice!("wordnet.txt", "WordNet 3.0: related words and inflections"),
    ]);
    notices.push(notice!("crates.txt", "Rust crates, of which a build holds those that its features need"));
    notices
}

/// `notices` as plain text, each under its title.
pub fn text(notices: &[Notice]) -> String {
    let section = |Notice { title, text }: &Notice| {
        let rule = "=".repeat(title.chars().count());
        format!("{title}\n{rule}\n\n{}\n", text.trim())
    };
    notices.iter().map(section).collect::<Vec<_>>().join("\n\n")
}

#[cfg(all(test, feature = "species", feature = "puns"))]
mod tests {
    use std::fs;

    #[test]
    fn every_licence_file_is_among_the_notices() {
        let printed = super::text(&super::notices());
        for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/licences")).unwrap() {
            let path = file.unwrap().path();
            assert!(printed.contains(fs::read_to_string(&path).unwrap().trim()), "{}", path.display());
        }
    }
}
