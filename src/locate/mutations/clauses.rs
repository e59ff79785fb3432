//! The clauses that a condition has, and those that it may lack.

use std::collections::BTreeSet;

use super::prelude::*;
use super::values;

/// New clauses are made of this many of a condition's own values, and this many bounds.
const MOST_VALUES: usize = 3;
const MOST_BOUNDS: usize = 4;
/// And this many are taken from other conditions.
const MOST_BORROWED: usize = 4;

/// A value that a number may be compared with, and the usual comparisons after `and` and `or`.
type Bound = (String, [&'static [&'static str]; 2]);

/// Those of an upper bound, such as a length.
const UPPER: [&[&str]; 2] = [&["<"], &[">="]];
/// Those of a number that the condition itself has.
const CONSTANT: [&[&str]; 2] = [&["==", "!="], &["=="]];

/// What `and` and `or` join.
pub fn clauses(condition: Node<'_>) -> Vec<Node<'_>> {
    let inner = unbracketed(condition);
    match (nodes::operation(inner, CONNECTIVES), negated(inner)) {
        (Some(operation), _) => [clauses(operation.left), clauses(operation.right)].concat(),
        (_, Some(operand)) => clauses(operand),
        _ => vec![inner],
    }
}

/// The `x` of `not x`.
pub fn negated(node: Node<'_>) -> Option<Node<'_>> {
    let is_negation = node.children().next().is_some_and(|sign| sign.is_any(&["!", "not"]));
    node.named_children().next().filter(|_| is_negation)
}

/// Each with its cost. `sign` will join it to `condition`.
pub fn new_clauses(code: &Code, condition: Node, sign: &str) -> Vec<(u8, String)> {
    let values = numbers_in(code, condition);
    let is_or = sign == code.operators.or;
    let mut new = comparisons(&values, &bounds(code, condition), sign, is_or);
    for length in values::lengths(code, condition) {
        new.push((5, format!("{length} {} 0", if is_or { "==" } else { ">" })));
    }
    // What is asked of one variable may have to be asked of its neighbour too.
    for clause in clauses(condition) {
        let names = code.uses(clause).map(Node::text).filter(|name| values.contains(name));
        let is_absent = |other: &&&str| !clause.tokens().any(|it| it.text() == **other);
        for (name, other) in iproduct!(names, values.iter().filter(is_absent)) {
            let same = code.uses_of(name, clause);
            let changes = same.map(|it| Change::new(it.range(), *other)).collect_vec();
            new.push((3, changed(code.text, clause.range(), &changes)));
        }
    }
    // `items[i - 2]` needs `i >= 2`.
    let is_access = |it: Node| it.is_any(&SUBSCRIPTS) || it.is_any(&CALLS);
    let indexes = condition.descendants().filter(|node| node.ancestors().take(3).any(is_access));
    for index in indexes.filter_map(|node| nodes::operation(node, &["-"])).filter(|_| !is_or) {
        new.push((3, format!("{} >= {}", index.left.text(), index.right.text())));
    }
    for clause in borrowed_clauses(code, condition) {
        new.push((5, clause.text().to_owned()));
        new.push((5, code.operators.not.replace('$', &bracketed(clause))));
    }
    for [one, other] in later_pairs(code, condition) {
        new.extend(["==", "!="].map(|sign| (5, format!("{one} {sign} {other}"))));
    }
    let visible = code.variables.visible(condition.start());
    for flag in visible.filter(|it| it.value_type == ValueType::Boolean) {
        new.push((5, flag.name.text().to_owned()));
        new.push((5, code.operators.not.replace('$', flag.name.text())));
    }
    new
}

/// Of `values` with each other and with `bounds`.
fn comparisons(values: &[&str], bounds: &[Bound], sign: &str, is_or: bool) -> Vec<(u8, String)> {
    let mut new = Vec::new();
    for comparison in ["==", "!=", "<", ">=", ">", "<="] {
        // `or x != y` is nearly always true, which is rarely what a condition lacks.
        let extra = if is_or && comparison == "!=" { 2 } else { 0 };
        for (index, value) in values.iter().enumerate() {
            let cost = extra + if comparison.contains(['<', '>']) { 6 } else { 4 };
            let others = values[index + 1..].iter();
            new.extend(others.map(|other| (cost, format!("{value} {comparison} {other}"))));
        }
        for (bound, usual) in bounds {
            let is_usual = usual[usize::from(is_or)].contains(&comparison);
            let cost = extra + if is_usual { 4 } else { 6 };
            let each = Vec::from_iter(values.iter().map(|it| format!("{it} {comparison} {bound}")));
            if each.len() > 1 && is_usual {
                new.push((cost, each.join(&format!(" {sign} "))));
            }
            new.extend(each.into_iter().map(|clause| (cost, clause)));
        }
    }
    new
}

/// The pairs of numbers that the conditions after an `else` are about.
fn later_pairs<'t>(code: &Code<'t>, condition: Node<'t>) -> BTreeSet<[&'t str; 2]> {
    let statement = condition.ancestors().find(|node| node.is_any(&IFS));
    let pair = |later: Node<'t>| {
        let numbers = code.uses(later).filter(|&it| code.is_number(it)).map(Node::text);
        numbers.sorted().dedup().collect_array()
    };
    let branches = statement.into_iter().flat_map(alternatives);
    branches.filter_map(nodes::condition).filter_map(pair).collect()
}

