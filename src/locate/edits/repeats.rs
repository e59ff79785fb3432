//! The same edit in several places. Whoever has one wrong idea writes it down more than once.

use std::collections::{BTreeMap, HashMap};

use crate::locate::code::{Code, nodes};
use crate::locate::edit::{Edit, Kind};
use crate::syntax::Node;

/// What the places have in common, besides the edit.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Bond<'t> {
    /// By where it starts.
    Statement(usize),
    /// Statements of one block that start with the same words.
    Twins(usize, &'t str),
    /// The same expression, of more than a name, anywhere in a block.
    Block(usize),
    LeftOperand(&'t str),
    RightOperand(&'t str),
    Program,
}

/// Adds to `edits` the repeats of those that are there.
pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    let by_start: HashMap<usize, Node> =
        code.root.tokens().map(|it| (it.range().start, it)).collect();
    let mut groups: BTreeMap<_, Vec<&Edit>> = BTreeMap::new();
    for edit in edits.iter().filter(|edit| edit.oddness <= 5) {
        let [change] = &edit.changes[..] else { continue };
        let (old, new) = (&code.text[change.range.clone()], change.text.as_str());
        // Whether the ends of a range belong to it is one idea, at either end.
        let at_both_ends = match (old, new) {
            ("<", "<=") | (">", ">=") => Some(("<>", "=")),
            ("<=", "<") | (">=", ">") => Some(("=", "<>")),
            _ => None,
        };
        let token = by_start.get(&change.range.start).copied();
        for idea in [(old, new)].into_iter().chain(at_both_ends) {
            for bond in bonds(code, edit, token) {
                groups.entry((edit.kind, idea, bond)).or_default().push(edit);
            }
        }
    }
    let mut repeats = Vec::new();
    for ((kind, _, bond), group) in groups.into_iter().filter(|(_, group)| group.len() > 1) {
        let oddness = group[0].oddness + u8::from(bond == Bond::Program);
        repeats.push(Edit::joined(kind, oddness, &group));
    }
    edits.extend(repeats);
}

fn bonds<'t>(code: &Code<'t>, edit: &Edit, token: Option<Node<'t>>) -> Vec<Bond<'t>> {
    let mut bonds = Vec::new();
    let is_name = matches!(edit.kind, Kind::Name | Kind::Value);
    let is_common = edit.oddness <= 2 || matches!(edit.kind, Kind::Format | Kind::Call);
    if !is_name && is_common {
        bonds.push(Bond::Program);
    }
    let is_statement = |node: &Node| {
        code.actions.contains(node)
            || node.is_any(nodes::DECLARATIONS)
            || node.kind() == "elif_clause"
    };
    let Some(token) = token else { return bonds };
    if let Some(statement) = token.ancestors().find(is_statement) {
        bonds.push(Bond::Statement(statement.range().start));
        let start = statement.text().split(['(', '[']).next().unwrap_or_default();
        let block = statement.parent().map(|block| block.range().start);
        bonds.extend(block.map(|block| Bond::Twins(block, start)));
        let is_expression = edit.changes[0].range.end > token.range().end;
        bonds.extend(block.filter(|_| is_expression && is_name).map(Bond::Block));
    }
    let operations = token.parent().map(nodes::operations).unwrap_or_default();
    if let Some(operation) =
        operations.iter().find(|it| it.sign == token && edit.kind == Kind::Comparison)
    {
        bonds.push(Bond::LeftOperand(operation.left.text()));
        bonds.push(Bond::RightOperand(operation.right.text()));
    }
    bonds
}
