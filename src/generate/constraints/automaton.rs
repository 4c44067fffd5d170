//! A [`Pattern`] and a range of lengths as one automaton, with no state from which a name cannot be finished.

use std::{ops::RangeInclusive, sync::OnceLock};

use super::pattern::Pattern;
use crate::model::{Alphabet, END, Token};

/// A state of the pattern and the characters so far, packed to keep the tables that hold it small.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node(u32);

impl Node {
    fn new(state: u32, length: usize) -> Self {
        Self(state << u8::BITS | length as u32)
    }

    fn state(self) -> u32 {
        self.0 >> u8::BITS
    }

    fn length(self) -> usize {
        usize::from(self.0 as u8)
    }
}

pub struct Automaton {
    pattern: Pattern,
    lengths: RangeInclusive<usize>,
    /// The characters in each token.
    widths: Vec<u8>,
    /// By node: in how many ways a name can be finished from there.
    ways: Vec<f64>,
    allowed: Vec<OnceLock<Vec<Token>>>,
}

/// Tokens of one width that lead from some state to the same one. In a script with thousands, most do.
struct Successor {
    state: usize,
    width: usize,
    tokens: f64,
}

impl Automaton {
    /// None if no name fits. The longest length is below 256.
    pub fn new(pattern: Pattern, lengths: RangeInclusive<usize>, alphabet: &Alphabet) -> Option<Self> {
        let widths: Vec<_> = alphabet.units().iter().map(|unit| unit.chars().count() as u8).collect();
        let successors: Vec<_> =
            (0..pattern.states() as u32).map(|state| successors(&pattern, state, &widths)).collect();

        // The ways from a node depend on those from longer ones, so the longest come first.
        let columns = lengths.end() + 1;
        let mut ways = vec![0.0; pattern.states() * columns];
        for length in (0..columns).rev() {
            for (state, successors) in successors.iter().enumerate() {
                let fitting = successors.iter().filter(|next| length + next.width < columns);
                let going_on: f64 =
                    fitting.map(|next| next.tokens * ways[next.state * columns + length + next.width]).sum();
                let can_end = pattern.accepts(state as u32) && lengths.contains(&length);
                ways[state * columns + length] = going_on + f64::from(can_end);
            }
        }
        if ways[0] == 0.0 {
            return None;
        }
        Some(Self { pattern, lengths, widths, allowed: vec![OnceLock::new(); ways.len()], ways })
    }

    fn index(&self, node: Node) -> usize {
        node.state() as usize * (self.lengths.end() + 1) + node.length()
    }

    /// How many sequences of tokens it accepts.
    pub fn size(&self) -> f64 {
        self.ways[0]
    }

    /// The node after `token`, if a name can still be finished. [`END`] leaves the node as it is.
    pub fn step(&self, node: Node, token: Token) -> Option<Node> {
        if token == END {
            return self.can_end(node.state(), node.length()).then_some(node);
        }
        let length = node.length() + usize::from(self.widths[token as usize]);
        if length > *self.lengths.end() {
            return None;
        }
        let next = Node::new(self.pattern.step(node.state(), token)?, length);
        (self.ways[self.index(next)] > 0.0).then_some(next)
    }

    fn can_end(&self, state: u32, length: usize) -> bool {
        self.pattern.accepts(state) && self.lengths.contains(&length)
    }

    /// The tokens that can come at `node`.
    pub fn allowed(&self, node: Node) -> &[Token] {
        let find = || (0..self.widths.len() as Token).filter(|&token| self.step(node, token).is_some()).collect();
        self.allowed[self.index(node)].get_or_init(find)
    }

    pub fn accepts(&self, name: &str, alphabet: &Alphabet) -> bool {
        self.accepts_letters(name.chars().map(|letter| alphabet.token(letter)))
    }

    /// The other letters that it would accept in place of the one at `index` of `name`.
    pub fn substitutes(&self, name: &str, index: usize, alphabet: &Alphabet) -> impl Iterator<Item = Token> {
        let letters: Vec<_> = name.chars().map(|letter| alphabet.token(letter)).collect();
        (1..=alphabet.letters() as Token).filter(move |&other| {
            let changed =
                letters.iter().enumerate().map(|(at, &letter)| if at == index { Some(other) } else { letter });
            letters[index] != Some(other) && self.accepts_letters(changed)
        })
    }

    /// Takes the token of each character, or None for one outside the alphabet.
    fn accepts_letters(&self, letters: impl Iterator<Item = Option<Token>>) -> bool {
        let mut state = 0;
        let mut length = 0;
        for letter in letters {
            let Some(next) = letter.and_then(|token| self.pattern.step(state, token)) else { return false };
            state = next;
            length += 1;
        }
        self.can_end(state, length)
    }
}

fn successors(pattern: &Pattern, state: u32, widths: &[u8]) -> Vec<Successor> {
    let follow = |token: usize| Some((pattern.step(state, token as Token)?, widths[token]));
    let mut moves: Vec<_> = (1..widths.len()).filter_map(follow).collect();
    moves.sort_unstable();
    let group = |same: &[(u32, u8)]| {
        let (state, width) = same[0];
        Successor { state: state as usize, width: width.into(), tokens: same.len() as f64 }
    };
    moves.chunk_by(PartialEq::eq).map(group).collect()
}
