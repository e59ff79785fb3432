//! A source's syntax tree as plain data, so that any parser can supply it.
//!
//! Kinds and fields have the names that tree-sitter's grammars give them. Comments are left out.

use std::iter;
use std::ops::Range;

use compact_str::CompactString;

/// The kind of the root above the trees of several files.
const FILES: &str = "files";

pub struct Tree {
    text: String,
    /// Each comes before its descendants, and those before its next sibling.
    nodes: Vec<NodeData>,
    /// For each node, the index after its last descendant.
    ends: Vec<usize>,
}

/// One node, as a parser reports it.
pub struct NodeData {
    pub kind: CompactString,
    /// What it is to its parent, such as `condition`. Most nodes have no such name.
    pub field: CompactString,
    /// False for a keyword or punctuation, whose kind is its text.
    pub is_named: bool,
    pub range: Range<usize>,
    /// The parent's index.
    pub parent: Option<usize>,
}

impl NodeData {
    fn root(kind: &str, text: &str) -> Self {
        let range = 0..text.len();
        Self { kind: kind.into(), field: "".into(), is_named: true, range, parent: None }
    }
}

impl Tree {
    /// `nodes` start with the root, and are in the order of the text.
    pub fn new(text: String, nodes: Vec<NodeData>) -> Self {
        let mut ends: Vec<usize> = (1..=nodes.len()).collect();
        for (index, node) in nodes.iter().enumerate().rev() {
            if let Some(parent) = node.parent {
                ends[parent] = ends[parent].max(ends[index]);
            }
        }
        Self { text, nodes, ends }
    }

    /// For a text that the parser gave up on.
    pub fn unread(text: &str) -> Self {
        Self::new(text.to_owned(), vec![NodeData::root("ERROR", text)])
    }

    /// One tree for several files, whose texts stand in a row with `separator` between them.
    pub fn joined(mut trees: Vec<Self>, separator: &str) -> Self {
        if trees.len() == 1 {
            return trees.remove(0);
        }
        let text = trees.iter().map(Self::text).collect::<Vec<_>>().join(separator);
        let mut nodes = vec![NodeData::root(FILES, &text)];
        let mut offset = 0;
        for tree in trees {
            let first = nodes.len();
            nodes.extend(tree.nodes.into_iter().map(|node| NodeData {
                range: offset + node.range.start..offset + node.range.end,
                parent: Some(node.parent.map_or(0, |parent| first + parent)),
                ..node
            }));
            offset += tree.text.len() + separator.len();
        }
        Self::new(text, nodes)
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, index: 0 }
    }

    pub fn is_deeper_than(&self, depth: usize) -> bool {
        self.root().descendants().any(|node| node.ancestors().nth(depth).is_some())
    }

    /// Whether the parser gave up, so that the tree says nothing about the text.
    pub fn is_unread(&self) -> bool {
        self.nodes.len() == 1 && self.root().kind() == "ERROR"
    }
}

#[derive(Clone, Copy)]
pub struct Node<'t> {
    tree: &'t Tree,
    index: usize,
}

impl PartialEq for Node<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index
    }
}

