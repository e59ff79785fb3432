//! A conversion that was left out, such as `int(…)`, a cast or `.lower()`.

use super::prelude::*;

/// Functions that keep their argument for later, or count up to it.
const TAKE_NUMBERS: &[&str] = &["append", "add", "push", "unshift", "range"];

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    for node in code.root.descendants().filter(|node| node.is_named()) {
        for (cost, pattern) in node.parent().iter().flat_map(|&it| conversions(code, node, it)) {
            let inner = if pattern.contains("($)") { node.text().into() } else { bracketed(node) };
            out.push(Mutation::replacing(Category::Value, cost, node, fill(pattern, &inner, "")));
        }
    }
}

/// The patterns that may be missing around `node`, each after its cost.
fn conversions(code: &Code, node: Node, parent: Node) -> Vec<(u8, &'static str)> {
    let (idioms, value_type) = (code.idioms, code.variables.type_of(node));
    let is_part = [&BINARIES, &LOOPS, &MEMBERS, &SUBSCRIPTS].iter().any(|it| parent.is_any(it));
    let is_stored = !is_part && value_of(parent) == Some(node);
    let mut found = Vec::new();
    let mut add_if = |applies: bool, cost: u8, patterns: &[&'static str]| {
        found.extend(patterns.iter().filter(|_| applies).map(|&pattern| (cost, pattern)));
    };

    for &pattern in idioms.number_conversions {
        let Some(cost) = cost_for_number(pattern, node, parent, is_stored) else { continue };
        let may_be_number = value_type.may_be(ValueType::Number);
        add_if(may_be_number && is_declared(code, pattern, node), cost, &[pattern]);
    }

    let is_equated = is_operation(parent, &["==", "!=", "===", "!=="]);
    let is_item = node.is_any(&SUBSCRIPTS) || node.is_any(&CALLS) && node.text().contains("At(");
    let is_letter = is_item && value_type.may_be(ValueType::Character)
        || is_use(node) && value_type == ValueType::Character;
    add_if(is_equated && is_letter, 4, idioms.letter_conversions);

    let is_list = is_use(node) && matches!(value_type, ValueType::List | ValueType::Array);
    let is_in_string = parent.is_any(&INTERPOLATIONS) && idioms.can_nest_quotes;
    let is_argument = parent.kind().starts_with("argument");
    let is_printed = is_in_string || is_argument && node.ancestors().any(|it| code.is_print(it));
    add_if(is_list && is_printed, 3, idioms.list_conversions);

    let is_operand = parent.is_any(&BINARIES) && is_use(node);
    let needs_number = is_stored || is_operand || is_taken_as_number(code, node, parent);
    // A variable that is taken for a number only because of its use may still hold a text.
    let is_guessed =
        is_use(node) && code.variables.named(node).is_some_and(|it| it.initial.is_none());
    let may_be_text = value_type.may_be(ValueType::Text) || is_guessed && !is_stored;
    // Fractions are rarer than whole numbers, so they are tried only where the text is read.
    for (cost, parser) in (4..).zip(idioms.parsers).take(if is_operand { 1 } else { usize::MAX }) {
        add_if(needs_number && may_be_text && !is_literal(node), cost, &[parser]);
    }
    add_if(is_stored && is_call_of(node, &["split"]), 4, idioms.list_parsers);

    let is_text = code.accepts(value_type, ValueType::Text) && !is_literal(node);
    add_if(is_text && is_stored, 4, idioms.text_conversions);
    found
}

fn is_literal(node: Node) -> bool {
    node.is_any(&NUMBERS) || node.is_any(&STRINGS)
}

/// `None` if the conversion `pattern` makes no sense around the number `node`.
fn cost_for_number(pattern: &str, node: Node, parent: Node, is_stored: bool) -> Option<u8> {
    // A cast of the first operand decides how a product or a quotient is worked out.
    let leads = operation(parent, &["/", "*"]).is_some_and(|it| it.left == node);
    let is_whole_calculation = is_operation(node, ARITHMETIC) && !is_operation(parent, ARITHMETIC);
    let drops_sign = is_whole_calculation && pattern.to_lowercase().contains("abs");
    let is_cast = pattern.starts_with('(');
    match pattern {
        _ if is_cast && leads && !is_literal(node) => Some(3),
        _ if is_operation(node, &["/"]) && (!is_cast || pattern.starts_with("(int)")) => Some(4),
        _ if drops_sign && node.text().contains('-') => Some(4),
        _ => (drops_sign && is_stored).then_some(5),
    }
}

/// `fabs` is known only from its header. A compiler guesses at `abs`, but not at the start of a `for`.
fn is_declared(code: &Code, pattern: &str, place: Node) -> bool {
    let headers = code.idioms.math_headers;
    if headers.is_empty() || !pattern.contains("abs") {
        return true;
    }
    let has_header = headers.iter().any(|header| code.text.contains(header));
    let starts_loop = place.ancestors().any(|it| it.field_name() == "initializer");
    !starts_loop && (has_header || pattern.starts_with("abs"))
}

/// Whether it is an item that is combined with a number, or an argument of [`TAKE_NUMBERS`].
fn is_taken_as_number(code: &Code, node: Node, parent: Node) -> bool {
    let is_item = node.is_any(&SUBSCRIPTS) && parent.is_any(&BINARIES);
    let call = parent.parent().filter(|_| parent.field_name() == "arguments");
    is_item && parent.named_children().any(|side| code.is_number(side))
        || call.is_some_and(|call| is_call_of(call, TAKE_NUMBERS))
}
