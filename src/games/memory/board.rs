//! A list that finds, inserts and removes by index in logarithmic time: a tree of short chunks.
//!
//! `turnwise run` takes boards of up to ten million cards. With a `Vec`, the time would grow with
//! the square of that size.
//!
//! Chunks are split when they grow and dropped when they empty. They are never merged, since a
//! game only ever adds two cards a move and so cannot leave the tree deep and sparse.

use std::mem;

const CHUNK: usize = 32;

#[derive(Clone, Debug)]
pub struct Board<T> {
    len: usize,
    node: Node<T>,
}

#[derive(Clone, Debug)]
enum Node<T> {
    Leaf(Vec<T>),
    Branch(Vec<Board<T>>),
}

impl<T> Board<T> {
    fn leaf(items: Vec<T>) -> Self {
        Self { len: items.len(), node: Node::Leaf(items) }
    }

    fn branch(children: Vec<Self>) -> Self {
        Self { len: children.iter().map(Self::len).sum(), node: Node::Branch(children) }
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        match &self.node {
            Node::Leaf(items) => items.get(index),
            Node::Branch(children) => {
                let (child, index) = locate(children, index);
                children[child].get(index)
            }
        }
    }

    /// Panics unless `index < len`.
    pub fn remove(&mut self, index: usize) -> T {
        self.len -= 1;
        match &mut self.node {
            Node::Leaf(items) => items.remove(index),
            Node::Branch(children) => {
                let (child, index) = locate(children, index);
                let item = children[child].remove(index);
                if children[child].len == 0 && children.len() > 1 {
                    children.remove(child);
                }
                item
            }
        }
    }

    /// Panics unless `index <= len`.
    pub fn insert(&mut self, index: usize, item: T) {
        if let Some(right) = self.insert_and_split(index, item) {
            let left = mem::replace(self, Self::leaf(Vec::new()));
            *self = Self::branch(vec![left, right]);
        }
    }

    /// Returns this node's second half if it has grown too large.
    fn insert_and_split(&mut self, index: usize, item: T) -> Option<Self> {
        let right = match &mut self.node {
            Node::Leaf(items) => {
                items.insert(index, item);
                (items.len() >= 2 * CHUNK).then(|| Self::leaf(items.split_off(CHUNK)))
            }
            Node::Branch(children) => {
                let (child, index) = locate(children, index);
                if let Some(sibling) = children[child].insert_and_split(index, item) {
                    children.insert(child + 1, sibling);
                }
                (children.len() >= 2 * CHUNK).then(|| Self::branch(children.split_off(CHUNK)))
            }
        };
        self.len = self.len + 1 - right.as_ref().map_or(0, Self::len);
        right
    }

    pub fn iter(&self) -> Box<dyn Iterator<Item = &T> + '_> {
        match &self.node {
            Node::Leaf(items) => Box::new(items.iter()),
            Node::Branch(children) => Box::new(children.iter().flat_map(Self::iter)),
        }
    }
}

/// The child that holds `index`, and the index within it. The last child takes what is past the end.
fn locate<T>(children: &[Board<T>], mut index: usize) -> (usize, usize) {
    let mut child = 0;
    while child + 1 < children.len() && index >= children[child].len {
        index -= children[child].len;
        child += 1;
    }
    (child, index)
}

impl<T> FromIterator<T> for Board<T> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut level: Vec<Self> = chunks(items).map(Self::leaf).collect();
        while level.len() > 1 {
            level = chunks(level).map(Self::branch).collect();
        }
        level.pop().unwrap_or_else(|| Self::leaf(Vec::new()))
    }
}

fn chunks<T>(items: impl IntoIterator<Item = T>) -> impl Iterator<Item = Vec<T>> {
    let mut items = items.into_iter().fuse();
    std::iter::from_fn(move || {
        Some(items.by_ref().take(CHUNK).collect::<Vec<T>>()).filter(|chunk| !chunk.is_empty())
    })
}

#[cfg(test)]
mod tests {
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn agrees_with_a_plain_list_while_it_grows_deep_and_empties() {
        let mut rng = rand_pcg::Pcg64::seed_from_u64(1);
        for start in [0, 1, CHUNK, CHUNK * CHUNK + 1] {
            let mut list: Vec<usize> = (0..start).collect();
            let mut board: Board<usize> = (0..start).collect();
            for (steps, share_of_inserts) in [(6_000, 0.9), (12_000, 0.1)] {
                for item in 0..steps {
                    let index = rng.random_range(0..=list.len());
                    assert_eq!(board.get(index), list.get(index));
                    if rng.random_bool(share_of_inserts) {
                        board.insert(index, item);
                        list.insert(index, item);
                    } else if index < list.len() {
                        assert_eq!(board.remove(index), list.remove(index));
                    }
                    assert_eq!(board.len(), list.len());
                }
                assert!(board.iter().eq(&list));
            }
        }
    }
}
