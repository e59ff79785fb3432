//! JavaScript's part in an exercise of calls.

use std::collections::HashSet;

use itertools::Itertools;

use super::script::is_module;
use crate::language::spec::{CallSupport, Changes, LastFile, Statement};
use crate::language::syntax::{Node, Tree};

pub const CALLS: CallSupport = CallSupport {
    statement,
    input_names: "stdin argv prompt readFileSync createInterface require.main",
    printing_names: "console stdout",
    trial_names: "exit describe test",
    nothing: [";", ""],
    runner,
};

const FUNCTIONS: &[&str] = &[
    "arrow_function",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
];
const CLASSES: &[&str] = &["class", "class_declaration"];
const NAMES: &[&str] =
    &["identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"];

fn statement(node: Node<'_>) -> Statement<'_> {
    let is_closed = |it: Node| it.is_any(FUNCTIONS) || it.is_any(CLASSES);
    let outside = || node.outline(is_closed);
    let runs_code = outside().any(|it| it.is_any(&["call_expression", "new_expression"]));
    let locals: Vec<_> = node.of_kind(FUNCTIONS).map(|it| (it, locals(it))).collect();
    let is_local = |name: Node| {
        locals.iter().any(|(scope, own)| scope.contains(name) && own.contains(name.text()))
    };
    let variables = node.of_kind(NAMES).filter(|&it| !is_local(it) && !is_assertion(it));
    let members = node.of_kind(&["member_expression"]).filter_map(library_member);
    Statement {
        is_definition: node.is_any(&["export_statement", "import_statement"])
            || !runs_code && (outside().any(is_closed) || node.text().contains("exports")),
        binds: outside().flat_map(targets).map(Node::text).collect(),
        uses: variables.map(Node::text).chain(members).collect(),
    }
}

/// Whether it starts `console.assert`, by which a reference refuses a test.
fn is_assertion(name: Node) -> bool {
    name.parent().is_some_and(|it| it.text() == "console.assert")
}

/// Such as `stdin` for `process.stdin`.
fn library_member(member: Node<'_>) -> Option<&str> {
    let property = member.field("property")?.text();
    match member.field("object")?.text() {
        "require" => Some(member.text()),
        "process" => Some(property),
        _ => ["readFileSync", "createInterface"].contains(&property).then_some(property),
    }
}

/// The variables that a declaration or an assignment sets.
fn targets(node: Node<'_>) -> Vec<Node<'_>> {
    let target = match node.kind() {
        "assignment_expression" | "augmented_assignment_expression" => node.field("left"),
        kind if kind.ends_with("_declaration") || kind == "variable_declarator" => {
            node.field("name")
        }
        "call_expression" if is_extension(node) => {
            node.field("arguments").and_then(|it| it.named_children().next())
        }
        _ => None,
    };
    let is_index = |it: Node| it.field_name() == "index";
    let parts = target.into_iter().flat_map(|it| it.outline(is_index));
    parts.filter(|&it| it.is_any(NAMES) && !is_index(it)).collect()
}

/// As in `Object.assign(Card.prototype, methods)`.
fn is_extension(call: Node) -> bool {
    ["Object.assign(", "Object.defineProp"].iter().any(|start| call.text().starts_with(start))
}

/// A function's parameters and its own variables.
fn locals(function: Node<'_>) -> HashSet<&str> {
    let parameters = function.field("parameters").or(function.field("parameter"));
    let declared = function.of_kind(&["variable_declarator"]).flat_map(targets);
    let parameters = parameters.into_iter().flat_map(|it| it.of_kind(NAMES));
    parameters.chain(declared).map(Node::text).collect()
}

fn runner(file: &LastFile) -> Changes {
    let LastFile { tree, name, label, names } = file;
    let exports = tree.root().children().filter(|it| it.kind() == "export_statement");
    let mut changes: Changes = exports.map(|it| without_export(tree, it)).collect();
    let has_imports = tree.root().children().any(|it| it.kind() == "import_statement");
    let setup = match has_imports || is_module(name, &Tree::unread("")) {
        true => "import tw_fs from 'node:fs'; const tw_exports = {};",
        false => "const tw_fs = require('node:fs'), tw_exports = module.exports;",
    };
    // A name has no value if its declaration was a part of a trial.
    let names = names.iter().map(|name| format!("{name}: () => {name}")).join(", ");
    let (end, lines) = (tree.text().len(), tree.text().lines().count());
    let input = "tw_fs.readFileSync(0, 'utf8')";
    let (code, label) = (include_str!("calls.cjs"), serde_json::Value::from(*label));
    let start = format!("__runCalls({input}, {{ {names} }}, tw_exports, {lines}, {label});");
    changes.push((end..end, format!("\n;{setup}\n{code}{start}\n")));
    changes
}

/// The page runs no module that exports, and a test finds its names without that.
fn without_export(tree: &Tree, export: Node) -> (std::ops::Range<usize>, String) {
    let kept = export.field("declaration").or(export.field("value"));
    let range = export.start()..kept.map_or(export.end(), Node::start);
    let line_ends: String = tree.text()[range.clone()].matches('\n').collect();
    let lead = if export.field("value").is_some() { ";void " } else { ";" };
    (range, format!("{lead}{line_ends}"))
}
