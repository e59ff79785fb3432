//! The clauses that a condition has, and those that it may lack.

use std::collections::BTreeSet;

use super::values;
use crate::locate::code::Code;
use crate::locate::code::nodes::{self, COMPARISONS, CONNECTIVES, NUMBERS, bracketed};
use crate::locate::code::sorts::Sort;
use crate::locate::edit::{Change, changed};
use crate::syntax::Node;

/// New clauses are made of this many of a condition's own values, and this many bounds.
const MOST_VALUES: usize = 3;
const MOST_BOUNDS: usize = 4;
/// And so many are taken from other conditions.
const MOST_BORROWED: usize = 4;

/// What a number may be compared with.
struct Bound {
    text: String,
    /// The usual ones in a clause after `and`, and in one after `or`.
    comparisons: [&'static [&'static str]; 2],
}

/// Those of an upper bound, such as a length.
const UPPER: [&[&str]; 2] = [&["<"], &[">="]];
/// Those of a number that the condition itself has.
const CONSTANT: [&[&str]; 2] = [&["==", "!="], &["=="]];

/// What `and` and `or` join.
pub fn clauses(condition: Node<'_>) -> Vec<Node<'_>> {
    let inner = nodes::unbracketed(condition);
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

/// Each with its oddness. `sign` will join it to `condition`.
pub fn new_clauses(code: &Code, condition: Node, sign: &str) -> Vec<(u8, String)> {
    let values = numbers_in(code, condition);
    let is_or = sign == code.dialect.or;
    let mut new = comparisons(&values, &bounds(code, condition), sign, is_or);
    for length in values::lengths(code, condition) {
        new.push((5, format!("{length} {} 0", if is_or { "==" } else { ">" })));
    }
    // What is asked of one variable may have to be asked of its neighbour too.
    for clause in clauses(condition) {
        for name in code.uses(clause).filter(|name| values.contains(&name.text())) {
            for other in
                values.iter().filter(|other| !clause.tokens().any(|it| it.text() == **other))
            {
                let same = code.uses(clause).filter(|it| it.text() == name.text());
                let changes: Vec<_> = same.map(|it| Change::new(it.range(), *other)).collect();
                new.push((3, changed(code.text, clause.range(), &changes)));
            }
        }
    }
    // `items[i - 2]` needs `i >= 2`.
    let indexes = condition.descendants().filter(|node| {
        node.ancestors().take(3).any(|it| it.is_any(nodes::SUBSCRIPTS) || it.is_any(nodes::CALLS))
    });
    for index in indexes.filter_map(|node| nodes::operation(node, &["-"])).filter(|_| !is_or) {
        new.push((3, format!("{} >= {}", index.left.text(), index.right.text())));
    }
    new.extend(borrowed_clauses(code, condition).map(|clause| (5, clause)));
    for (one, other) in pairs_of_later_branches(code, condition) {
        new.extend(["==", "!="].map(|sign| (5, format!("{one} {sign} {other}"))));
    }
    for flag in code.variables.visible(condition.range().start).filter(|it| it.sort == Sort::Truth)
    {
        new.push((5, flag.name.text().to_owned()));
        new.push((5, code.dialect.not.replace('$', flag.name.text())));
    }
    new
}

/// Of `values` with each other and with `bounds`.
fn comparisons(values: &[&str], bounds: &[Bound], sign: &str, is_or: bool) -> Vec<(u8, String)> {
    let mut new = Vec::new();

    for comparison in ["==", "!=", "<", ">=", ">", "<="] {
        // `or x != y` is nearly always true, which is seldom what a condition lacks.
        let extra = if is_or && comparison == "!=" { 2 } else { 0 };
        for (index, value) in values.iter().enumerate() {
            let oddness = extra + if comparison.contains(['<', '>']) { 6 } else { 4 };
            for other in &values[index + 1..] {
                new.push((oddness, format!("{value} {comparison} {other}")));
            }
        }
        for bound in bounds {
            let is_usual = bound.comparisons[usize::from(is_or)].contains(&comparison);
            let oddness = extra + if is_usual { 4 } else { 6 };
            let each: Vec<String> =
                values.iter().map(|value| format!("{value} {comparison} {}", bound.text)).collect();
            if each.len() > 1 && is_usual {
                new.push((oddness, each.join(&format!(" {sign} "))));
            }
            new.extend(each.into_iter().map(|clause| (oddness, clause)));
        }
    }
    new
}

/// The pairs of numbers that the conditions after an `else` are about.
fn pairs_of_later_branches<'t>(
    code: &Code<'t>,
    condition: Node<'t>,
) -> BTreeSet<(&'t str, &'t str)> {
    let statement = condition.ancestors().find(|node| node.is_any(nodes::IFS));
    let branches = statement.into_iter().flat_map(nodes::alternatives);
    let mut pairs = BTreeSet::new();
    for later in branches.filter_map(nodes::condition) {
        let numbers = code.uses(later).filter(|it| code.variables.sort_of(*it) == Sort::Number);
        let names: BTreeSet<&str> = numbers.map(Node::text).collect();
        if let [one, other] = names.into_iter().collect::<Vec<_>>()[..] {
            pairs.insert((one, other));
        }
    }
    pairs
}

/// The comparisons that other conditions make of the same variables, and their opposites.
fn borrowed_clauses(code: &Code, condition: Node) -> impl Iterator<Item = String> {
    let is_shared = |name: Node| code.uses(condition).any(|own| own.text() == name.text());
    let is_visible = |name: Node| {
        code.variables.named(name).is_none_or(|it| it.scope.contains(&condition.range().start))
    };
    let mut found = Vec::new();
    for node in code.root.descendants().filter(|node| !condition.contains(*node)) {
        if nodes::operation(node, COMPARISONS).is_some()
            && code.uses(node).any(is_shared)
            && code.uses(node).all(is_visible)
        {
            found.push(node.text().to_owned());
            found.push(code.dialect.not.replace('$', &bracketed(node)));
        }
    }
    found.into_iter().take(2 * MOST_BORROWED)
}

/// Both sides of each comparison in a condition.
fn compared(condition: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let operations = condition.descendants().flat_map(nodes::operations);
    operations.filter(|it| it.sign.is_any(COMPARISONS)).flat_map(|it| [it.left, it.right])
}

fn is_variable_or_item(node: Node) -> bool {
    node.is_name() || node.is_any(nodes::SUBSCRIPTS)
}

/// The numbers that a condition is about.
fn numbers_in<'t>(code: &Code<'t>, condition: Node<'t>) -> Vec<&'t str> {
    let is_number = |node: &Node| code.variables.sort_of(*node) == Sort::Number;
    let mut values: Vec<&str> = Vec::new();
    let sides = compared(condition).filter(|&side| is_variable_or_item(side));
    let names = sides.chain(code.uses(condition));
    for name in names.filter(is_number) {
        // A variable that was declared together with it is likely to be of the same kind.
        let home = code.variables.named(name).map(|variable| variable.declarer);
        let visible = code.variables.visible(condition.range().start);
        let siblings = visible
            .filter(|it| Some(it.declarer) == home && it.sort == Sort::Number)
            .map(|it| it.name.text());
        for text in [name.text()].into_iter().chain(siblings) {
            if !values.contains(&text) {
                values.push(text);
            }
        }
    }
    // So are the items that are taken from one list by number, such as `pair[0]` and `pair[1]`.
    for item in code.root.descendants().filter(|node| node.is_any(nodes::SUBSCRIPTS)) {
        let tokens: Vec<Node> = item.tokens().collect();
        let [list, _, index, _] = tokens[..] else { continue };
        let is_used = code.uses(condition).any(|name| name.text() == list.text());
        if is_used
            && index.is_any(NUMBERS)
            && code.variables.sort_of(item).may_be(Sort::Number)
            && !values.contains(&item.text())
        {
            values.push(item.text());
        }
    }
    values.truncate(MOST_VALUES);
    values
}

/// What the numbers of a condition may be compared with.
fn bounds(code: &Code, condition: Node) -> Vec<Bound> {
    let bound = |text: &str, comparisons| Bound { text: text.to_owned(), comparisons };
    let mut bounds = vec![bound("0", [&[">=", ">", "!=", "=="], &["<", "==", "<="]])];
    let is_bound =
        |&side: &Node| !is_variable_or_item(side) && code.variables.sort_of(side) == Sort::Number;
    let own = compared(condition)
        .filter(is_bound)
        .map(|side| bound(side.text(), if side.is_any(NUMBERS) { CONSTANT } else { UPPER }));
    let lengths = values::lengths(code, condition).into_iter().map(|length| bound(&length, UPPER));
    for bound in own.chain(lengths).chain([bound("1", [&[">"], &["=="]])]) {
        if bounds.iter().all(|known| known.text != bound.text) {
            bounds.push(bound);
        }
    }
    bounds.truncate(MOST_BOUNDS);
    bounds
}
