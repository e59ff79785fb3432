//! A missing guard: a test of the values that some statements use, before they run.

use super::prelude::*;
use super::values::length_of;

/// This many guards are tried for one statement or block.
const MOST_GUARDS: usize = 8;
const ADDERS: &[&str] = &["append", "add", "Add", "push"];
const REMOVERS: &[&str] = &["remove", "index"];
/// Functions that need a list with something in it.
const TAKERS: &[&str] = &["pop", "shift", "max", "min", "Max", "Min"];

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    for block in &code.blocks {
        let statements = block.statements.iter().copied();
        for statement in statements.filter(|&it| is_simple(it) && code.actions.contains(&it)) {
            let text = dedented(code, statement);
            let tests = guards_of(code, statement, statement.start());
            let guarded = tests.iter().map(|test| code.syntax.only_if(test, &text));
            out.extend(guarded.map(|it| Mutation::replacing(Category::Guard, 6, statement, it)));
        }
    }
    for (index, point) in code.insertion_points.iter().enumerate() {
        let additions = early_answers(code, point).into_iter().chain(skips(code, point));
        out.extend(additions.map(|(cost, text)| Mutation::adding(code, index, cost, &text)));
    }
}

/// What may have to hold for `body` to run, as it could be written at `offset`.
pub fn guards_of(code: &Code, body: Node, offset: usize) -> Vec<String> {
    let is_known = |part: &Node| code.uses(*part).all(|it| code.variables.reaches(it, offset));
    let parts = body.outline(|it| it != body && it.is_any(&LOOPS)).filter(is_known);
    let guards = |part| [for_change(code, part), for_access(code, part), for_call(code, part)];
    parts.flat_map(guards).flatten().unique().take(MOST_GUARDS).collect()
}

/// A change may be wanted only if it makes a difference, or only in one direction.
fn for_change(code: &Code, node: Node) -> Vec<String> {
    let Some(change) = operation(node, &["=", "+=", "-="]) else { return Vec::new() };
    let [target, sign, value] = change.texts();
    let is_variable = is_variable_or_item(change.right);
    let may_be_number = |it: Node| code.accepts(code.variables.type_of(it), ValueType::Number);
    let are_numbers = is_variable && may_be_number(change.left) && may_be_number(change.right);
    match sign {
        "=" if are_numbers => ["<", ">"].map(|it| format!("{value} {it} {target}")).into(),
        "=" if change.left.is_any(&SUBSCRIPTS) && change.right.tokens().count() <= 3 => {
            vec![format!("{target} != {}", bracketed(change.right))]
        }
        "+=" if are_numbers => vec![format!("{value} > 0")],
        "-=" if are_numbers => vec![format!("{value} <= {target}"), format!("{value} > 0")],
        "-=" if may_be_number(change.left) => vec![format!("{target} > 0")],
        _ => Vec::new(),
    }
}

/// An index has to be in range, and a divisor cannot be zero.
fn for_access(code: &Code, node: Node) -> Vec<String> {
    if let Some(Operation { left, right, .. }) = operation(node, &["/", "//", "%", "/=", "%="]) {
        let is_division = code.variables.type_of(left) != ValueType::Text;
        let may_be_zero = is_division && code.uses(right).next().is_some();
        return Vec::from_iter(may_be_zero.then(|| format!("{} != 0", bracketed(right))));
    }
    let parts = node.named_children().collect_array().filter(|_| node.is_any(&SUBSCRIPTS));
    let Some([list, index]) = parts else { return Vec::new() };
    let Some(length) = length_of(code, list) else { return Vec::new() };
    let index =
        index.named_children().next().filter(|_| index.text().starts_with('[')).unwrap_or(index);
    let (at, and) = (unbracketed(index).text(), code.operators.and);
    match code.uses(index).next() {
        _ if index.kind() == "slice" => Vec::new(),
        None => vec![format!("{length} > 0")],
        Some(_) => vec![format!("{at} < {length}"), format!("{at} >= 0 {and} {at} < {length}")],
    }
}

