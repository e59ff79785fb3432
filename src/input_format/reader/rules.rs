//! `distinct` and `sorted`, for a list that is being read in several ways at once.

use std::collections::HashSet;
use std::iter;

use crate::input_format::evaluate::Atom;

#[derive(Clone, Copy)]
pub struct Rules {
    pub is_distinct: bool,
    pub is_sorted: bool,
}

impl Rules {
    pub fn exist(self) -> bool {
        self.is_distinct || self.is_sorted
    }
}

/// A reading's last item, if it has one.
pub type Last = Option<usize>;

pub struct ItemsSoFar {
    rules: Rules,
    /// Those of all readings, each with the one before it in its own.
    items: Vec<(Atom, Last)>,
    /// The same again, so that a new item needs no search.
    seen: HashSet<Atom>,
}

impl ItemsSoFar {
    pub fn new(rules: Rules) -> Self {
        Self { rules, items: Vec::new(), seen: HashSet::new() }
    }

    pub fn add(&mut self, last: Last, atom: Atom) -> Last {
        if !self.rules.exist() {
            return None;
        }
        self.seen.insert(atom.clone());
        self.items.push((atom, last));
        Some(self.items.len() - 1)
    }

    /// Why `atom` cannot follow `last`.
    pub fn broken_rule(&self, last: Last, atom: &Atom) -> Option<&'static str> {
        let earlier = || iter::successors(last, |&at| self.items[at].1).map(|at| &self.items[at].0);
        if self.rules.is_sorted && earlier().next() > Some(atom) {
            return Some(
                "expected these in ascending order, but this one is smaller than the one before it",
            );
        }
        let is_repeated = || self.seen.contains(atom) && earlier().any(|other| other == atom);
        (self.rules.is_distinct && is_repeated())
            .then_some("expected these to be different, but this one is a repeat")
    }
}
