//! The files that a JavaScript program requires or imports.

use std::path::Path;

use super::lookup::{Lookup, Taken};
use super::outline::{Import, Outline};
use super::paths::{Need, folder_of, has_extension};
use crate::staging::function_form::reads_input;
use crate::syntax::{Node, Tree};

/// What Node.js tries after a path, in this order.
const ENDINGS: [&str; 4] = ["", ".js", ".json", "/index.js"];

pub fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let quoted = root.descendants().filter_map(imported).filter(|node| node.kind() == "string");
    let imports = quoted.map(|name| Import::of(name.text().trim_matches(['"', '\''])));
    let can_start = root.tokens().next().is_some();
    let mut outline = Outline { can_start, imports: imports.collect(), ..Outline::default() };
    outline.is_importing = root.children().any(|node| node.kind() == "import_statement");
    outline.reads_input = reads_input(tree);
    let is_test = |node: Node| node.field("function").is_some_and(|it| it.text() == "describe");
    outline.is_for_a_tool = outline.imports_any(&["node:test", "mocha", "chai", "vitest", "@jest"])
        || root.children().flat_map(Node::children).any(is_test) && !outline.imports.is_empty();
    outline
}

fn imported(node: Node<'_>) -> Option<Node<'_>> {
    match node.kind() {
        "import_statement" | "export_statement" => node.field("source"),
        "call_expression" if matches!(node.field("function")?.text(), "require" | "import") => {
            node.field("arguments")?.named_children().next()
        }
        _ => None,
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
