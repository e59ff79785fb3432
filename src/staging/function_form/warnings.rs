//! What works here, but not on the judge that takes the function form.

use std::collections::HashSet;

use super::calls::variables_among;
use super::top_level::{Function, TopLevel, assignment_to_exports};
use crate::check::Warning;
use crate::syntax::{Node, Tree, line_at};
use crate::text::elide;

pub fn sample_calls() -> Warning {
    let message = "The file calls its own function. Those calls were skipped here, but a judge \
                   takes the bare function: remove them before you submit.";
    Warning::new("sample-calls", message)
}

/// For another function beside `entry`, or a variable or class outside it that it uses.
pub fn code_outside(tree: &Tree, top: &TopLevel, entry: &Function) -> Option<Warning> {
    let helpers = top.functions.iter().filter(|function| function.node != entry.node);
    let helpers = helpers.map(|function| (function.node.range().start, &*function.name));

    let used = taken_from_outside(entry);
    let variables = top.variables.iter().map(|name| (name.range().start, name.text()));
    let variables = variables.filter(|(_, name)| used.contains(name));

    let (at, name) = helpers.chain(variables).min()?;
    let message = format!(
        "`{name}` on line {} is outside the function that gets the input. SoftUni's judge pastes \
         the file in as one expression, so move it inside before you submit.",
        line_at(tree.text(), at),
    );
    Some(Warning::new("code-outside-function", message))
}

/// For anything else that the judge cannot take around `entry`, such as `const solve =` or an
/// export. The statements that go with sample calls have their own warning.
pub fn no_expression(tree: &Tree, entry: &Function, has_sample_calls: bool) -> Option<Warning> {
    let is_in_the_way = |statement: &Node| {
        let mut parts = statement.named_children();
        // The judge has no `module`.
        if statement.kind() == "export_statement"
            || parts.any(|it| assignment_to_exports(it).is_some())
        {
            true
        } else if statement.contains(entry.node) {
            statement.is_any(&["lexical_declaration", "variable_declaration"])
        } else {
            !has_sample_calls && !statement.is_any(&["empty_statement", "ERROR"])
        }
    };
    let statement = tree.root().named_children().find(is_in_the_way)?;
    let start = statement.text().split(['=', '(', '{', ';', '\n']).next()?.trim();
    let message = format!(
        "`{}` on line {} does not work on SoftUni's judge, which pastes the file in as one \
         expression. Before you submit, leave only the function, as in \
         `function solve(input) {{ … }}`.",
        elide(if start.is_empty() { statement.tokens().next()?.text() } else { start }, 30),
        line_at(tree.text(), statement.range().start),
    );
    Some(Warning::new("code-outside-function", message))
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

pub fn process_exit(tree: &Tree, tokens: &[Node]) -> Option<Warning> {
    const CALL: [&str; 4] = ["process", ".", "exit", "("];
    let is_call = |tokens: &&[Node]| tokens.iter().map(|token| token.text()).eq(CALL);
    let call = tokens.windows(CALL.len()).find(is_call)?;
    let message = format!(
        "`process.exit` on line {} ends the program here, but on SoftUni's judge it does nothing \
         and the function goes on. Use `return`.",
        line_at(tree.text(), call[0].range().start),
    );
    Some(Warning::new("process-exit", message))
}
