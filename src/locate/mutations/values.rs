//! Another number or name, and values that are off by one.

use std::collections::BTreeSet;

use super::prelude::*;

/// Of the variables in scope, this many of the nearest are tried in one place.
pub const MOST_NAMES: usize = 10;
pub const MOST_CONSTANTS: usize = 6;

pub fn add(code: &Code, symptoms: &Symptoms, out: &mut Vec<Mutation>) {
    let numbers: BTreeSet<&str> =
        code.root.of_kind(&NUMBERS).map(Node::text).chain(["0", "1"]).collect();
    for node in code.root.descendants().filter(|node| node.is_named()) {
        if node.is_any(&NUMBERS) {
            other_numbers(code, node, &numbers, out);
        } else if is_use(node) {
            other_names(code, node, symptoms, out);
        }
        if takes_a_number(code, node) {
            nearby_values(code, node, out);
        }
    }
    undeclared_names(code, out);
}

fn other_numbers(code: &Code, node: Node, known: &BTreeSet<&str>, out: &mut Vec<Mutation>) {
    let mut add =
        |cost, text: String| out.push(Mutation::replacing(Category::Number, cost, node, text));
    let is_whole = |text: &str| text.parse::<i32>().is_ok();
    if let Ok(number) = node.text().parse::<i32>().map(i64::from) {
        // `x - -1` is valid, but `x--1` is not.
        let follows_sign = code.text[..node.start()].ends_with('-');
        add(2, (number + 1).to_string());
        if number > 0 || !follows_sign && node.field_name() != "key" {
            // Nobody means `+= 0`. Deleting the statement says that better.
            let is_step = node.parent().is_some_and(|it| it.has_child("+=") || it.has_child("-="));
            let cost = match number {
                0 => 4,
                1 if is_step => 6,
                _ => 2,
            };
            add(cost, (number - 1).to_string());
        }
        if number >= 10 {
            add(5, (number * 10).to_string());
            add(5, (number / 10).to_string());
        }
        let divides = node.parent().is_some_and(|it| is_operation(it, &["/", "*"]));
        if divides && code.semantics.typing == Typing::Static {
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
        let is_number = |it: &&Variable| code.accepts(it.value_type, ValueType::Number);
        for variable in code.variables.nearest(node).filter(is_number) {
            out.push(Mutation::replacing(Category::Value, 5, node, variable.name.text()));
        }
    }
}

/// Where a compiler wants a constant.
pub fn is_constant_place(node: Node) -> bool {
    node.is_child_of(&["switch_label", "array_declarator", "case_statement"])
        || node.parent().is_some_and(|parent| parent.kind().ends_with("_pattern"))
}

fn other_names(code: &Code, node: Node, symptoms: &Symptoms, out: &mut Vec<Mutation>) {
    let mut add =
        |cost, name: &str| out.push(Mutation::replacing(Category::Name, cost, node, name));
    let is_assigned = is_target(node);
    if is_assigned && code.semantics.scoping == Scoping::Function && symptoms.crash_line.is_some() {
        unset_names(code).into_iter().for_each(|name| add(3, name));
    }
    let others = code.variables.nearest(node).filter(|other| other.name.text() != node.text());
    let others = others.filter(|other| !is_assigned || code.variables.can_assign(other, node));
    let Some(variable) = code.variables.named(node) else { return };
    let (alike, unlike): (Vec<_>, Vec<_>) =
        others.partition(|it| can_stand_for(code, it, variable));
    // Where no compiler checks it, a name of another type gets as far as the crash.
    if symptoms.crash_line == Some(line_at(code.text, node.start())) && !code.is_typed() {
        unlike.iter().for_each(|other| add(4, other.name.text()));
    }
    for other in alike.into_iter().take(MOST_NAMES) {
        let are_related = strsim::jaro_winkler(other.name.text(), node.text()) > 0.7
            || other.declarer.start().abs_diff(variable.declarer.start()) < 80;
        let cost = if are_related && other.value_type == variable.value_type { 3 } else { 4 };
        // A value that is worked out, not just input, and never read was meant to be read somewhere.
        let is_unread = other.initial.is_some_and(|it| it.of_kind(&CALLS).next().is_none())
            && !code.uses_of(other.name.text(), code.root).any(|it| !is_target(it));
        add(if is_unread && !is_assigned { 2 } else { cost }, other.name.text());
    }
}

/// For a name that is declared nowhere, each variable in all its places in one function.
fn undeclared_names(code: &Code, out: &mut Vec<Mutation>) {
    let is_undeclared = |&name: &Node| {
        let is_declared_here = code.variables.all.iter().any(|it| it.name == name);
        code.variables.named(name).is_none() && !is_declared_here && !code.is_typed()
    };
    let names = code.uses(code.root).filter(is_undeclared);
    let groups = names.into_group_map_by(|&it| (function_of(it).map(Node::start), it.text()));
    let mut typos = Vec::new();
    for ((_, name), places) in groups.into_iter().sorted_by_key(|&(key, _)| key) {
        // It may as well be the name of a library or of a function.
        let may_be_right = places[0].is_child_of(&MEMBERS)
            || lists(code.idioms.library_names, name)
            || code.calls_of(name).next().is_some();
        let likeness = |other: &str| strsim::normalized_damerau_levenshtein(other, name);
        let others = code.variables.nearest(places[0]).map(|it| it.name.text());
        let others = others.sorted_by(|one, other| likeness(other).total_cmp(&likeness(one)));
        for (rank, other) in others.take(MOST_NAMES).enumerate() {
            let is_close = likeness(other) > 0.6;
            let changes = places.iter().map(|it| Change::new(it.range(), other)).collect();
            let mutation = Mutation::new(Category::Name, if is_close { 2 } else { 3 }, changes);
            typos.extend((is_close && rank == 0).then(|| mutation.clone()));
            out.extend((is_close || !may_be_right).then_some(mutation));
        }
    }
    // While one of them still crashes the program, fixing another shows no gain.
    out.push(Mutation::joined(Category::Name, 3, &typos));
}

/// The names that are read where no variable has them.
fn unset_names<'t>(code: &Code<'t>) -> BTreeSet<&'t str> {
    let is_declared = |name: Node| code.variables.all.iter().any(|it| it.name == name);
    // In schemata, one assignment to the name of an error would hide it from the whole function.
    let is_caught = |name: Node| name.ancestors().take(3).any(|it| it.kind() == "except_clause");
    let is_read = |name: Node| {
        !name.is_child_of(&MEMBERS) && !name.is_child_of(&["argument_list"]) && !is_caught(name)
    };
    let is_unset =
        |&it: &Node| code.variables.named(it).is_none() && !is_declared(it) && is_read(it);
    code.uses(code.root).filter(is_unset).map(Node::text).take(MOST_NAMES).collect()
}

