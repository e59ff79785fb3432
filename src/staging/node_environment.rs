//! What JavaScript may count on at home, but lacks on a judge: packages, a keyboard and a browser.

use crate::check::Warning;
use crate::exercise::SourceFile;
use crate::syntax::{Node, Tree, line_at};
use crate::text::escape;

/// Node.js's own modules that need no `node:` before their names.
const BUILT_IN: &str = "assert async_hooks buffer child_process cluster console constants crypto \
    dgram diagnostics_channel dns domain events fs http http2 https inspector module net os path \
    perf_hooks process punycode querystring readline repl stream string_decoder sys timers tls \
    trace_events tty url util v8 vm wasi worker_threads zlib";
const KEYBOARD_PACKAGES: &[&str] =
    &["inquirer", "prompt", "prompt-sync", "prompts", "readline-sync"];
const HOW_TO_READ: &str = "A judge sends its lines to standard input: read them with Node.js's own \
    `readline` module.";

/// Each name that a file requires or imports, with the string that holds it.
pub fn imports(tree: &Tree) -> impl Iterator<Item = (&str, Node<'_>)> {
    let strings = tree.root().descendants().filter_map(imported).filter(|it| it.kind() == "string");
    strings.map(|string| (string.text().trim_matches(['"', '\'']), string))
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

/// Whether it asks a person for its input.
pub fn asks_a_person(tree: &Tree) -> bool {
    imports(tree).any(|(name, _)| KEYBOARD_PACKAGES.contains(&name))
        || prompt_call(tree).is_some() && !has_own_prompt(tree)
}

/// For the first package and the first call of a browser's `prompt`. `trees` are those of `files`.
pub fn warnings(files: &[SourceFile], trees: &[Tree]) -> Vec<Warning> {
    let parsed = || files.iter().zip(trees);
    let mut warnings = Vec::new();
    warnings.extend(parsed().find_map(|(file, tree)| of_a_package(file, tree)));
    if !trees.iter().any(has_own_prompt) {
        warnings.extend(parsed().find_map(|(file, tree)| of_prompt(file, tree)));
    }
    warnings
}

fn of_a_package(file: &SourceFile, tree: &Tree) -> Option<Warning> {
    let (name, node) = imports(tree).find(|(name, _)| is_package(name))?;
    let remedy = match KEYBOARD_PACKAGES.contains(&name) {
        true => HOW_TO_READ,
        false => "Do without it, or if it is a file of your own, write `./` before its name.",
    };
    let message = format!(
        "`{}` on {} is not a part of Node.js. A judge gets your code without the packages in \
         node_modules, so they are left out here too. {remedy}",
        escape(name),
        place(file, node),
    );
    Some(Warning::new("outside-package", message))
}

fn is_package(name: &str) -> bool {
    let first_part = name.split('/').next().unwrap_or_default();
    let is_built_in = BUILT_IN.split_whitespace().any(|module| module == first_part);
    let is_file = name.starts_with(['.', '/', '#']);
    !is_built_in && !is_file && !name.contains(':')
}

fn of_prompt(file: &SourceFile, tree: &Tree) -> Option<Warning> {
    let place = place(file, prompt_call(tree)?);
    let message =
        format!("`prompt` on {place} is a browser's, and Node.js lacks it. {HOW_TO_READ}");
    Some(Warning::new("needs-keyboard", message))
}

fn prompt_call(tree: &Tree) -> Option<Node<'_>> {
    tree.root().descendants().find(|node| is_prompt_callee(*node))
}

fn is_prompt_callee(node: Node) -> bool {
    node.field_name() == "function" && matches!(node.text(), "prompt" | "window.prompt")
}

/// Whether it does anything with the name `prompt` but call it.
fn has_own_prompt(tree: &Tree) -> bool {
    let mut nodes = tree.root().outline(is_prompt_callee);
    nodes.any(|node| node.is_name() && node.text() == "prompt" && !is_prompt_callee(node))
}

fn place(file: &SourceFile, node: Node) -> String {
    format!("line {} of {}", line_at(&file.text, node.range().start), file.name)
}
