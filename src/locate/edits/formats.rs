//! Another way to print or read a value: `%d` for `%f`, or more or fewer decimals.

use std::ops::Range;

use regex_lite::Regex;

use super::Sample;
use crate::locate::code::literal::{self, Fragment};
use crate::locate::code::sorts::Sort;
use crate::locate::code::{Code, nodes};
use crate::locate::dialect::fill;
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

const SPECIFIERS: &[&str] = &["%d", "%f", "%lf", "%lld", "%c", "%.2f", "%.4f"];

pub fn add(code: &Code, samples: &[Sample], edits: &mut Vec<Edit>) {
    if let Some(count) = expected_decimals(samples) {
        with_decimals(code, count, edits);
    }
    let decimals = Regex::new(r"(?:\.|:[FfNn])(\d)(?:l?f|\})").expect("the pattern is valid");
    for literal in
        code.root.descendants().filter(|node| node.is_any(nodes::STRINGS) && node.is_named())
    {
        let holes = holes(literal);
        for hole in &holes {
            let text = &code.text[hole.clone()];
            let mut add = |oddness, other: String| {
                edits.push(Edit::new(
                    Kind::Format,
                    oddness,
                    vec![Change::new(hole.clone(), other)],
                ));
            };
            if let Some(digit) = decimals.captures(text).and_then(|found| found.get(1)) {
                (0..=6).for_each(|count| {
                    add(2, format!("{}{count}{}", &text[..digit.start()], &text[digit.end()..]))
                });
            } else if text.starts_with('%') && text.ends_with('f') {
                (0..=4).for_each(|count| add(2, format!("%.{count}f")));
            }
            if text.starts_with('%') && text != "%s" {
                SPECIFIERS.iter().for_each(|other| add(3, other.to_string()));
            }
        }
        if is_scanf_format(literal) {
            edits.extend(bare_format(code, literal, &holes));
        }
    }
}

/// How many decimals the first expected number has that has any.
fn expected_decimals(samples: &[Sample]) -> Option<usize> {
    let decimal = Regex::new(r"\d\.(\d+)").expect("the pattern is valid");
    samples.iter().find_map(|sample| Some(decimal.captures(&sample.expected)?[1].len()))
}

/// Edits that give `count` decimals to a value that is shown as it is.
fn with_decimals(code: &Code, count: usize, edits: &mut Vec<Edit>) {
    for node in code.root.descendants().filter(|node| node.is_named()) {
        if let Some(pattern) = code.dialect.decimals.filter(|_| node.is_any(nodes::STRINGS)) {
            let is_bare = |hole: &Range<usize>| {
                code.text[hole.clone()].ends_with('}') && !code.text[hole.clone()].contains(':')
            };
            for hole in holes(node).into_iter().filter(is_bare) {
                let change = Change::new(
                    hole.end - 1..hole.end - 1,
                    pattern.replace('#', &count.to_string()),
                );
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
            let text = fill(&pattern.replace('#', &count.to_string()), &nodes::bracketed(node), "");
            edits.push(Edit::replacing(Kind::Format, 3, node, text));
        }
    }
}

/// The places in a literal that values fill.
pub fn holes(literal: Node) -> Vec<Range<usize>> {
    let places: Vec<_> =
        Fragment::all_in(literal).iter().map(|it| it.source_of(0..it.text.len())).collect();
    places.windows(2).map(|pair| pair[0].end..pair[1].start).collect()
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