fn can_stand_for(code: &Code, other: &Variable, variable: &Variable) -> bool {
    let [one_type, other_type] = [variable, other].map(|it| it.declared_type.map(Node::text));
    let is_sequence = |value_type| matches!(value_type, ValueType::Text | ValueType::List);
    let are_annotated = one_type.is_some() && other_type.is_some();
    match (variable.value_type, other.value_type) {
        _ if code.semantics.typing == Typing::Inferred && are_annotated => one_type == other_type,
        (ValueType::Number, ValueType::Number) => true,
        (ValueType::Other, _) | (_, ValueType::Other) => code.is_typed() && one_type == other_type,
        (one, other) if code.is_typed() => one == other && one_type == other_type,
        (one, other) => {
            one.may_be(other) || other.may_be(one) || is_sequence(one) && is_sequence(other)
        }
    }
}

/// Whether an expression may be a number, and stands where another could.
fn takes_a_number(code: &Code, node: Node) -> bool {
    let Some(parent) = node.parent() else { return false };
    let is_access = |it: Node| [&CALLS, &MEMBERS, &SUBSCRIPTS].iter().any(|kinds| it.is_any(kinds));
    let is_variable = is_use(node) && code.variables.named(node).is_some();
    let is_value = is_variable || is_access(node) || is_operation(node, ARITHMETIC);
    let is_receiver = is_access(parent) && parent.named_children().next() == Some(node);
    let is_idle =
        parent.is_any(&["expression_statement", "pointer_expression", "delete_statement"])
            || is_operation(parent, &[">>", "&&", "||", "and", "or"])
            || parent.is_any(&LOOPS);
    let value_type = code.variables.type_of(node);
    // Most calls of which nothing is known give no number.
    let may_be_number = value_type == ValueType::Number
        || value_type == ValueType::Unknown && !node.is_any(&CALLS) && !node.is_any(&MEMBERS);
    is_value && may_be_number && !is_receiver && !is_idle && !is_target(node)
}

