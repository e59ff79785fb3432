//! Python's part in an exercise of calls.

use std::collections::HashSet;

use crate::language::spec::{CallSupport, Changes, LastFile, Statement};
use crate::language::syntax::Node;

pub const CALLS: CallSupport = CallSupport {
    statement,
    // The last stands for the block under `if __name__ == "__main__"`.
    input_names: "input stdin argv __main__",
    printing_names: "print pprint stdout",
    trial_names: "exit quit open unittest pytest doctest",
    nothing: ["(", ")"],
    runner,
};

const DEFINITIONS: &[&str] = &["function_definition", "class_definition"];
const FUNCTIONS: &[&str] = &["function_definition", "lambda"];
const IMPORTS: &[&str] = &["import_statement", "import_from_statement", "future_import_statement"];

fn statement(node: Node<'_>) -> Statement<'_> {
    let outside = || node.outline(|it| it.is_any(DEFINITIONS) || it.kind() == "lambda");
    let definitions = outside().filter(|it| it.is_any(DEFINITIONS));
    let defined: Vec<Node> = definitions.filter_map(|it| it.field("name")).collect();
    let is_main_block = node.field("condition").is_some_and(|it| it.text().contains("__name__"));
    let is_definition = node.is_any(IMPORTS) || is_named_lambda(node) || !defined.is_empty();
    let locals: Vec<_> = node.of_kind(FUNCTIONS).map(|it| (it, locals(it))).collect();
    let is_local = |name: Node| {
        locals.iter().any(|(scope, own)| scope.contains(name) && own.contains(name.text()))
    };
    let names = node.of_kind(&["identifier"]).filter(|&it| is_variable(it) && !is_local(it));
    Statement {
        is_definition: is_definition && !is_main_block,
        binds: defined.into_iter().chain(outside().flat_map(targets)).map(Node::text).collect(),
        uses: names.map(Node::text).chain(is_main_block.then_some("__main__")).collect(),
    }
}

/// As in `double = lambda x: 2 * x`.
fn is_named_lambda(statement: Node) -> bool {
    let value = statement.children().next().and_then(|it| it.field("right"));
    value.is_some_and(|it| it.kind() == "lambda")
}

/// The variables that an assignment, a `for` or `setattr` changes.
fn targets(node: Node<'_>) -> Vec<Node<'_>> {
    if node.field("function").is_some_and(|it| it.text() == "setattr") {
        let owner = node.field("arguments").and_then(|it| it.of_kind(&["identifier"]).next());
        return Vec::from_iter(owner);
    }
    let kinds = ["assignment", "augmented_assignment", "for_statement", "for_in_clause"];
    let Some(left) = node.field("left").filter(|_| node.is_any(&kinds)) else { return Vec::new() };
    let is_detail = |it: Node| matches!(it.field_name(), "attribute" | "subscript");
    left.outline(is_detail).filter(|&it| it.kind() == "identifier" && !is_detail(it)).collect()
}

/// A function's parameters and its own variables.
fn locals(function: Node<'_>) -> HashSet<&str> {
    let parameters = function.field("parameters").into_iter().flat_map(Node::named_children);
    let parameters = parameters.filter_map(|it| it.of_kind(&["identifier"]).next());
    let is_whole = |it: &Node| !it.is_child_of(&["attribute", "subscript", "argument_list"]);
    let assigned = function.descendants().flat_map(targets).filter(is_whole);
    let globals = function.of_kind(&["global_statement"]).flat_map(Node::children);
    &parameters.chain(assigned).map(Node::text).collect::<HashSet<_>>()
        - &globals.map(Node::text).collect()
}

/// A member's name is no variable, but `sys.stdin` counts as a use of `stdin`.
fn is_variable(name: Node) -> bool {
    match name.field_name() {
        "name" => false,
        "attribute" => name.parent().is_some_and(|it| it.text().starts_with("sys.")),
        _ => true,
    }
}

/// The function gets globals of its own, since a student may have a variable named `list` or `repr`.
fn runner(file: &LastFile) -> Changes {
    let (end, label) = (file.tree.text().len(), serde_json::Value::from(file.label));
    let start = format!(
        "tw_calls.__class__(tw_calls.__code__, {{'__builtins__': __builtins__}})\
         (tw_calls.__globals__, {label})"
    );
    vec![(end..end, format!("\n\n{}\n{start}\n", include_str!("calls.py")))]
}
