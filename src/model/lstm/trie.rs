//! Some names as a tree of their beginnings. The network visits each node once, so shared beginnings and padding cost
//! nothing.

use std::ops::Range;

use crate::model::{END, Token};

#[derive(Clone, Copy)]
pub struct Node {
    pub token: Token,
    /// An index into [`Trie::parents`].
    pub parent: usize,
}

/// The nodes of one depth, and their parents.
#[derive(Clone)]
pub struct Level {
    pub nodes: Range<usize>,
    pub parents: Range<usize>,
}

/// A token of a name, and the node that should predict it.
#[derive(Clone, Copy)]
pub struct Target {
    pub node: usize,
    pub token: Token,
}

/// An unfinished name, and the node that it has reached.
struct Cursor {
    name: usize,
    node: usize,
}

#[derive(Default)]
pub struct Trie {
    /// By depth. Node 0 stands for the zero state before the start.
    pub nodes: Vec<Node>,
    /// The nodes that have children.
    pub parents: Vec<usize>,
    pub levels: Vec<Level>,
    /// One for each token of each name.
    pub targets: Vec<Target>,
    cursors: Vec<Cursor>,
}

impl Trie {
    /// Rebuilds the tree for `names`, which are sorted and end with [`END`].
    pub fn build(&mut self, names: &[&[Token]]) {
        self.nodes.clear();
        self.parents.clear();
        self.levels.clear();
        self.targets.clear();
        self.nodes.push(Node { token: END, parent: 0 });
        self.cursors.extend((0..names.len()).map(|name| Cursor { name, node: 0 }));
        while !self.cursors.is_empty() {
            self.add_level(names);
        }
    }

    /// Moves each unfinished name on by one token, and drops those that end.
    fn add_level(&mut self, names: &[&[Token]]) {
        let depth = self.levels.len();
        let first_node = self.nodes.len();
        let first_parent = self.parents.len();
        let mut last_branch = None;
        self.cursors.retain_mut(|cursor| {
            let name = names[cursor.name];
            let input = if depth == 0 { END } else { name[depth - 1] };
            // The names are sorted, so those that share a node come one after the other.
            let branch = Some((cursor.node, input));
            if branch != last_branch {
                last_branch = branch;
                if self.parents.last() != Some(&cursor.node) {
                    self.parents.push(cursor.node);
                }
                self.nodes.push(Node { token: input, parent: self.parents.len() - 1 });
            }
            cursor.node = self.nodes.len() - 1;
            self.targets.push(Target { node: cursor.node, token: name[depth] });
            name[depth] != END
        });
        self.levels.push(Level { nodes: first_node..self.nodes.len(), parents: first_parent..self.parents.len() });
    }
}
