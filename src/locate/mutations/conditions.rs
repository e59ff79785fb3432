//! A condition with one clause added or removed, or with its clauses joined differently.

use super::clauses::{clauses, negated, new_clauses};
use super::guards::guards_of;
use super::prelude::*;

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    let [always, never] =
        if code.idioms.has_booleans { code.operators.booleans } else { ["1", "0"] };
    for node in code.root.descendants().filter(|node| node.kind() != "condition_clause") {
        let returned = node.named_children().next().filter(|_| node.kind() == "return_statement");
        let stored =
            node.field("value").or(node.field("right")).filter(|_| !node.is_any(&BINARIES));
        let value = returned.or(stored).map(unbracketed).filter(|&it| is_test(it));
        let has_variable = |it: &Node| code.uses(*it).next().is_some();
        let Some(condition) = condition(node).or(value).filter(has_variable) else { continue };
        rejoined(code, condition, out);
        extended(code, condition, out);
        if !node.is_any(&LOOPS) && nodes::condition(node).is_some() {
            let constant =
                |holds, text| Mutation::replacing(Category::Constant(holds), 4, condition, text);
            out.extend([constant(true, always), constant(false, never)]);
        }
        if let Some(body) = node.field("consequence") {
            guarded(code, condition, body, out);
        }
    }
}

/// A guard for `body` comes last, since the other clauses may make it safe to test.
fn guarded(code: &Code, condition: Node, body: Node, out: &mut Vec<Mutation>) {
    let is_tight = !is_operation(condition, &["or", "||"]) && condition.is_any(&BINARIES);
    let rest = if is_tight { condition.text().into() } else { bracketed(condition) };
    let guards = guards_of(code, body, condition.start()).into_iter();
    for guard in guards.filter(|guard| !rest.contains(guard)) {
        out.push(rewritten(4, condition, format!("{rest} {} {guard}", code.operators.and)));
    }
}

fn rewritten(cost: u8, node: Node, text: impl Into<String>) -> Mutation {
    Mutation::replacing(Category::Condition, cost, node, text)
}

fn rejoined(code: &Code, condition: Node, out: &mut Vec<Mutation>) {
    let mut flips = Vec::new();
    for node in condition.descendants() {
        if let Some(operation @ Operation { left, sign, right }) = operation(node, CONNECTIVES) {
            let is_and = sign.is_any(&["and", "&&"]);
            let other = if is_and { code.operators.or } else { code.operators.and };
            flips.push(Change::new(sign.range(), other));
            out.push(rewritten(2, sign, other));
            out.push(rewritten(3, node, left.text()).highlighting(right.range()));
            out.push(rewritten(3, node, right.text()).highlighting(left.range()));
            // The second clause may be the one that guards the first.
            let swapped = format!("{} {} {}", bracketed(right), sign.text(), bracketed(left));
            out.push(rewritten(4, node, swapped));
            regrouped(node, operation, out);
        }
        out.extend(negated(node).map(|operand| rewritten(3, node, operand.text())));
    }
    out.push(Mutation::new(Category::Condition, 2, flips));
    let clauses = clauses(condition).into_iter().filter(|&it| !is_operation(it, COMPARISONS));
    for node in clauses.chain([condition]) {
        out.push(rewritten(4, node, code.operators.not.replace('$', &bracketed(node))));
    }
}

/// `a and (b or c)` for `a and b or c`, and `(a or b) and c` for `a or b and c`.
fn regrouped(node: Node, operation: Operation, out: &mut Vec<Mutation>) {
    let [left, sign, right] = operation.texts();
    let other_kind = |side| nodes::operation(side, CONNECTIVES).filter(|it| it.sign.text() != sign);
    if let Some([first, inner, middle]) = other_kind(operation.left).map(Operation::texts) {
        out.push(rewritten(3, node, format!("{first} {inner} ({middle} {sign} {right})")));
    }
    if let Some([middle, inner, last]) = other_kind(operation.right).map(Operation::texts) {
        out.push(rewritten(3, node, format!("({left} {sign} {middle}) {inner} {last}")));
    }
}

fn extended(code: &Code, condition: Node, out: &mut Vec<Mutation>) {
    // Inside `not (…)`, a new clause joins the others.
    let inner = negated(condition).map(unbracketed);
    let joined = inner.filter(|it| is_operation(*it, CONNECTIVES)).unwrap_or(condition);
    let is_loop = is_just_below_a_loop(condition);
    let own_sign = nodes::operation(joined, CONNECTIVES).map(|operation| operation.sign.text());
    for sign in [code.operators.or, code.operators.and] {
        let is_foreign = own_sign.is_some_and(|own| own != sign);
        let is_loose = is_foreign || !joined.is_any(&BINARIES) && negated(joined).is_none();
        let rest = if is_loose { bracketed(joined) } else { joined.text().to_owned() };
        for (cost, clause) in new_clauses(code, joined, sign) {
            // It comes first, so that it can guard the others.
            let text = format!("{clause} {sign} {rest}");
            // A loop rarely lacks a reason to go on.
            let prolongs_loop = is_loop && sign == code.operators.or;
            let cost = cost + 2 * u8::from(is_foreign || prolongs_loop);
            if !repeats_a_clause(joined, &clause) && cost <= 6 {
                out.push(rewritten(cost, joined, text).highlighting(condition.range()));
            }
        }
    }
}

/// Whether `condition` already has `clause` or its opposite. Then the clause either does nothing, or
/// decides the whole condition.
fn repeats_a_clause(condition: Node, clause: &str) -> bool {
    const OPPOSITES: [[&str; 2]; 3] = [["<", ">="], [">", "<="], ["==", "!="]];
    let bare = |text: &str| text.replace("not ", "").replace(['(', ')', ' '], "");
    let new = bare(clause.strip_prefix('!').unwrap_or(clause));
    let is_opposite = |operation: Operation| {
        let [left, sign, right] = operation.texts();
        let signs = OPPOSITES.iter().filter(|pair| pair.contains(&sign)).flatten();
        signs.into_iter().any(|sign| bare(&format!("{left}{sign}{right}")) == new)
    };
    let is_same =
        |old: Node| bare(old.text()) == new || operations(old).into_iter().any(is_opposite);
    clauses(condition).into_iter().any(is_same)
}
