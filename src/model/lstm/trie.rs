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

#[derive(Default)]
pub struct Trie {
    /// By depth. Node 0 stands for the zero state before the start.
    pub nodes: Vec<Node>,
    /// The nodes that have children.
    pub parents: Vec<usize>,
    pub levels: Vec<Level>,
    /// Each token of each name, with the node that should predict it.
    pub targets: Vec<(usize, Token)>,
    /// The unfinished names, each with the node that it has reached.
    live: Vec<(usize, usize)>,
}

impl Trie {
    /// Rebuilds the tree for `names`, which are sorted and end with [`END`].
    pub fn build(&mut self, names: &[&[Token]]) {
        self.nodes.clear();
        self.parents.clear();
        self.levels.clear();
        self.targets.clear();
        self.nodes.push(Node { token: END, parent: 0 });
        self.live.extend((0..names.len()).map(|name| (name, 0)));
        while !self.live.is_empty() {
            let (depth, first_node, first_parent) = (self.levels.len(), self.nodes.len(), self.parents.len());
            let mut last = None;
            self.live.retain_mut(|(name, node)| {
                let token = depth.checked_sub(1).map_or(END, |position| names[*name][position]);
                if last.replace((*node, token)) != Some((*node, token)) {
                    if self.parents.last() != Some(node) {
                        self.parents.push(*node);
                    }
                    self.nodes.push(Node { token, parent: self.parents.len() - 1 });
                }
                *node = self.nodes.len() - 1;
                self.targets.push((*node, names[*name][depth]));
                names[*name][depth] != END
            });
            self.levels.push(Level { nodes: first_node..self.nodes.len(), parents: first_parent..self.parents.len() });
        }
    }
}
