//! Which runs of three and four letters occur in words, counting their edges as letters. `build.rs` uses this file too.

/// The edge of a word, a to z, and any other letter.
const CODES: usize = 28;
/// Each three codes, then each two.
const CONTEXTS: usize = CODES * CODES * CODES + CODES * CODES;

/// One of the [`CODES`].
#[derive(Clone, Copy)]
pub struct Code(u8);

impl Code {
    /// With no letter, the end of a name.
    pub fn of(letter: Option<char>) -> Self {
        Self(match letter {
            None | Some(' ' | '-') => 0,
            Some(letter @ 'a'..='z') => letter as u8 - b'a' + 1,
            Some(_) => CODES as u8 - 1,
        })
    }
}

/// The last three codes of a word; at first all edges.
#[derive(Clone, Copy, Default)]
pub struct Recent(u16);

impl Recent {
    pub fn then(self, code: Code) -> Self {
        Self(if code.0 == 0 { 0 } else { self.0 % (CODES * CODES) as u16 * CODES as u16 + u16::from(code.0) })
    }

    /// The contexts of its last two codes, and of all three.
    fn contexts(self) -> [usize; 2] {
        [CODES * CODES * CODES + usize::from(self.0) % (CODES * CODES), self.0.into()]
    }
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
        word.chars().map(Some).chain([None]).map(Code::of).fold(Recent::default(), |recent, code| {
            recent.contexts().into_iter().for_each(|context| self.0[context] |= 1 << code.0);
            recent.then(code)
        });
    }

    /// Whether the run of three, and the run of four, that end in `code` are known.
    pub fn has(&self, recent: Recent, code: Code) -> [bool; 2] {
        recent.contexts().map(|context| self.0[context] >> code.0 & 1 == 1)
    }
}
