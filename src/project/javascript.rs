//! The files that a JavaScript program requires or imports.

use std::path::Path;

use super::lookup::{Lookup, Taken};
use super::outline::{Import, Outline, Purpose};
use super::paths::{Need, folder_of, has_extension};
use crate::staging::function_form::{has_one_entry, reads_input};
use crate::staging::node_environment::imports;
use crate::syntax::{Node, Tree};

/// What Node.js tries after a path, in this order.
const ENDINGS: [&str; 4] = ["", ".js", ".json", "/index.js"];

pub fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let imports = imports(tree).map(|(name, _)| Import::of(name));
    let can_start = root.tokens().next().is_some();
    let mut outline = Outline { can_start, imports: imports.collect(), ..Outline::default() };
    outline.is_importing = root.children().any(|node| node.kind() == "import_statement");
    outline.reads_input = reads_input(tree);
    outline.purpose = purpose(tree, outline.reads_input);
    let is_test = |node: Node| node.field("function").is_some_and(|it| it.text() == "describe");
    outline.is_for_a_tool = outline.imports_any(&["node:test", "mocha", "chai", "vitest", "@jest"])
        || root.children().flat_map(Node::children).any(is_test) && !outline.imports.is_empty();
    outline
}

fn purpose(tree: &Tree, reads_input: bool) -> Purpose {
    let root = tree.root();
    if !root.tokens().any(|token| matches!(token.text(), "export" | "exports")) {
        return Purpose::Program;
    }
    let is_for_a_judge = !reads_input && has_one_entry(tree);
    if !is_for_a_judge && root.named_children().all(only_defines) {
        Purpose::Helper
    } else if reads_input {
        Purpose::Program
    } else {
        Purpose::Either
    }
}

fn only_defines(statement: Node) -> bool {
    match statement.kind() {
        "expression_statement" => statement.named_children().all(only_defines),
        "assignment_expression" | "string" | "empty_statement" => true,
        "import_statement" | "export_statement" => true,
        kind => kind.ends_with("declaration"),
    }
}

pub fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    let needs = taken.iter().flat_map(|file| {
        let own = file.outline.imports.iter().filter(|import| import.name.starts_with('.'));
        own.filter_map(|import| resolve(lookup, folder_of(&file.path), &import.name))
    });
    lookup.first_new(needs, taken)
}

fn resolve(lookup: &Lookup, folder: &Path, name: &str) -> Option<Need> {
    let mut needs =
        ENDINGS.iter().filter_map(|ending| Need::resolve(folder, &format!("{name}{ending}")));
    needs.find(|need| {
        has_extension(&need.path, &["js", "cjs", "mjs", "json"])
            && lookup.find(&need.path).is_some()
    })
}

pub fn obstacle(taken: &[Taken]) -> Option<&'static str> {
    let is_function = !taken.iter().any(|file| file.outline.reads_input);
    (is_function && taken.len() > 1 && taken[0].outline.is_importing).then_some(
        "it reads no input, and a function is called with the input only if its file has no \
         `import`. Use `require`, or put all the code into one file",
    )
}
