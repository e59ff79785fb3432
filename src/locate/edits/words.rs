//! Another word in a short literal, and a variable for what a literal spells out.

use std::collections::BTreeSet;

use super::clues::Sample;
use super::values::{MOST_CONSTANTS, MOST_NAMES, is_constant_place};
use crate::check::Language;
use crate::locate::code::nodes::{self, BINARIES, CHARACTERS, MEMBERS, STRINGS};
use crate::locate::code::sorts::Sort;
use crate::locate::code::{Code, literal};
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

/// A longer literal is a message, which is compared with the expected output instead.
const LONGEST_WORD: usize = 12;

pub fn add(code: &Code, samples: &[Sample], edits: &mut Vec<Edit>) {
    let literals: Vec<Node> =
        code.root.descendants().filter(|&it| word(code, it).is_some()).collect();
    let words: BTreeSet<&str> = literals.iter().filter_map(|&it| word(code, it)).collect();
    let inputs: BTreeSet<&str> =
        samples.iter().flat_map(|it| it.input.split_whitespace()).collect();
    for &node in &literals {
        other_words(code, node, &words, &inputs, edits);
        edits.extend(digit_as_text(code, node));
    }
    // Such as two results that have changed places.
    for pair in literals.windows(2) {
        let is_result = |it: &Node| it.is_any(STRINGS) && it.text().contains(char::is_alphabetic);
        if pair.iter().all(is_result) {
            edits.push(Edit::swapping(Kind::Text, 4, pair[0], pair[1]));
        }
    }
    for node in code.strings() {
        edits.extend(variables_for_a_number(code, node).unwrap_or_default());
    }
}

/// What a short literal without holes holds, as it is written.
fn word<'t>(code: &Code<'t>, node: Node) -> Option<&'t str> {
    let is_literal = (node.is_any(STRINGS) || node.is_any(CHARACTERS)) && node.is_named();
    let names_a_header = node.parent().is_some_and(|it| it.kind() == "preproc_include");
    let text = &code.text[literal::content(node).filter(|_| is_literal && !names_a_header)?];
    (text.len() <= LONGEST_WORD && !text.contains(['%', '{', '\\', '"', '\'', '`'])).then_some(text)
}

fn other_words(
    code: &Code,
    node: Node,
    words: &BTreeSet<&str>,
    inputs: &BTreeSet<&str>,
    edits: &mut Vec<Edit>,
) {
    let (Some(text), Some(content)) = (word(code, node), literal::content(node)) else { return };
    let is_letter = node.is_any(CHARACTERS);
    let mut add = |oddness, other: &str| {
        if !other.contains(['\\', '"', '\'', '`']) && (!is_letter || other.chars().count() == 1) {
            edits.push(
                Edit::new(Kind::Text, oddness, vec![Change::new(content.clone(), other)])
                    .marking(node),
            );
        }
    };
    // A word that the input is compared with.
    let is_close = |other: &&&str| {
        other.eq_ignore_ascii_case(text)
            || text.len() > 2 && strsim::damerau_levenshtein(other, text) <= 1
    };
    inputs.iter().filter(is_close).take(MOST_CONSTANTS).for_each(|other| add(2, other));
    add(4, &text.to_lowercase());
    add(4, &text.to_uppercase());
    let is_alike = |other: &&&str| (other.len() > 1) == (text.len() > 1);
    words.iter().filter(is_alike).take(MOST_CONSTANTS).for_each(|other| add(4, other));
    if text.trim().is_empty() {
        add(4, if text.is_empty() { " " } else { "" });
    }
    let sort = if is_letter { Sort::Letter } else { Sort::Text };
    let is_part =
        node.parent().is_some_and(|parent| parent.is_any(&["concatenated_string", "token_tree"]));
    if is_constant_place(node) || is_part {
        return;
    }
    for variable in code.variables.nearest(node).take(MOST_NAMES) {
        let name = variable.name.text();
        if name == text || variable.sort.may_be(sort) {
            edits.push(Edit::replacing(Kind::Value, if name == text { 2 } else { 6 }, node, name));
        }
    }
}

/// For a text that has kept the number of an example, as `"-2a"` has.
fn variables_for_a_number(code: &Code, node: Node) -> Option<Vec<Edit>> {
    let pattern = code.dialect.number_as_text.filter(|_| !is_constant_place(node))?;
    let quote = node.text().chars().next().filter(|quote| ['"', '\''].contains(quote))?;
    let start = node.text().find(|it: char| it.is_ascii_digit())?;
    let (before, rest) = node.text().split_at(start);
    let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
    if before.contains(['%', '{', '\\']) || before.len() + after.len() < 3 {
        return None;
    }
    let is_operand = node.parent().is_some_and(|it| it.is_any(BINARIES) || it.is_any(MEMBERS));
    let numbers =
        code.variables.nearest(node).filter(|it| it.sort == Sort::Number).take(MOST_NAMES);
    let edits = numbers.map(|variable| {
        let number = pattern.replace('$', variable.name.text());
        let text = format!("{before}{quote} + {number} + {quote}{after}");
        Edit::replacing(Kind::Text, 4, node, if is_operand { format!("({text})") } else { text })
    });
    Some(edits.collect())
}

/// `'0' + number` spells only the numbers up to 9.
fn digit_as_text(code: &Code, zero: Node) -> Option<Edit> {
    let sum = zero.parent().filter(|_| zero.text() == "'0'" && code.dialect.is(Language::Cpp))?;
    let operation = nodes::operation(sum, &["+"])?;
    let number = if operation.left == zero { operation.right } else { operation.left };
    let text = code.dialect.number_as_text?.replace('$', number.text());
    Some(Edit::replacing(Kind::Calculation, 3, sum, text))
}
