//! Finds the fixed lines that a program prints on its way to a read, such as `Date` or a menu.
//! Nothing in such a line says that it is a prompt, but its place in the source does.

use std::iter;

use crate::language::Source;
use crate::language::spec::{Parse, Spec};
use crate::language::syntax::Node;

/// Each as [`key`] gives it.
pub fn of(source: &Source, parse: Parse) -> Vec<String> {
    let Some(spec) = source.language.map(|it| it.spec()) else { return Vec::new() };
    let mut lines = Vec::new();
    for file in &source.files {
        let tree = parse(&file.text);
        let statements = tree.root().descendants().filter(|&it| is_plain_statement(it, spec));
        for statement in statements.filter(|&it| may_lead_to_a_read(it, spec)) {
            let prints = spec.idioms.printers.iter().any(|it| statement.text().starts_with(it));
            // As in `ask("Date")`.
            let is_alone =
                |it: Node| it.parent().is_some_and(|it| it.named_children().count() == 1);
            for string in statement.outline(Node::is_string) {
                if string.is_string() && (prints || is_alone(string)) {
                    let text = string.text().trim_start_matches(|it| !"\"'`".contains(it));
                    let text = text.replace("\\n", "\n").replace("\\t", "");
                    lines.extend(text.lines().map(key).filter(|line| !line.is_empty()));
                }
            }
        }
    }
    lines
}

/// A line without the characters that differ between a string literal and what it prints.
pub fn key(line: &str) -> String {
    line.replace(|it: char| it.is_whitespace() || "\"'`\\".contains(it), "")
}

fn is_listed(word: &str, list: &str) -> bool {
    list.split_whitespace().any(|it| it == word)
}

/// One that holds no block and no choice.
fn is_plain_statement(node: Node, spec: &Spec) -> bool {
    let is_block = |it: Node| is_listed(it.kind(), spec.vocabulary.blocks);
    let is_in_a_body =
        |it: Node| it.is_file() || is_block(it) || is_listed(it.kind(), spec.vocabulary.cases);
    node.parent().is_some_and(is_in_a_body)
        && !node.descendants().any(|it| is_block(it) || ["if", "?"].contains(&it.kind()))
}

/// A line that is printed only in some cases tells something about the input, unless the program
/// reads in just those cases.
fn may_lead_to_a_read(statement: Node, spec: &Spec) -> bool {
    let words = &spec.vocabulary;
    let reads_later = |scope: Node| {
        scope
            .tokens()
            .any(|it| it.start() >= statement.end() && is_listed(it.text(), words.readers))
    };
    for node in iter::once(statement).chain(statement.ancestors()) {
        let Some(parent) = node.parent() else { break };
        if is_listed(node.kind(), words.functions) {
            break;
        }
        let is_skipped =
            |it: Node| it.end() <= node.start() && ["continue", "return"].contains(&it.kind());
        let is_always_entered = [words.blocks, words.loops, words.functions];
        if is_listed(parent.kind(), words.cases)
            || is_listed(parent.kind(), words.blocks) && parent.tokens().any(is_skipped)
        {
            return reads_later(parent);
        }
        // Some grammars wrap a statement in a node of the same extent.
        let is_wrapper = parent.range() == node.range();
        if !(parent.is_file()
            || is_wrapper
            || is_always_entered.iter().any(|it| is_listed(parent.kind(), it)))
        {
            return reads_later(node);
        }
    }
    true
}
