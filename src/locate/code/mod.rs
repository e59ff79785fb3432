//! A source as the search reads it: its statements, gaps, variables and literals.

pub mod blocks;
pub mod literal;
pub mod nodes;
pub mod sorts;
pub mod variables;

use blocks::{Block, Gap};
use variables::Variables;

use super::dialect::Dialect;
use crate::syntax::{Node, Tree};

/// Beyond these it is no beginner's program, and reading it would take too long.
const MOST_NODES: usize = 12_000;
const DEEPEST: usize = 150;

pub struct Code<'t> {
    pub text: &'t str,
    pub root: Node<'t>,
    pub dialect: &'static Dialect,
    pub variables: Variables<'t>,
    pub blocks: Vec<Block<'t>>,
    pub gaps: Vec<Gap<'t>>,
    /// The statements that are not declarations, in the order of the text.
    pub actions: Vec<Node<'t>>,
}

impl<'t> Code<'t> {
    /// `None` if it is too large to search.
    pub fn read(tree: &'t Tree, dialect: &'static Dialect) -> Option<Self> {
        let (root, text) = (tree.root(), tree.text());
        if tree.is_unread()
            || root.descendants().nth(MOST_NODES).is_some()
            || tree.is_deeper_than(DEEPEST)
        {
            return None;
        }
        let blocks = blocks::blocks(root, dialect);
        let in_blocks = blocks.iter().flat_map(|block| block.statements.iter().copied());
        let bare =
            root.descendants().flat_map(blocks::bodies).filter(|it| !it.is_any(nodes::BLOCKS));
        let mut actions: Vec<Node> = in_blocks.chain(bare).collect();
        actions.retain(|&node| blocks::is_action(node, text, dialect));
        actions.sort_by_key(|node| node.range().start);
        let gaps = blocks::gaps(&blocks, text, dialect);
        Some(Self {
            text,
            root,
            dialect,
            variables: Variables::of(root, dialect),
            blocks,
            gaps,
            actions,
        })
    }

    /// The spaces at the start of the line that has `offset`.
    pub fn indentation(&self, offset: usize) -> &'t str {
        let line = &self.text[self.text[..offset].rfind('\n').map_or(0, |end| end + 1)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn starts_line(&self, node: Node) -> bool {
        let before = &self.text[..node.range().start];
        before.trim_end_matches([' ', '\t']).ends_with('\n')
    }

    /// The names that stand for values in `node`.
    pub fn uses(&self, node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
        node.descendants().filter(|&part| variables::is_use(part))
    }

    /// The string literals, in the order of the text.
    pub fn strings(&self) -> impl Iterator<Item = Node<'t>> {
        // A keyword `string` would have the same kind as a literal.
        self.root.descendants().filter(|node| node.is_any(nodes::STRINGS) && node.is_named())
    }

    pub fn is_print(&self, statement: Node) -> bool {
        self.dialect.printers.iter().any(|start| statement.text().starts_with(start))
    }
}
