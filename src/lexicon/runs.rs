//! Which runs of three and four letters occur in words, counting their edges as letters. `build.rs` uses this file too.

/// The edge of a word, a to z, and any other letter.
const CODES: usize = 28;
/// Each three codes, then each two.
const CONTEXTS: usize = CODES * CODES * CODES + CODES * CODES;

/// One of the [`CODES`].
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Code(u8);

impl Code {
    const EDGE: Self = Self(0);

    /// With no letter, the end of a name.
    pub fn of(letter: Option<char>) -> Self {
        Self(match letter {
            None | Some(' ' | '-') => 0,
            Some(letter @ 'a'..='z') => letter as u8 - b'a' + 1,
            Some(_) => CODES as u8 - 1,
        })
    }
}

/// The last three codes of a word, as the digits of a number; at first all edges.
#[derive(Clone, Copy, Default)]
pub struct Recent(usize);

impl Recent {
    pub fn then(self, code: Code) -> Self {
        match code {
            Code::EDGE => Self::default(),
            Code(code) => Self(self.last_two() * CODES + usize::from(code)),
        }
    }

    fn last_two(self) -> usize {
        self.0 % (CODES * CODES)
    }

    /// The context of a run of three.
    fn short_context(self) -> usize {
        CODES * CODES * CODES + self.last_two()
    }

    /// The context of a run of four.
    fn long_context(self) -> usize {
        self.0
    }
}

/// The longest known run that ends in some letter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Known {
    Four,
    Three,
    Fewer,
}

/// For each context, a bit for each code that has followed it.
pub struct Runs(Vec<u32>);

impl Default for Runs {
    fn default() -> Self {
        Self(vec![0; CONTEXTS])
    }
}

impl Runs {
    pub fn from_bytes(bytes: &[u8; 4 * CONTEXTS]) -> Self {
        Self(bytes.as_chunks().0.iter().map(|&bytes| u32::from_le_bytes(bytes)).collect())
    }

    #[allow(dead_code, reason = "only build.rs writes them")]
    pub fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|bits| bits.to_le_bytes()).collect()
    }

    pub fn learn(&mut self, word: &str) {
        let mut recent = Recent::default();
        for code in word.chars().map(|letter| Code::of(Some(letter))).chain([Code::EDGE]) {
            self.0[recent.short_context()] |= 1 << code.0;
            self.0[recent.long_context()] |= 1 << code.0;
            recent = recent.then(code);
        }
    }

    /// How much is known of the letters that end in `code`.
    pub fn known(&self, recent: Recent, code: Code) -> Known {
        let follows = |context: usize| self.0[context] >> code.0 & 1 == 1;
        if follows(recent.long_context()) {
            Known::Four
        } else if follows(recent.short_context()) {
            Known::Three
        } else {
            Known::Fewer
        }
    }
}
