//! Which of a file's functions call which. Any mention of a function counts as a call.

use std::collections::HashSet;

use super::top_level::{Function, assignment_to_exports};
use crate::language::syntax::Node;

/// Each function goes by its index.
pub struct Calls {
    /// For each function, which of them all it calls.
    direct: Vec<Vec<bool>>,
    /// The same in any number of steps, itself included.
    reach: Vec<Vec<bool>>,
    /// Which of them the code outside all functions calls.
    from_outside: Vec<bool>,
}

impl Calls {
    pub fn among(functions: &[Function], root: Node) -> Self {
        let mentioned = |names: HashSet<&str>| -> Vec<bool> {
            functions.iter().map(|function| names.contains(&*function.name)).collect()
        };
        let callees = |caller: &Function| mentioned(variables_among(caller.node.tokens()));
        let direct: Vec<_> = functions.iter().map(callees).collect();

        let ranges: HashSet<_> = functions.iter().map(|function| function.node.range()).collect();
        let outside = root.outline(|node| ranges.contains(&node.range()) || only_exports(node));
        let from_outside = mentioned(variables_among(outside));
        Self { reach: reach(direct.clone()), direct, from_outside }
    }

    pub fn reaches(&self, caller: usize, callee: usize) -> bool {
        self.reach[caller][callee]
    }

    /// Whether any code calls it but its own and that of its helpers.
    pub fn is_called(&self, callee: usize) -> bool {
        let mut others = (0..self.direct.len()).filter(|&other| !self.reaches(callee, other));
        self.from_outside[callee] || others.any(|other| self.direct[other][callee])
    }
}

/// The names among `nodes`, without those of properties.
pub fn variables_among<'t>(nodes: impl Iterator<Item = Node<'t>>) -> HashSet<&'t str> {
    let variables = nodes.filter(|node| node.is_name() && node.kind() != "property_identifier");
    variables.map(Node::text).collect()
}

/// Whether it names functions only to export them.
fn only_exports(node: Node) -> bool {
    let value = match node.kind() {
        "export_clause" => return true,
        "export_statement" => node.field("value"),
        _ => assignment_to_exports(node).map(|(_, value)| value),
    };
    value.is_some_and(|value| value.is_any(&["identifier", "object"]))
}

fn reach(mut calls: Vec<Vec<bool>>) -> Vec<Vec<bool>> {
    for between in 0..calls.len() {
        calls[between][between] = true;
        let further = calls[between].clone();
        for row in calls.iter_mut().filter(|row| row[between]) {
            row.iter_mut().zip(&further).for_each(|(reaches, also)| *reaches |= also);
        }
    }
    calls
}
