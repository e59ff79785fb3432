//! What a program may rely on at home, but does not get on a judge: packages, a keyboard and a browser.

use super::messages;
use crate::language::spec::lists;
use crate::language::syntax::{Node, Tree, line_at};
use crate::language::{Place, SourceFile, Warning};

/// Node.js's own modules that need no `node:` before their names.
const BUILT_IN: &str = "assert async_hooks buffer child_process cluster console constants crypto \
    dgram diagnostics_channel dns domain events fs http http2 https inspector module net os path \
    perf_hooks process punycode querystring readline repl stream string_decoder sys timers tls \
    trace_events tty url util v8 vm wasi worker_threads zlib";
const KEYBOARD_PACKAGES: &[&str] =
    &["inquirer", "prompt", "prompt-sync", "prompts", "readline-sync"];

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
    let package = parsed().find_map(|(file, tree)| {
        let (name, node) = imports(tree).find(|(name, _)| is_package(name))?;
        Some(messages::package(name, place(file, node), KEYBOARD_PACKAGES.contains(&name)))
    });
    let prompt = parsed().find_map(|(file, tree)| Some(place(file, prompt_call(tree)?)));
    let prompt = prompt.filter(|_| !trees.iter().any(has_own_prompt));
    package.into_iter().chain(prompt.map(messages::browser_prompt)).collect()
}

pub fn packages(tree: &Tree) -> impl Iterator<Item = &str> {
    imports(tree).map(|(name, _)| name).filter(|name| is_package(name))
}

fn is_package(name: &str) -> bool {
    let first_part = name.split('/').next().unwrap_or_default();
    let is_file = name.starts_with(['.', '/', '#']);
    !lists(BUILT_IN, first_part) && !is_file && !name.contains(':')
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

fn place(file: &SourceFile, node: Node) -> Place {
    Place { file: Some(file.name.clone()), line: line_at(&file.text, node.start()) }
}
