//! JavaScript's text before it runs, and its trace after.

use super::function_form::is_module_word;
use crate::language::spec::lists;
use crate::language::syntax::{Node, Tree};
use crate::language::{Cause, Staging};
use crate::text::regex;

pub fn is_module(name: &str, tree: &Tree) -> bool {
    let root = tree.root();
    // `import(name)` is the one use of these words that a script may make.
    let is_call = |word: Node| word.is_child_of(&["import"]);
    let imports_or_exports = root.tokens().any(|token| is_module_word(token) && !is_call(token));
    name.to_ascii_lowercase().ends_with(".mjs") || imports_or_exports || awaits_at_top(root)
}

fn awaits_at_top(root: Node) -> bool {
    let is_function =
        |node: Node| node.kind().contains("function") || node.kind() == "method_definition";
    // The grammar takes `await (value)` for a call.
    let awaits = |node: Node| {
        node.kind() == "await" || node.field_name() == "function" && node.text() == "await"
    };
    root.outline(is_function).any(awaits)
}

/// Starts the switch before any other code, and keeps the line numbers.
pub fn with_switch(text: &str, is_module: bool) -> String {
    let fs = match is_module {
        true => "import { readSync as tw_read, writeSync as tw_write } from 'node:fs';",
        false => "const { readSync: tw_read, writeSync: tw_write } = require('node:fs');",
    };
    // Whichever file is loaded first starts it.
    let start = "const [tw_pick, tw_picked] = globalThis.tw_switch ??= \
                 __startSwitch({ readSync: tw_read, writeSync: tw_write });";
    let text = regex!(r"\A#!").replace(text, "//");
    format!("{fs}{start}{text}\n{}", include_str!("switch.cjs"))
}

pub fn unconditional_imports(tree: &Tree) -> Vec<&str> {
    const ALWAYS_RUN: &str = "assignment_expression expression_statement lexical_declaration \
        member_expression variable_declaration variable_declarator";
    let nodes = tree.root().outline(|node| !node.is_file() && !lists(ALWAYS_RUN, node.kind()));
    let import = |node: Node<'_>| match node.kind() {
        "import_statement" => Some(node.field("source").unwrap_or(node).range()),
        "export_statement" => node.field("source").map(Node::range),
        "call_expression" if node.field("function")?.text() == "require" => Some(node.range()),
        _ => None,
    };
    nodes.filter_map(import).map(|range| &tree.text()[range]).collect()
}

pub fn read_crash(stderr: &str, staging: &Staging) -> Option<Cause> {
    let no_memory = regex!("heap out of memory|Array buffer allocation failed|invalid size error");
    if no_memory.is_match(stderr) {
        return Some(Cause::OutOfMemory);
    }
    // An error's text, which may have several lines, and then its frames.
    let error = regex!(r"(?m)^(\w*Error\b.*)\n(?:.*\n){0,8}?((?:    at .*\n?)+)");
    let error = error.captures_iter(stderr).last()?;
    let frame = regex!(r"(?m)^    at (.+):(\d+):\d+\)?$");
    // A failed `import` names the file that has it by its path in the build.
    let message = regex!(" imported from .*").replace(&error[1], "");
    Some(Cause::crash(&message, staging.places(frame, &error[2]).next()))
}
