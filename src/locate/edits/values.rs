//! Another number or name, and values that are off by one.

use std::collections::BTreeSet;

use super::clues::Clues;
use crate::check::Language;
use crate::locate::code::Code;
use crate::locate::code::nodes::{self, ARITHMETIC, BINARIES, CALLS, MEMBERS, NUMBERS, SUBSCRIPTS};
use crate::locate::code::sorts::Sort;
use crate::locate::code::variables::{Variable, is_use};
use crate::locate::edit::{Edit, Kind};
use crate::syntax::{Node, line_at};

/// Of the variables in scope, so many of the nearest are tried in one place.
pub const MOST_NAMES: usize = 10;
pub const MOST_CONSTANTS: usize = 6;

pub fn add(code: &Code, clues: &Clues, edits: &mut Vec<Edit>) {
    let numbers = code.root.descendants().filter(|node| node.is_any(NUMBERS)).map(Node::text);
    let numbers: BTreeSet<&str> = numbers.chain(["0", "1"]).collect();
    for node in code.root.descendants().filter(|node| node.is_named()) {
        if node.is_any(NUMBERS) {
            other_numbers(code, node, &numbers, edits);
        } else if is_use(node) {
            other_names(code, node, clues, edits);
        }
        if takes_a_number(code, node) {
            nearby_values(code, node, edits);
        }
    }
}

fn other_numbers(code: &Code, node: Node, known: &BTreeSet<&str>, edits: &mut Vec<Edit>) {
    let mut add =
        |oddness, text: String| edits.push(Edit::replacing(Kind::Number, oddness, node, text));
    let is_whole = |text: &str| text.parse::<i32>().is_ok();
    if let Ok(number) = node.text().parse::<i32>().map(i64::from) {
        // `x - -1` is valid, but `x--1` is not.
        let follows_sign = code.text[..node.range().start].ends_with('-');
        add(2, (number + 1).to_string());
        if number > 0 || !follows_sign && node.field_name() != "key" {
            // Nobody means `+= 0`. Taking the statement away says that better.
            let is_step = node
                .parent()
                .is_some_and(|it| it.children().any(|sign| sign.is_any(&["+=", "-="])));
            let oddness = match number {
                0 => 4,
                1 if is_step => 6,
                _ => 2,
            };
            add(oddness, (number - 1).to_string());
        }
        if number >= 10 {
            add(5, (number * 10).to_string());
            add(5, (number / 10).to_string());
        }
        let divides = node.parent().is_some_and(|it| nodes::operation(it, &["/", "*"]).is_some());
        if divides && code.dialect.is_typed && !code.dialect.is(Language::Rust) {
            add(2, format!("{number}.0"));
        }
    } else if let Ok(number) = node.text().parse::<f64>() {
        for other in [number * 10.0, number / 10.0, number + 1.0, (number - 1.0).abs()] {
            add(4, format!("{:?}", (other * 1e9).round() / 1e9));
        }
    }
    let alike = known.iter().filter(|other| is_whole(other) == is_whole(node.text()));
    alike.take(MOST_CONSTANTS).for_each(|other| add(5, other.to_string()));
    if !is_constant_place(node) {
        // What a compiler would reject costs a build.
        let suits =
            |sort: Sort| sort == Sort::Number || sort == Sort::Unknown && !code.dialect.is_typed;
        for variable in code.variables.nearest(node).filter(|it| suits(it.sort)) {
            edits.push(Edit::replacing(Kind::Value, 5, node, variable.name.text()));
        }
    }
}

/// Where a compiler wants a constant.
pub fn is_constant_place(node: Node) -> bool {
    let is_label = |it: Node| {
        it.kind().ends_with("_pattern") || it.is_any(&["switch_label", "array_declarator"])
    };
    node.parent().is_some_and(|parent| is_label(parent) || parent.kind() == "case_statement")
}

fn other_names(code: &Code, node: Node, clues: &Clues, edits: &mut Vec<Edit>) {
    let is_target = nodes::is_target(node);
    if is_target && code.dialect.is(Language::Python) && clues.crash_line.is_some() {
        let unset = unset_names(code).into_iter();
        edits.extend(unset.map(|name| Edit::replacing(Kind::Name, 3, node, name)));
    }
    let others = code.variables.nearest(node).filter(|other| other.name.text() != node.text());
    let others = others.filter(|other| !is_target || code.variables.can_assign(other, node));
    let Some(variable) = code.variables.named(node) else {
        // A name that is declared nowhere may be a library's, or a slip of the finger.
        let is_close = |other: &&Variable| {
            strsim::normalized_damerau_levenshtein(other.name.text(), node.text()) > 0.6
        };
        let close = others.filter(is_close).filter(|_| !code.dialect.is_typed);
        edits.extend(close.map(|other| Edit::replacing(Kind::Name, 2, node, other.name.text())));
        return;
    };
    let (alike, unlike): (Vec<_>, Vec<_>) =
        others.partition(|other| can_stand_for(code, other, variable));
    // Where no compiler checks it, a name of another sort gets as far as the crash.
    if clues.crash_line == Some(line_at(code.text, node.range().start)) && !code.dialect.is_typed {
        edits.extend(unlike.iter().map(|it| Edit::replacing(Kind::Name, 4, node, it.name.text())));
    }
    for other in alike.into_iter().take(MOST_NAMES) {
        let are_akin = strsim::jaro_winkler(other.name.text(), node.text()) > 0.7
            || other.declarer.range().start.abs_diff(variable.declarer.range().start) < 80;
        let oddness = if are_akin && other.sort == variable.sort { 3 } else { 4 };
        edits.push(Edit::replacing(Kind::Name, oddness, node, other.name.text()));
    }
}