/// The comparisons that other conditions make of the same variables.
fn borrowed_clauses<'t>(code: &Code<'t>, condition: Node<'t>) -> Vec<Node<'t>> {
    let is_shared = |name: Node| code.uses_of(name.text(), condition).next().is_some();
    let is_visible = |name: Node| code.variables.reaches(name, condition.start());
    let fits = |&it: &Node<'t>| code.uses(it).any(is_shared) && code.uses(it).all(is_visible);
    let others = code.root.descendants().filter(|&it| !condition.contains(it));
    others.filter(|&it| is_operation(it, COMPARISONS)).filter(fits).take(MOST_BORROWED).collect()
}

/// Both sides of each comparison in a condition.
fn compared(condition: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let operations = condition.descendants().flat_map(operations);
    operations.filter(|it| it.sign.is_any(COMPARISONS)).flat_map(|it| [it.left, it.right])
}

/// The numbers that a condition is about.
fn numbers_in<'t>(code: &Code<'t>, condition: Node<'t>) -> Vec<&'t str> {
    let mut values: Vec<&str> = Vec::new();
    let sides = compared(condition).filter(|&side| is_variable_or_item(side));
    for name in sides.chain(code.uses(condition)).filter(|&it| code.is_number(it)) {
        values.push(name.text());
        // A variable that was declared together with it is likely to be of the same kind.
        let home = code.variables.named(name).map(|variable| variable.declarer);
        let is_sibling =
            |it: &&Variable| Some(it.declarer) == home && it.value_type == ValueType::Number;
        let siblings = code.variables.visible(condition.start()).filter(is_sibling);
        values.extend(siblings.map(|it| it.name.text()));
    }
    // So are the items that are taken from one list by number, such as `pair[0]` and `pair[1]`.
    for item in code.root.of_kind(&SUBSCRIPTS) {
        let [list, _, index, _] = Vec::from_iter(item.tokens())[..] else { continue };
        let is_used = index.is_any(&NUMBERS) && code.uses_of(list.text(), condition).count() > 0;
        if is_used && code.variables.type_of(item).may_be(ValueType::Number) {
            values.push(item.text());
        }
    }
    values.into_iter().unique().take(MOST_VALUES).collect()
}

/// What the numbers of a condition may be compared with.
fn bounds(code: &Code, condition: Node) -> Vec<Bound> {
    let mut bounds: Vec<Bound> = vec![("0".into(), [&[">=", ">", "!=", "=="], &["<", "==", "<="]])];
    for side in compared(condition).filter(|&it| !is_variable_or_item(it) && code.is_number(it)) {
        bounds.push((side.text().into(), if side.is_any(&NUMBERS) { CONSTANT } else { UPPER }));
    }
    bounds.extend(values::lengths(code, condition).into_iter().map(|length| (length, UPPER)));
    bounds.push(("1".into(), [&[">"], &["=="]]));
    bounds.into_iter().unique_by(|(text, _)| text.clone()).take(MOST_BOUNDS).collect()
}