impl<'t> Node<'t> {
    fn data(self) -> &'t NodeData {
        &self.tree.nodes[self.index]
    }

    fn at(self, index: usize) -> Self {
        Self { tree: self.tree, index }
    }

    /// `ERROR` for text that the parser could not place.
    pub fn kind(self) -> &'t str {
        &self.data().kind
    }

    pub fn is_any(self, kinds: &[&str]) -> bool {
        kinds.contains(&self.kind())
    }

    pub fn is_named(self) -> bool {
        self.data().is_named
    }

    /// What it is to its parent, or else empty.
    pub fn field_name(self) -> &'t str {
        &self.data().field
    }

    pub fn range(self) -> Range<usize> {
        self.data().range.clone()
    }

    pub fn start(self) -> usize {
        self.data().range.start
    }

    pub fn end(self) -> usize {
        self.data().range.end
    }

    pub fn text(self) -> &'t str {
        &self.tree.text[self.range()]
    }

    pub fn parent(self) -> Option<Self> {
        self.data().parent.map(|index| self.at(index))
    }

    /// Whether its parent has one of `kinds`.
    pub fn is_child_of(self, kinds: &[&str]) -> bool {
        self.parent().is_some_and(|parent| parent.is_any(kinds))
    }

    /// Whether it is the whole of one file.
    pub fn is_file(self) -> bool {
        self.kind() != FILES && self.parent().is_none_or(|parent| parent.kind() == FILES)
    }

    /// For a root: what stands at the top level of each file.
    pub fn top_level(self) -> impl Iterator<Item = Self> {
        self.outline(Self::is_file).filter(|node| node.is_file()).flat_map(Self::children)
    }

    /// Its parent first.
    pub fn ancestors(self) -> impl Iterator<Item = Self> {
        iter::successors(self.parent(), |node| node.parent())
    }

    pub fn children(self) -> impl Iterator<Item = Self> {
        let ends = &self.tree.ends;
        let within = move |index: usize| (index < ends[self.index]).then(|| self.at(index));
        iter::successors(within(self.index + 1), move |child| within(ends[child.index]))
    }

    pub fn named_children(self) -> impl Iterator<Item = Self> {
        self.children().filter(|child| child.is_named())
    }

    pub fn has_child(self, text: &str) -> bool {
        self.children().any(|child| child.text() == text)
    }

    /// Its first child in that field.
    pub fn field(self, name: &str) -> Option<Self> {
        self.children().find(|child| child.field_name() == name)
    }

    /// Itself and all below it, in the order of the text.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        (self.index..self.tree.ends[self.index]).map(move |index| self.at(index))
    }

    /// Those of its [`Self::descendants`] that have one of `kinds`.
    pub fn of_kind(self, kinds: &[&str]) -> impl Iterator<Item = Self> {
        self.descendants().filter(|node| node.is_any(kinds))
    }

    /// Its [`Self::descendants`], without what is below a node that `is_closed`.
    pub fn outline(self, is_closed: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        let ends = &self.tree.ends;
        iter::successors(Some(self), move |&node| {
            let next = if is_closed(node) { ends[node.index] } else { node.index + 1 };
            (next < ends[self.index]).then(|| self.at(next))
        })
    }

    /// Its names, keywords, punctuation and parts of literals, even where the grammar cannot make
    /// sense of them. Tokens that the parser made up to recover from an error are left out.
    pub fn tokens(self) -> impl Iterator<Item = Self> {
        self.descendants()
            .filter(|node| node.children().next().is_none() && !node.text().is_empty())
    }

    /// The start of the first run of [`Self::tokens`] that has these `texts`.
    pub fn find_tokens(self, texts: &[&str]) -> Option<Self> {
        let tokens: Vec<Self> = self.tokens().collect();
        let is_match = |run: &&[Self]| run.iter().zip(texts).all(|(it, text)| it.text() == *text);
        tokens.windows(texts.len()).find(is_match).map(|run| run[0])
    }

    /// Whether it is a name of any kind: of a variable, a type or a member.
    pub fn is_name(self) -> bool {
        self.kind().contains("identifier") && self.children().all(|child| !child.is_named())
    }

    /// Whether it is a string literal, or a part of one.
    pub fn is_string(self) -> bool {
        self.kind().contains("string")
    }

    /// Whether `other` is among its [`Self::descendants`].
    pub fn contains(self, other: Self) -> bool {
        (self.index..self.tree.ends[self.index]).contains(&other.index)
    }
}

/// The number of the line that has the byte at `offset`, counted from 1.
pub fn line_at(text: &str, offset: usize) -> usize {
    text[..offset].matches('\n').count() + 1
}

/// `text` with each range replaced. Of changes that overlap, the one that starts first is made.
pub fn edited(text: &str, mut changes: Vec<(Range<usize>, String)>) -> String {
    changes.sort_by_key(|(range, _)| (range.start, range.end));
    let (mut result, mut done) = (String::new(), 0);
    for (range, replacement) in changes {
        if range.start >= done {
            result.extend([&text[done..range.start], &replacement]);
            done = range.end;
        }
    }
    result + &text[done..]
}
