//! Which files of a program in Python or JavaScript may never be loaded.

use std::path::Path;

use crate::check::Source;
use crate::syntax::{Node, Tree};
use crate::text::words;

/// For each file, whether a syntax error in it is left for the run to meet, if it ever does. A
/// switched build needs to hear of the errors that its edits have made.
pub fn may_be_broken(source: &Source, trees: &[Tree], is_switched: bool) -> Vec<bool> {
    let mut loaded: Vec<usize> = (0..source.cells.max(1)).collect();
    let mut done = 0;
    while let Some(&file) = loaded.get(done) {
        let imports = imports_that_always_run(&trees[file]);
        let is_named = |other: &usize| {
            let name: Vec<&str> = words(module_name(&source.files[*other].name)).collect();
            imports.iter().any(|import| name.iter().all(|part| words(import).any(|it| it == *part)))
        };
        let others = (0..trees.len()).filter(|other| !loaded.contains(other));
        let others: Vec<usize> = others.filter(is_named).collect();
        loaded.extend(others);
        done += 1;
    }
    let is_error = |node: Node| {
        node.is_any(&["ERROR", "print_statement"]) || !node.is_named() && node.text().is_empty()
    };
    let has_error = |file: usize| trees[file].root().descendants().any(is_error);
    (0..trees.len()).map(|it| !loaded.contains(&it) && (!is_switched || has_error(it))).collect()
}

/// The part of each that names the module.
fn imports_that_always_run(tree: &Tree) -> Vec<&str> {
    const PLAIN: &[&str] = &[
        "assignment_expression",
        "expression_statement",
        "lexical_declaration",
        "member_expression",
        "variable_declaration",
        "variable_declarator",
    ];
    let nodes = tree.root().outline(|node| !node.is_file() && !node.is_any(PLAIN));
    let import = |node: Node<'_>| match node.kind() {
        "import_statement" | "import_from_statement" => {
            Some(node.field("source").unwrap_or(node).range())
        }
        "export_statement" => node.field("source").map(Node::range),
        "call_expression" if node.field("function")?.text() == "require" => Some(node.range()),
        _ => None,
    };
    nodes.filter_map(import).map(|range| &tree.text()[range]).collect()
}

/// `rules` for `lib/rules.py` and for `rules/__init__.py`.
fn module_name(file: &str) -> &str {
    let path = Path::new(file);
    let stem = path.file_stem().filter(|stem| *stem != "__init__" && *stem != "index");
    stem.or_else(|| path.parent()?.file_name()).and_then(|it| it.to_str()).unwrap_or(file)
}
