//! A source as the search reads it: its statements, insertion points, variables and literals.

pub mod blocks;
pub mod literal;
pub mod nodes;
pub mod value_type;
pub mod variables;

use blocks::{Block, InsertionPoint};
use itertools::Itertools;
use value_type::ValueType;
use variables::Variables;

use crate::language::spec::{Idioms, Operators, Semantics, Spec, Switch, Syntax, Typing};
use crate::language::syntax::{Node, Tree};
use crate::text::line_start;

/// A larger or deeper program is not a beginner's, and would take too long to read.
const MOST_NODES: usize = 12_000;
const DEEPEST: usize = 150;

pub struct Code<'t> {
    pub text: &'t str,
    pub root: Node<'t>,
    pub syntax: &'static Syntax,
    pub operators: &'static Operators,
    pub semantics: &'static Semantics,
    pub idioms: &'static Idioms,
    pub switch: &'static Switch,
    pub variables: Variables<'t>,
    pub blocks: Vec<Block<'t>>,
    pub insertion_points: Vec<InsertionPoint<'t>>,
    /// The statements that are not declarations, in the order of the text.
    pub actions: Vec<Node<'t>>,
}

impl<'t> Code<'t> {
    /// `None` if it is too large to search.
    pub fn read(tree: &'t Tree, spec: &'static Spec) -> Option<Self> {
        let (root, text) = (tree.root(), tree.text());
        let is_too_large = root.descendants().nth(MOST_NODES).is_some();
        if tree.is_unread() || is_too_large || tree.is_deeper_than(DEEPEST) {
            return None;
        }
        let blocks = blocks::blocks(root, spec);
        let in_blocks = blocks.iter().flat_map(|block| block.statements.iter().copied());
        let bare =
            root.descendants().flat_map(blocks::bodies).filter(|it| !it.is_any(&nodes::BLOCKS));
        let actions = in_blocks.chain(bare).filter(|&node| blocks::is_action(node, text, spec));
        let actions = actions.sorted_by_key(|node| node.start()).collect();
        let insertion_points = blocks::insertion_points(&blocks, text, spec);
        let Spec { syntax, semantics, idioms, switch, .. } = spec;
        Some(Self {
            text,
            root,
            syntax,
            operators: &syntax.operators,
            semantics,
            idioms,
            switch,
            variables: Variables::of(root, semantics),
            blocks,
            insertion_points,
            actions,
        })
    }

    /// Whether a compiler checks types.
    pub fn is_typed(&self) -> bool {
        self.semantics.typing != Typing::Dynamic
    }

    pub fn is_number(&self, node: Node) -> bool {
        self.variables.type_of(node) == ValueType::Number
    }

    /// Whether a value of type `actual` is worth trying as `wanted`. An unknown type is tried only
    /// without a compiler, since each rejection costs a build.
    pub fn accepts(&self, actual: ValueType, wanted: ValueType) -> bool {
        actual == wanted || actual == ValueType::Unknown && !self.is_typed()
    }

    /// The calls of a function or a method, in the order of the text.
    pub fn calls_of(&self, name: &str) -> impl Iterator<Item = Node<'t>> {
        self.root.descendants().filter(move |&node| nodes::is_call_of(node, &[name]))
    }

    /// The spaces at the start of the line that has `offset`.
    pub fn indentation(&self, offset: usize) -> &'t str {
        let line = &self.text[line_start(self.text, offset)..];
        &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
    }

    pub fn starts_line(&self, node: Node) -> bool {
        self.text[..node.start()].trim_end_matches([' ', '\t']).ends_with('\n')
    }

    /// The names that stand for values in `node`.
    pub fn uses(&self, node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
        node.descendants().filter(|&part| variables::is_use(part))
    }

    /// The places in `node` that use the variable `name`.
    pub fn uses_of(&self, name: &str, node: Node<'t>) -> impl Iterator<Item = Node<'t>> {
        self.uses(node).filter(move |it| it.text() == name)
    }

    /// The string literals, in the order of the text.
    pub fn strings(&self) -> impl Iterator<Item = Node<'t>> {
        // A keyword `string` would have the same kind as a literal.
        self.root.of_kind(&nodes::STRINGS).filter(|node| node.is_named())
    }

    /// Whether a print shows more than fixed text.
    pub fn shows_a_value(&self, print: Node<'t>) -> bool {
        let is_inner_call = |it: Node| it.is_any(&nodes::CALLS) && it.start() > print.start();
        self.uses(print).any(|name| self.variables.include(name.text()))
            || print.descendants().any(is_inner_call)
    }

    pub fn is_print(&self, statement: Node) -> bool {
        self.idioms.printers.iter().any(|start| statement.text().starts_with(start))
    }
}
