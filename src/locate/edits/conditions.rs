//! A condition with a clause more or less, or with its clauses joined in another way.

use std::collections::BTreeSet;

use super::values;
use crate::check::Language;
use crate::locate::code::Code;
use crate::locate::code::nodes::{self, COMPARISONS, CONNECTIVES, NUMBERS, bracketed};
use crate::locate::code::sorts::Sort;
use crate::locate::edit::{Change, Edit, Kind, changed};
use crate::syntax::Node;

/// New clauses are made of this many of a condition's own values, and this many bounds.
const MOST_VALUES: usize = 3;
const MOST_BOUNDS: usize = 4;
const MOST_BORROWED: usize = 4;

/// What a number may be compared with.
struct Bound {
    text: String,
    /// The usual ones in a clause after `and`, and in one after `or`.
    comparisons: [&'static [&'static str]; 2],
}

/// Those of an upper bound, such as a length.
const UPPER: [&[&str]; 2] = [&["<"], &[">="]];

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    for node in code.root.descendants() {
        let returned = node.named_children().next().filter(|_| node.kind() == "return_statement");
        let stored =
            node.field("value").or(node.field("right")).filter(|_| !node.is_any(nodes::BINARIES));
        let is_test =
            |value: &Node| nodes::operation(*value, &[COMPARISONS, CONNECTIVES].concat()).is_some();
        let value = returned.or(stored).map(nodes::unbracketed).filter(is_test);
        let condition =
            nodes::condition(node).or(value).filter(|it| code.uses(*it).next().is_some());
        if let Some(condition) = condition.filter(|_| node.kind() != "condition_clause") {
            rejoined(code, condition, edits);
            extended(code, condition, edits);
            // What an `if` guards may have to happen every time.
            if node.is_any(nodes::IFS) && node.field("alternative").is_none() {
                let always = if code.dialect.is(Language::Python) {
                    "True"
                } else if code.dialect.is(Language::C) {
                    "1"
                } else {
                    "true"
                };
                edits.push(Edit::replacing(Kind::Condition, 5, condition, always));
            }
        }
    }
}