/// The names of the program's own that are used where no variable has them.
fn unset_names<'t>(code: &Code<'t>) -> BTreeSet<&'t str> {
    let is_declared = |name: Node| code.variables.all.iter().any(|it| it.name == name);
    let is_read = |name: Node| {
        name.parent().is_some_and(|it| !it.is_any(MEMBERS) && it.kind() != "argument_list")
    };
    let is_unset = |name: &Node| {
        code.variables.named(*name).is_none() && !is_declared(*name) && is_read(*name)
    };
    code.uses(code.root).filter(is_unset).map(Node::text).take(MOST_NAMES).collect()
}

fn can_stand_for(code: &Code, other: &Variable, variable: &Variable) -> bool {
    let [one_type, other_type] = [variable, other].map(|it| it.declared_type.map(Node::text));
    let is_sequence = |sort| matches!(sort, Sort::Text | Sort::List);
    match (variable.sort, other.sort) {
        _ if code.dialect.is(Language::Rust) && one_type.is_some() && other_type.is_some() => {
            one_type == other_type
        }
        (Sort::Number, Sort::Number) => true,
        (Sort::Other, _) | (_, Sort::Other) => code.dialect.is_typed && one_type == other_type,
        (one, other) if code.dialect.is_typed => one == other && one_type == other_type,
        (one, other) => {
            one.may_be(other) || other.may_be(one) || is_sequence(one) && is_sequence(other)
        }
    }
}

/// Whether an expression may be a number, and stands where another could.
fn takes_a_number(code: &Code, node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_value = is_use(node) && code.variables.named(node).is_some()
        || [CALLS, MEMBERS, SUBSCRIPTS].iter().any(|kinds| node.is_any(kinds))
        || nodes::operation(node, ARITHMETIC).is_some();
    let is_receiver = (parent.is_any(MEMBERS) || parent.is_any(SUBSCRIPTS) || parent.is_any(CALLS))
        && parent.named_children().next() == Some(node);
    let is_idle =
        parent.is_any(&["expression_statement", "pointer_expression", "delete_statement"])
            || nodes::operation(parent, &[">>", "&&", "||", "and", "or"]).is_some()
            || parent.is_any(nodes::LOOPS);
    let sort = code.variables.sort_of(node);
    // Most calls of which nothing is known give no number.
    let may_be_number = sort == Sort::Number
        || sort == Sort::Unknown && !node.is_any(CALLS) && !node.is_any(MEMBERS);
    is_value && may_be_number && !is_receiver && !is_idle && !nodes::is_target(node)
}

fn nearby_values(code: &Code, node: Node, edits: &mut Vec<Edit>) {
    let Some(parent) = node.parent() else { return };
    let needs_brackets = nodes::operation(parent, ARITHMETIC).is_some()
        || parent.kind().contains("unary")
        || parent.kind().contains("cast");
    // In `a + b`, one more of `a` is one more of the whole.
    let is_summand = nodes::operation(parent, &["+", "-"]).is_some()
        && code.variables.sort_of(parent) != Sort::Text;
    for sign in ["+", "-"].into_iter().filter(|_| !is_summand) {
        let text = format!("{} {sign} 1", node.text());
        let oddness = if parent.is_any(BINARIES) { 5 } else { 4 };
        let text = if needs_brackets { format!("({text})") } else { text };
        edits.push(Edit::replacing(Kind::Value, oddness, node, text));
    }
    // A longer calculation is seldom meant to be one name.
    let is_long = node.is_any(BINARIES) && (node.tokens().count() > 3 || parent.is_any(BINARIES));
    if is_long || code.variables.sort_of(node) != Sort::Number {
        return;
    }
    let mut add =
        |oddness, text: &str| edits.push(Edit::replacing(Kind::Value, oddness, node, text));
    let is_length = code.dialect.lengths.iter().any(|pattern| {
        pattern.split_once('$').is_some_and(|(start, end)| {
            node.text().starts_with(start) && node.text().ends_with(end)
        })
    });
    // A length that was taken once though the list changes, or that of another list.
    if node.is_name() || is_length {
        lengths(code, node).iter().for_each(|length| add(5, length));
    }
    if node.is_name() {
        ["0", "1"].into_iter().for_each(|number| add(7, number));
    } else {
        let numbers =
            code.variables.nearest(node).filter(|it| it.sort == Sort::Number).take(MOST_NAMES);
        numbers.for_each(|it| add(if is_length { 5 } else { 6 }, it.name.text()));
    }
}

/// The expressions for the lengths of the lists in scope.
pub fn lengths(code: &Code, place: Node) -> Vec<String> {
    let length = |variable: &Variable| {
        let way = [Sort::List, Sort::Array].iter().position(|sort| *sort == variable.sort)?;
        let pattern = code.dialect.lengths.get(way).filter(|pattern| !pattern.is_empty())?;
        Some(pattern.replace('$', variable.name.text()))
    };
    code.variables.nearest(place).filter_map(length).take(3).collect()
}
