//! Another word in a short literal, and a variable for what a literal spells out.

use std::collections::BTreeSet;

use super::prelude::*;
use super::values::{MOST_CONSTANTS, MOST_NAMES, is_constant_place};

/// A longer literal is a message, which is compared with the expected output instead.
const LONGEST_WORD: usize = 12;

pub fn add(code: &Code, failed_tests: &[FailedTest], out: &mut Vec<Mutation>) {
    let literals = Vec::from_iter(code.root.descendants().filter(|&it| word(code, it).is_some()));
    let words = BTreeSet::from_iter(literals.iter().filter_map(|&it| word(code, it)));
    let inputs =
        BTreeSet::from_iter(failed_tests.iter().flat_map(|it| it.input.split_whitespace()));
    for &node in &literals {
        other_words(code, node, &words, &inputs, out);
        out.extend(digit_as_text(code, node));
    }
    // A line ends with one of these, and a text in C with the other.
    for end in code.root.of_kind(&CHARACTERS).filter(|it| [r"'\n'", r"'\0'"].contains(&it.text())) {
        out.extend([r"'\n'", r"'\0'"].map(|it| Mutation::replacing(Category::Value, 3, end, it)));
    }
    // Such as two results that have changed places.
    let is_result = |it: &Node| it.is_any(&STRINGS) && it.text().contains(char::is_alphabetic);
    let pairs = literals.windows(2).filter(|pair| pair.iter().all(is_result));
    out.extend(pairs.map(|pair| Mutation::swapping(Category::Text, 4, pair[0], pair[1])));
    out.extend(code.strings().filter_map(|node| variables_for_a_number(code, node)).flatten());
}

/// What a short literal without holes holds, as it is written.
fn word<'t>(code: &Code<'t>, node: Node) -> Option<&'t str> {
    let is_literal = (node.is_any(&STRINGS) || node.is_any(&CHARACTERS)) && node.is_named();
    let names_a_header = node.is_child_of(&["preproc_include"]);
    let text = &code.text[literal::content(node).filter(|_| is_literal && !names_a_header)?];
    (text.len() <= LONGEST_WORD && !text.contains(['%', '{', '\\', '"', '\'', '`'])).then_some(text)
}

type Words<'a> = BTreeSet<&'a str>;

fn other_words(code: &Code, node: Node, words: &Words, inputs: &Words, out: &mut Vec<Mutation>) {
    let (Some(text), Some(content)) = (word(code, node), literal::content(node)) else { return };
    let is_letter = node.is_any(&CHARACTERS);
    let mut add = |cost, other: &str| {
        if !other.contains(['\\', '"', '\'', '`']) && (!is_letter || other.chars().count() == 1) {
            let mutation = Mutation::at(Category::Text, cost, content.clone(), other);
            out.push(mutation.highlighting(node.range()));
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
    let value_type = if is_letter { ValueType::Character } else { ValueType::Text };
    if is_constant_place(node) || node.is_child_of(&["concatenated_string", "token_tree"]) {
        return;
    }
    for variable in code.variables.nearest(node).take(MOST_NAMES) {
        let name = variable.name.text();
        if name == text || variable.value_type.may_be(value_type) {
            let cost = if name == text { 2 } else { 6 };
            out.push(Mutation::replacing(Category::Value, cost, node, name));
        }
    }
}

/// For a text that has kept the number of an example, as `"-2a"` has.
fn variables_for_a_number(code: &Code, node: Node) -> Option<Vec<Mutation>> {
    let pattern = code.idioms.number_as_text.filter(|_| !is_constant_place(node))?;
    let quote = node.text().chars().next().filter(|quote| ['"', '\''].contains(quote))?;
    let start = node.text().find(|it: char| it.is_ascii_digit())?;
    let (before, rest) = node.text().split_at(start);
    let after = rest.trim_start_matches(|it: char| it.is_ascii_digit());
    if before.contains(['%', '{', '\\']) || before.len() + after.len() < 3 {
        return None;
    }
    let is_operand = node.is_child_of(&BINARIES) || node.is_child_of(&MEMBERS);
    let out = code.variables.nearest_numbers(node).take(MOST_NAMES).map(|name| {
        let text = format!("{before}{quote} + {} + {quote}{after}", pattern.replace('$', name));
        let text = if is_operand { format!("({text})") } else { text };
        Mutation::replacing(Category::Text, 4, node, text)
    });
    Some(out.collect())
}

/// `'0' + number` spells only the numbers up to 9.
fn digit_as_text(code: &Code, zero: Node) -> Option<Mutation> {
    let is_pitfall =
        zero.text() == "'0'" && code.idioms.pitfalls.contains(&Pitfall::DigitForNumber);
    let sum = zero.parent().filter(|_| is_pitfall)?;
    let operation = nodes::operation(sum, &["+"])?;
    let number = if operation.left == zero { operation.right } else { operation.left };
    let text = code.idioms.number_as_text?.replace('$', number.text());
    Some(Mutation::replacing(Category::Calculation, 3, sum, text))
}