/// An item may have to be new to a list, or to be in it.
fn for_call(code: &Code, call: Node) -> Vec<String> {
    let (receiver, arguments) = (receiver(call), arguments(call));
    let has = |list: Node, item: Node| Some(fill(code.idioms.contains?, list.text(), item.text()));
    let guard = match (receiver, &arguments[..]) {
        (Some(list), &[item]) if is_call_of(call, ADDERS) => {
            has(list, item).map(|test| code.operators.not.replace('$', &format!("({test})")))
        }
        (Some(list), &[item]) if is_call_of(call, REMOVERS) => has(list, item),
        (Some(list), []) | (None, &[list]) if is_call_of(call, TAKERS) => {
            length_of(code, list).map(|length| format!("{length} > 0"))
        }
        _ => None,
    };
    Vec::from_iter(guard)
}

/// In a loop, a `continue` for the values that the statements after `point` cannot use.
fn skips(code: &Code, point: &InsertionPoint) -> Vec<(u8, String)> {
    let is_last = |it: Node| point.block.named_children().last() == Some(it);
    let next = point.next.filter(|&it| point.block.is_child_of(&LOOPS) && !is_last(it));
    let guards = next.map(|it| guards_of(code, it, point.offset)).unwrap_or_default();
    let jump = format!("continue{}", code.syntax.semicolon());
    let fails = |test: &String| code.operators.not.replace('$', &format!("({test})"));
    guards.iter().map(|test| (6, code.syntax.only_if(&fails(test), &jump))).collect()
}

/// At the start of a function, an answer for an empty list and for the smallest numbers.
fn early_answers(code: &Code, point: &InsertionPoint) -> Vec<(u8, String)> {
    let is_first = point.previous.is_none_or(|it| core(it).is_any(&STRINGS));
    let function = point.block.parent().filter(|it| it.is_any(&FUNCTIONS));
    let Some(function) = function.filter(|_| is_first && point.next.is_some()) else {
        return Vec::new();
    };
    let mut tests = Vec::new();
    for variable in code.variables.visible(point.offset).filter(|it| function.contains(it.name)) {
        let name = variable.name.text();
        tests.extend(variable.length(code.idioms).map(|length| (4, format!("{length} == 0"))));
        if variable.value_type.may_be(ValueType::Number) {
            tests.extend(
                [(4, "< 2"), (6, "< 1"), (6, "== 2")]
                    .map(|(cost, test)| (cost, format!("{name} {test}"))),
            );
        }
    }
    let answers = constant_answers(code, function);
    let guard = |((cost, test), answer): (&(u8, String), &String)| {
        (*cost, code.syntax.only_if(test, &format!("return {answer}{}", code.syntax.semicolon())))
    };
    iproduct!(&tests, &answers).map(guard).collect()
}

/// The constants that a function returns, and those that the variables which it returns start with.
fn constant_answers(code: &Code, function: Node) -> Vec<String> {
    let returns = function.of_kind(&["return_statement", "return_expression"]);
    let mut answers = Vec::new();
    for value in returns.filter_map(|it| it.named_children().next()).map(unbracketed) {
        let initial = code.variables.named(value).and_then(|it| it.initial);
        let constant =
            [value].into_iter().chain(initial).find(|&it| code.uses(it).next().is_none());
        answers.extend(constant.map(Node::text));
        match code.variables.type_of(value) {
            ValueType::Number if constant != Some(value) => answers.extend(["0", "1"]),
            ValueType::Boolean if code.idioms.has_booleans => {
                answers.extend(code.operators.booleans)
            }
            ValueType::Boolean | ValueType::Unknown if !code.is_typed() => answers.push("0"),
            ValueType::List if !code.is_typed() => answers.push("[]"),
            _ => {}
        }
    }
    answers.into_iter().unique().map(String::from).collect()
}
