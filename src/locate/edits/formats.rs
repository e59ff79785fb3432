//! Another way to print or read a value: `%d` for `%f`, or more or fewer decimals.

use std::ops::Range;

use super::clues::Sample;
use crate::locate::code::literal::{self, holes};
use crate::locate::code::sorts::Sort;
use crate::locate::code::{Code, nodes};
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;
use crate::text::{capture, regex};

const SPECIFIERS: &[&str] = &["%d", "%f", "%lf", "%lld", "%c", "%.2f", "%.4f"];

pub fn add(code: &Code, samples: &[Sample], edits: &mut Vec<Edit>) {
    if let Some(count) = expected_decimals(samples) {
        with_decimals(code, count, edits);
    }
    for literal in code.strings() {
        let holes = holes(literal);
        for hole in &holes {
            for (oddness, other) in other_formats(&code.text[hole.clone()]) {
                let change = Change::new(hole.clone(), other);
                edits.push(Edit::new(Kind::Format, oddness, vec![change]));
            }
        }
        if is_scanf_format(literal) {
            edits.extend(bare_format(code, literal, &holes));
        }
    }
}

/// What may be meant by a hole such as `%.2f`, each after its oddness.
fn other_formats(hole: &str) -> Vec<(u8, String)> {
    let mut others = Vec::new();
    let decimals = regex!(r"(?:\.|:[FfNn])(\d)(?:l?f|\})").captures(hole);
    if let Some(digit) = decimals.and_then(|found| found.get(1)) {
        let (before, after) = (&hole[..digit.start()], &hole[digit.end()..]);
        others.extend((0..=6).map(|count| (2, format!("{before}{count}{after}"))));
    } else if hole.starts_with('%') && hole.ends_with('f') {
        others.extend((0..=4).map(|count| (2, format!("%.{count}f"))));
    }
    if hole.starts_with('%') && hole != "%s" {
        others.extend(SPECIFIERS.iter().map(|&other| (3, other.to_owned())));
    }
    others
}

/// How many decimals the first expected number has that has any.
fn expected_decimals(samples: &[Sample]) -> Option<usize> {
    samples.iter().find_map(|sample| capture(regex!(r"\d\.(\d+)"), &sample.expected)).map(str::len)
}

/// Edits that give `count` decimals to a value that is shown as it is.
fn with_decimals(code: &Code, count: usize, edits: &mut Vec<Edit>) {
    for node in code.root.descendants().filter(|node| node.is_named()) {
        if let Some(pattern) = code.dialect.decimals.filter(|_| node.is_any(nodes::STRINGS)) {
            let is_bare = |hole: &Range<usize>| {
                code.text[hole.clone()].ends_with('}') && !code.text[hole.clone()].contains(':')
            };
            for hole in holes(node).into_iter().filter(is_bare) {
                let brace = hole.end - 1;
                let change = Change::new(brace..brace, pattern.replace('#', &count.to_string()));
                edits.push(Edit { marks: vec![hole], ..Edit::new(Kind::Format, 3, vec![change]) });
            }
        }
        let is_shown = |parent: Node| {
            parent.is_any(nodes::INTERPOLATIONS) && code.dialect.decimals.is_none()
                || nodes::operation(parent, &["+"]).is_some()
                    && code.variables.sort_of(parent) == Sort::Text
                || parent.kind().starts_with("argument")
                    && parent.ancestors().take(2).any(|call| code.is_print(call))
        };
        let sort = code.variables.sort_of(node);
        let is_number = sort == Sort::Number || sort == Sort::Unknown && !code.dialect.is_typed;
        let is_value = !node.kind().contains("argument") && !node.is_any(nodes::NUMBERS);
        if let Some(pattern) = code.dialect.rounded
            && node.parent().is_some_and(is_shown)
            && is_number
            && is_value
        {
            let text =
                pattern.replace('#', &count.to_string()).replace('$', &nodes::bracketed(node));
            edits.push(Edit::replacing(Kind::Format, 3, node, text));
        }
    }
}

fn is_scanf_format(literal: Node) -> bool {
    literal.ancestors().nth(1).and_then(nodes::last_name).is_some_and(|name| name.text() == "scanf")
}

/// The format with only its specifiers, each of which skips spaces.
fn bare_format(code: &Code, literal: Node, holes: &[Range<usize>]) -> Option<Edit> {
    let bare: String = holes.iter().map(|hole| format!(" {}", &code.text[hole.clone()])).collect();
    let bare = if bare.starts_with(" %c") { &bare } else { bare.trim_start() };
    Some(Edit::new(Kind::Format, 2, vec![Change::new(literal::content(literal)?, bare)]))
}
