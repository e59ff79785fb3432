//! A condition with a clause more or less, or with its clauses joined in another way.

use super::clauses::{clauses, negated, new_clauses};
use crate::check::Language;
use crate::locate::code::Code;
use crate::locate::code::nodes::{self, COMPARISONS, CONNECTIVES, Operation, bracketed};
use crate::locate::edit::{Change, Edit, Kind};
use crate::syntax::Node;

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    for node in code.root.descendants() {
        let returned = node.named_children().next().filter(|_| node.kind() == "return_statement");
        let stored =
            node.field("value").or(node.field("right")).filter(|_| !node.is_any(nodes::BINARIES));
        let value = returned.or(stored).map(nodes::unbracketed).filter(|&it| nodes::is_test(it));
        let condition =
            nodes::condition(node).or(value).filter(|it| code.uses(*it).next().is_some());
        if let Some(condition) = condition.filter(|_| node.kind() != "condition_clause") {
            rejoined(code, condition, edits);
            extended(code, condition, edits);
            // What an `if` guards may have to happen every time.
            if node.is_any(nodes::IFS) && node.field("alternative").is_none() {
                // C has `true` only with a header.
                let always =
                    if code.dialect.is(Language::C) { "1" } else { code.dialect.truths[0] };
                edits.push(Edit::replacing(Kind::Condition, 5, condition, always));
            }
        }
    }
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
            let [left, right] = [operation.left, operation.right].map(bracketed);
            let swapped = format!("{right} {} {left}", operation.sign.text());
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
        let negation = code.dialect.not.replace('$', &bracketed(node));
        edits.push(Edit::replacing(Kind::Condition, 4, node, negation));
    }
}

/// `a and (b or c)` for `a and b or c`, and `(a or b) and c` for `a or b and c`.
fn regrouped<'t>(node: Node, operation: Operation<'t>) -> Vec<Edit> {
    let texts = |it: Operation<'t>| [it.left, it.sign, it.right].map(Node::text);
    let [left, sign, right] = texts(operation);
    let other_kind = |side| nodes::operation(side, CONNECTIVES).filter(|it| it.sign.text() != sign);
    let mut regrouped = Vec::new();
    if let Some([first, inner, middle]) = other_kind(operation.left).map(texts) {
        regrouped.push(format!("{first} {inner} ({middle} {sign} {right})"));
    }
    if let Some([middle, inner, last]) = other_kind(operation.right).map(texts) {
        regrouped.push(format!("({left} {sign} {middle}) {inner} {last}"));
    }
    regrouped.into_iter().map(|text| Edit::replacing(Kind::Condition, 3, node, text)).collect()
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