/// What `and` and `or` join.
fn clauses(condition: Node<'_>) -> Vec<Node<'_>> {
    let inner = nodes::unbracketed(condition);
    match (nodes::operation(inner, CONNECTIVES), negated(inner)) {
        (Some(operation), _) => [clauses(operation.left), clauses(operation.right)].concat(),
        (_, Some(operand)) => clauses(operand),
        _ => vec![inner],
    }
}

/// The `x` of `not x`.
fn negated(node: Node<'_>) -> Option<Node<'_>> {
    let is_negation = node.children().next().is_some_and(|sign| sign.is_any(&["!", "not"]));
    node.named_children().next().filter(|_| is_negation)
}

fn rejoined(code: &Code, condition: Node, edits: &mut Vec<Edit>) {
    let mut flips = Vec::new();
    for node in condition.descendants() {
        if let Some(operation) = nodes::operation(node, CONNECTIVES) {
            let is_and = operation.sign.is_any(&["and", "&&"]);
            let other = if is_and { code.dialect.or } else { code.dialect.and };
            flips.push(Change::new(operation.sign.range(), other));
            edits.push(Edit::replacing(Kind::Condition, 2, operation.sign, other));
            for (kept, dropped) in
                [(operation.left, operation.right), (operation.right, operation.left)]
            {
                edits.push(Edit::replacing(Kind::Condition, 3, node, kept.text()).marking(dropped));
            }
            // The second clause may be the one that guards the first.
            let swapped = format!(
                "{} {} {}",
                bracketed(operation.right),
                operation.sign.text(),
                bracketed(operation.left)
            );
            edits.push(Edit::replacing(Kind::Condition, 4, node, swapped));
            edits.extend(regrouped(node, operation));
        }
        if let Some(operand) = negated(node) {
            edits.push(Edit::replacing(Kind::Condition, 3, node, operand.text()));
        }
    }
    edits.push(Edit::new(Kind::Condition, 2, flips));
    let clauses =
        clauses(condition).into_iter().filter(|it| nodes::operation(*it, COMPARISONS).is_none());
    for node in clauses.chain([condition]) {
        edits.push(Edit::replacing(
            Kind::Condition,
            4,
            node,
            code.dialect.not.replace('$', &bracketed(node)),
        ));
    }
}

/// `a and (b or c)` for `a and b or c`, and `(a or b) and c` for `a or b and c`.
fn regrouped(node: Node, operation: nodes::Operation) -> Vec<Edit> {
    let (left, sign, right) = (operation.left, operation.sign.text(), operation.right);
    let differs =
        |side| nodes::operation(side, CONNECTIVES).filter(|inner| inner.sign.text() != sign);
    let texts = [
        differs(left).map(|it| {
            format!(
                "{} {} ({} {sign} {})",
                it.left.text(),
                it.sign.text(),
                it.right.text(),
                right.text()
            )
        }),
        differs(right).map(|it| {
            format!(
                "({} {sign} {}) {} {}",
                left.text(),
                it.left.text(),
                it.sign.text(),
                it.right.text()
            )
        }),
    ];
    texts
        .into_iter()
        .flatten()
        .map(|text| Edit::replacing(Kind::Condition, 3, node, text))
        .collect()
}

fn extended(code: &Code, condition: Node, edits: &mut Vec<Edit>) {
    // Inside `not (…)`, a new clause joins the others.
    let inner = negated(condition).map(nodes::unbracketed);
    let joined =
        inner.filter(|it| nodes::operation(*it, CONNECTIVES).is_some()).unwrap_or(condition);
    let is_loop = condition.ancestors().take(2).any(|it| it.is_any(nodes::LOOPS));
    let own_sign = nodes::operation(joined, CONNECTIVES).map(|operation| operation.sign.text());
    for sign in [code.dialect.or, code.dialect.and] {
        let is_foreign = own_sign.is_some_and(|own| own != sign);
        let is_loose = is_foreign || !joined.is_any(nodes::BINARIES) && negated(joined).is_none();
        let rest = if is_loose { bracketed(joined) } else { joined.text().to_owned() };
        for (oddness, clause) in new_clauses(code, joined, sign) {
            // It comes first, so that it can guard the others.
            let text = format!("{clause} {sign} {rest}");
            // A loop seldom lacks a reason to go on.
            let prolongs_loop = is_loop && sign == code.dialect.or;
            let oddness = oddness + 2 * u8::from(is_foreign || prolongs_loop);
            if !joined.text().contains(&clause) && oddness <= 6 {
                edits.push(
                    Edit::replacing(Kind::Condition, oddness, joined, text).marking(condition),
                );
            }
        }
    }
}

/// Each with its oddness. `sign` will join it to `condition`.
fn new_clauses(code: &Code, condition: Node, sign: &str) -> Vec<(u8, String)> {
    let (values, bounds) = operands(code, condition);
    let mut new = Vec::new();
    let is_or = sign == code.dialect.or;
    for comparison in ["==", "!=", "<", ">=", ">", "<="] {
        // `or x != y` is nearly always true, which is seldom what a condition lacks.
        let extra = if is_or && comparison == "!=" { 2 } else { 0 };
        for (index, value) in values.iter().enumerate() {
            let oddness = extra + if comparison.contains(['<', '>']) { 6 } else { 4 };
            for other in &values[index + 1..] {
                new.push((oddness, format!("{value} {comparison} {other}")));
            }
        }
        for bound in &bounds {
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
    for index in indexes
        .filter_map(|node| nodes::operation(node, &["-"]))
        .filter(|_| sign == code.dialect.and)
    {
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

/// The pairs of numbers that the conditions after an `else` are about.
fn pairs_of_later_branches<'t>(
    code: &Code<'t>,
    condition: Node<'t>,
) -> BTreeSet<(&'t str, &'t str)> {
    let statement = condition.ancestors().find(|node| node.is_any(nodes::IFS));
    let branches = statement.into_iter().flat_map(super::statements::alternatives);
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

/// The numbers that a condition is about, and what they may be compared with.
fn operands<'t>(code: &Code<'t>, condition: Node<'t>) -> (Vec<&'t str>, Vec<Bound>) {
    let is_number = |node: &Node| code.variables.sort_of(*node) == Sort::Number;
    let compared = condition
        .descendants()
        .flat_map(nodes::operations)
        .filter(|it| it.sign.is_any(COMPARISONS));
    let sides: Vec<Node> = compared.flat_map(|it| [it.left, it.right]).collect();
    let is_bound = |node: &Node| !node.is_name() && !node.is_any(nodes::SUBSCRIPTS);

    let mut values: Vec<&str> = Vec::new();
    let names = sides.iter().copied().filter(|side| !is_bound(side)).chain(code.uses(condition));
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

    let bound = |text: &str, comparisons| Bound { text: text.to_owned(), comparisons };
    let mut bounds = vec![bound("0", [&[">=", ">", "!=", "=="], &["<", "==", "<="]])];
    let own = sides.iter().filter(|side| is_bound(side) && is_number(side));
    let own = own.map(|side| match side.is_any(NUMBERS) {
        true => bound(side.text(), [&["==", "!="], &["=="]]),
        false => bound(side.text(), UPPER),
    });
    let lengths = values::lengths(code, condition).into_iter().map(|length| bound(&length, UPPER));
    for bound in own.chain(lengths).chain([bound("1", [&[">"], &["=="]])]) {
        if bounds.iter().all(|known| known.text != bound.text) {
            bounds.push(bound);
        }
    }
    bounds.truncate(MOST_BOUNDS);
    (values, bounds)
}
