//! The rows of a dex as a family tree, as far as their names go.

use super::{
    links::Link,
    sheet::{Column, Sheet},
};
use crate::model::Alphabet;

/// One for each row of the sheet.
pub struct FamilyTree {
    pub nodes: Vec<Node>,
}

#[derive(Default)]
pub struct Node {
    /// In training spelling; empty until there is one.
    pub name: String,
    pub parent: Option<usize>,
    /// The name of a real species that it evolves from, if that has no row.
    real_parent: Option<String>,
    pub children: Vec<usize>,
    /// How many stages follow it.
    pub later_stages: usize,
    /// Whether it is the first of a line that has no name yet, and so needs no relative to go by.
    is_founder: bool,
}

impl FamilyTree {
    pub fn of(sheet: &Sheet, alphabet: &Alphabet) -> Self {
        let mut nodes: Vec<_> = sheet.parents().into_iter().map(|parent| Node { parent, ..Node::default() }).collect();
        let links = sheet.links();
        for (row, _) in sheet.members() {
            if let Link::Species(species) = links[row] {
                nodes[row].real_parent = Some(crate::text::ascii(&species.name));
            }
            nodes[row].name = alphabet.spell(sheet.cell(row, Column::Name));
            if let Some(parent) = nodes[row].parent {
                nodes[parent].children.push(row);
            }
        }
        for line in sheet.lines() {
            nodes[line[0]].is_founder = line.iter().all(|&row| nodes[row].name.is_empty());
            for &row in line.iter().rev() {
                let depths = nodes[row].children.iter().map(|&child| nodes[child].later_stages + 1);
                nodes[row].later_stages = depths.max().unwrap_or(0);
            }
        }
        Self { nodes }
    }

    /// The name of `row`, if it has one yet.
    pub fn name(&self, row: usize) -> Option<&str> {
        Some(self.nodes[row].name.as_str()).filter(|name| !name.is_empty())
    }

    pub fn parent_name(&self, row: usize) -> Option<&str> {
        let node = &self.nodes[row];
        node.real_parent.as_deref().or_else(|| self.name(node.parent?))
    }

    /// Of the first child that has one.
    pub fn child_name(&self, row: usize) -> Option<&str> {
        self.nodes[row].children.iter().find_map(|&child| self.name(child))
    }

    /// Whether `row` has all that it will get to go by.
    pub fn is_ready(&self, row: usize) -> bool {
        let node = &self.nodes[row];
        let is_alone = node.parent.is_none() && node.children.is_empty();
        node.is_founder || is_alone || self.parent_name(row).is_some() || self.child_name(row).is_some()
    }
}
