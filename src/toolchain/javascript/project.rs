//! The files that a JavaScript program requires or imports.

use std::path::Path;

use super::messages;
use crate::language::javascript::function_form::{has_one_entry, reads_input};
use crate::language::javascript::node_environment::imports;
use crate::language::syntax::{Node, Tree};
use crate::toolchain::common::project::{
    FileUse, Import, Lookup, Need, Outline, ProjectRules, Subsets, Taken, folder_of, has_extension,
};

/// What Node.js tries after a path, in this order.
const ENDINGS: [&str; 4] = ["", ".js", ".json", "/index.js"];

pub const RULES: ProjectRules = ProjectRules {
    outline,
    next_need,
    obstacle: |_, taken, _| obstacle(taken),
    subsets: |_| Subsets::default(),
    code_in: |_, text| text,
    cells: None,
    can_include: |_| false,
    other_extensions: &["json"],
    build_files: &["package.json"],
    build_folders: &["dist"],
    tool_folders: &["node_modules"],
    source_folders: &[],
    build_marks: &[],
    generated_files: &[],
    compiled_files: &[],
};

fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let imports = imports(tree).map(|(name, _)| Import::of(name));
    let can_start = root.tokens().next().is_some();
    let mut outline = Outline { can_start, imports: imports.collect(), ..Outline::default() };
    outline.is_importing = root.children().any(|node| node.kind() == "import_statement");
    outline.reads_input = reads_input(tree);
    outline.file_use = file_use(tree, outline.reads_input);
    let is_test = |node: Node| node.field("function").is_some_and(|it| it.text() == "describe");
    outline.is_for_a_tool = outline.imports_any(&["node:test", "mocha", "chai", "vitest", "@jest"])
        || root.children().flat_map(Node::children).any(is_test) && !outline.imports.is_empty();
    outline
}

fn file_use(tree: &Tree, reads_input: bool) -> FileUse {
    let root = tree.root();
    if !root.tokens().any(|token| matches!(token.text(), "export" | "exports")) {
        return FileUse::Program;
    }
    let is_for_a_judge = !reads_input && has_one_entry(tree);
    if !is_for_a_judge && root.named_children().all(only_defines) {
        FileUse::Helper
    } else if reads_input {
        FileUse::Program
    } else {
        FileUse::Either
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

fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    let mut needs = taken.iter().flat_map(|file| {
        let own = file.outline.imports.iter().filter(|import| import.name.starts_with('.'));
        own.filter_map(|import| resolve(lookup, folder_of(&file.path), &import.name))
    });
    needs.find(|need| lookup.is_new(need, taken))
}

fn resolve(lookup: &Lookup, folder: &Path, name: &str) -> Option<Need> {
    let needs = ENDINGS.iter().filter_map(|it| Need::resolve(folder, &format!("{name}{it}")));
    let mut code = needs.filter(|need| has_extension(&need.path, &["js", "cjs", "mjs", "json"]));
    code.find(|need| lookup.find(&need.path).is_some())
}

fn obstacle(taken: &[Taken]) -> Option<String> {
    let is_function = !taken.iter().any(|file| file.outline.reads_input);
    let has_imports = taken.len() > 1 && taken[0].outline.is_importing;
    (is_function && has_imports).then(|| messages::FUNCTION_WITH_IMPORTS.into())
}
