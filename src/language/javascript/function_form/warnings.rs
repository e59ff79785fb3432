//! What works here, but not on the judge that takes the function form.

use std::collections::HashSet;

use super::calls::variables_among;
use super::top_level::{Function, TopLevel, assignment_to_exports};
use crate::language::Warning;
use crate::language::javascript::messages;
use crate::language::syntax::{Node, Tree, line_at};

/// For another function beside `entry`, or a variable or class outside it that it uses.
pub fn code_outside(tree: &Tree, top: &TopLevel, entry: &Function) -> Option<Warning> {
    let helpers = top.functions.iter().filter(|function| function.node != entry.node);
    let helpers = helpers.map(|function| (function.node.start(), &*function.name));

    let used = taken_from_outside(entry);
    let variables = top.variables.iter().map(|name| (name.start(), name.text()));
    let variables = variables.filter(|(_, name)| used.contains(name));

    let (at, name) = helpers.chain(variables).min()?;
    Some(messages::declaration_outside(name, line_at(tree.text(), at)))
}

/// For anything else that the judge cannot take around `entry`, such as `const solve =` or an
/// export. The statements that go with sample calls have their own warning.
pub fn no_expression(tree: &Tree, entry: &Function, has_sample_calls: bool) -> Option<Warning> {
    let is_in_the_way = |statement: &Node| {
        // The judge has no `module`.
        let exports = statement.named_children().any(|it| assignment_to_exports(it).is_some());
        if exports || statement.kind() == "export_statement" {
            true
        } else if statement.contains(entry.node) {
            statement.is_any(&["lexical_declaration", "variable_declaration"])
        } else {
            !has_sample_calls && !statement.is_any(&["empty_statement", "ERROR"])
        }
    };
    let statement = tree.root().named_children().find(is_in_the_way)?;
    let start = statement.text().split(['=', '(', '{', ';', '\n']).next()?.trim();
    let start = if start.is_empty() { statement.tokens().next()?.text() } else { start };
    Some(messages::statement_outside(start, line_at(tree.text(), statement.start())))
}

/// The names that `function` uses and does not declare.
fn taken_from_outside<'t>(function: &Function<'t>) -> HashSet<&'t str> {
    let Some(body) = function.body else { return HashSet::new() };
    let head = function.node.tokens().filter(|token| !body.contains(*token));
    let declared = body.descendants().filter_map(|node| match node.kind() {
        "variable_declarator" | "class_declaration" => node.field("name"),
        // Its kind is `const`, `let` or `var`.
        "for_in_statement" => node.field("kind").and(node.field("left")),
        _ => None,
    });
    &variables_among(body.tokens()) - &variables_among(head.chain(declared))
}

pub fn process_exit(tree: &Tree) -> Option<Warning> {
    let call = tree.root().find_tokens(&["process", ".", "exit", "("])?;
    Some(messages::process_exit(line_at(tree.text(), call.start())))
}
