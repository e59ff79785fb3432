//! Finds the fixed lines that a program prints on its way to a read, such as `Date` or a menu.
//! Nothing in such a line says that it is a prompt, but its place in the source does.

use std::collections::{HashMap, HashSet};
use std::iter;

use itertools::Itertools;

use crate::language::Source;
use crate::language::spec::{Parse, Spec, lists};
use crate::language::syntax::{Node, Tree};

/// The tokens by which a statement can choose what it prints.
const CHOICES: &str = "if ? switch match case default && || and or [";

/// Each as [`key`] gives it.
pub fn of(source: &Source, parse: Parse) -> Vec<String> {
    let Some(spec) = source.language.map(|it| it.spec()) else { return Vec::new() };
    let trees: Vec<Tree> = source.files.iter().map(|file| parse(&file.text)).collect();
    let nodes = || trees.iter().flat_map(|tree| tree.root().descendants());
    let (readers, constants) = (readers(nodes(), spec), constants(nodes()));
    let mut strings = Vec::new();
    for statement in nodes().filter(|&it| is_plain_statement(it, spec)) {
        let prints = spec.idioms.printers.iter().any(|it| statement.text().starts_with(it));
        // As in `ask("Date")`.
        let is_alone =
            |it: &Node| it.parent().is_some_and(|it| it.named_children().nth(1).is_none());
        let parts = statement.outline(Node::is_string).filter(|it| prints || is_alone(it));
        let values = parts.map(|it| *constants.get(it.text()).unwrap_or(&it));
        let own = values.filter(|it| it.is_string()).collect_vec();
        if !own.is_empty() && may_lead_to_a_read(statement, spec, &readers) {
            strings.extend(own);
        }
    }
    let lines = |string: Node| {
        let text = string.text().trim_start_matches(|it| !"\"'`".contains(it));
        text.replace("\\n", "\n").replace("\\t", "").lines().map(key).collect_vec()
    };
    strings.into_iter().flat_map(lines).filter(|line| !line.is_empty()).unique().collect()
}

/// A line without the characters that differ between a string literal and what it prints.
pub fn key(line: &str) -> String {
    line.replace(|it: char| it.is_whitespace() || "\"'`\\".contains(it), "")
}

/// The names of the library's functions that read, and of the program's own that use one.
fn readers<'t>(nodes: impl Iterator<Item = Node<'t>>, spec: &Spec) -> HashSet<&'t str> {
    let words = &spec.vocabulary;
    let reads = |function: &Node| function.tokens().any(|it| lists(words.readers, it.text()));
    let name =
        |function: Node<'t>| first_name(function.field("name").or(function.field("declarator"))?);
    let own = nodes.filter(|it| lists(words.functions, it.kind())).filter(reads).filter_map(name);
    own.chain(words.readers.split_whitespace()).collect()
}

/// The names that get a value only once, each with that value if it is a string.
fn constants<'t>(nodes: impl Iterator<Item = Node<'t>>) -> HashMap<&'t str, Node<'t>> {
    let assignments = nodes.filter(|it| it.has_child("=") || it.has_child("+="));
    let values = assignments.filter_map(|it| Some((first_name(it)?, it.named_children().last()?)));
    let only = |(name, values): (&'t str, Vec<Node<'t>>)| match values[..] {
        [value] if value.is_string() => Some((name, value)),
        _ => None,
    };
    values.into_group_map().into_iter().filter_map(only).collect()
}

fn first_name(node: Node<'_>) -> Option<&str> {
    node.tokens().find(|it| it.is_name()).map(Node::text)
}

/// One that holds no block and no choice.
fn is_plain_statement(node: Node, spec: &Spec) -> bool {
    let is_block = |it: Node| lists(spec.vocabulary.blocks, it.kind());
    let is_a_body =
        |it: Node| it.is_file() || is_block(it) || lists(spec.vocabulary.cases, it.kind());
    node.parent().is_some_and(is_a_body)
        && !node.descendants().any(|it| is_block(it) || lists(CHOICES, it.kind()))
}

/// A line that is printed only in some cases tells something about the input, unless the program
/// reads in just those cases.
fn may_lead_to_a_read(statement: Node, spec: &Spec, readers: &HashSet<&str>) -> bool {
    let words = &spec.vocabulary;
    let reads_in = |scope: Node| {
        scope.tokens().any(|it| it.start() >= statement.start() && readers.contains(it.text()))
    };
    for node in iter::once(statement).chain(statement.ancestors()) {
        let Some(parent) = node.parent() else { break };
        let is = |kinds| lists(kinds, parent.kind());
        let skips =
            |it: Node| it.end() <= node.start() && ["continue", "return"].contains(&it.kind());
        if is(words.cases) || is(words.blocks) && parent.tokens().any(skips) {
            return reads_in(parent);
        }
        if is(words.functions) || parent.is_file() {
            break;
        }
        // Some grammars wrap a statement in a node of the same extent.
        if !(is(words.blocks) || is(words.loops) || parent.range() == node.range()) {
            return reads_in(node);
        }
    }
    true
}