fn nearby_values(code: &Code, node: Node, out: &mut Vec<Mutation>) {
    let Some(parent) = node.parent() else { return };
    let is_prefixed = parent.kind().contains("unary") || parent.kind().contains("cast");
    let needs_brackets = is_prefixed || is_operation(parent, ARITHMETIC);
    // In `a + b`, one more of `a` is one more of the whole.
    let is_summand =
        is_operation(parent, &["+", "-"]) && code.variables.type_of(parent) != ValueType::Text;
    for sign in ["+", "-"].into_iter().filter(|_| !is_summand) {
        let text = format!("{} {sign} 1", node.text());
        let cost = if parent.is_any(&BINARIES) { 5 } else { 4 };
        let text = if needs_brackets { format!("({text})") } else { text };
        out.push(Mutation::replacing(Category::Value, cost, node, text));
    }
    // A loop that looks at two items at a time has to stop sooner.
    if parent.parent().and_then(condition) == Some(parent)
        && is_just_below_a_loop(node)
        && node.field_name() == "right"
    {
        out.push(Mutation::replacing(Category::Value, 6, node, format!("{} - 2", node.text())));
    }
    // A longer calculation is rarely meant to be one name.
    let is_long = node.is_any(&BINARIES) && (node.tokens().count() > 3 || parent.is_any(&BINARIES));
    if is_long || code.variables.type_of(node) != ValueType::Number {
        return;
    }
    let mut add =
        |cost, text: &str| out.push(Mutation::replacing(Category::Value, cost, node, text));
    let mut ends = code.idioms.lengths.iter().filter_map(|pattern| pattern.split_once('$'));
    let is_length = ends.any(|(a, b)| node.text().starts_with(a) && node.text().ends_with(b));
    // A length that was taken once though the list changes, or that of another list.
    if node.is_name() || is_length {
        lengths(code, node).iter().for_each(|length| add(5, length));
    }
    if node.is_name() {
        ["0", "1"].into_iter().for_each(|number| add(7, number));
    } else {
        let numbers = code.variables.nearest_numbers(node).take(MOST_NAMES);
        numbers.for_each(|name| add(if is_length { 5 } else { 6 }, name));
    }
}

/// The expressions for the lengths of the lists in scope.
pub fn lengths(code: &Code, place: Node) -> Vec<String> {
    code.variables.nearest(place).filter_map(|it| it.length(code.idioms)).take(3).collect()
}

/// The expression for the length of `list`, if that is a variable which may be one.
pub fn length_of(code: &Code, list: Node) -> Option<String> {
    let variable = code.variables.named(list)?;
    let may_be_one = !code.is_typed() && !code.is_number(list);
    let guess = code.idioms.lengths.first().filter(|_| may_be_one);
    variable.length(code.idioms).or(guess.map(|it| it.replace('$', list.text())))
}
