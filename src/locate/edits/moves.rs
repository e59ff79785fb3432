//! A statement in another place, or in one more.

use super::statements::can_go;
use crate::locate::code::Code;
use crate::locate::code::blocks::Gap;
use crate::locate::code::nodes::{self, BINARIES, CALLS, DECLARATIONS, IFS, SUBSCRIPTS};
use crate::locate::code::sorts::Sort;
use crate::locate::code::variables::is_use;
use crate::locate::dialect::fill;
use crate::locate::edit::{Change, Edit, Kind, portable};
use crate::syntax::Node;

/// A statement is moved past at most this many gaps, unless it goes to an end of a block around it.
const FARTHEST: usize = 8;
/// A longer `if` is not moved. In bytes.
const LONGEST: usize = 400;

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    for block in &code.blocks {
        for (index, &statement) in block.statements.iter().enumerate() {
            if !is_movable(code, statement) || statement.text().len() > LONGEST {
                continue;
            }
            moves(code, &[statement], edits);
            // Two statements of one shape, such as the reading of two cards, go together.
            if let Some(&next) = block.statements.get(index + 1)
                && are_twins(statement, next)
                && is_movable(code, next)
            {
                moves(code, &[statement, next], edits);
                edits.extend(greater_first(code, statement, next));
                // Such as two numbers that are read in the wrong order.
                if statement.is_any(DECLARATIONS) {
                    edits.push(Edit::swapping(Kind::Move, 2, statement, next));
                }
            }
        }
    }
}

fn is_movable(code: &Code, statement: Node) -> bool {
    if statement.is_any(DECLARATIONS) {
        // A constant is the same wherever it stands.
        let is_worked_out =
            |part: Node| [SUBSCRIPTS, CALLS, BINARIES].iter().any(|it| part.is_any(it));
        return statement.descendants().any(is_worked_out);
    }
    let is_simple_or_if = !nodes::is_compound(statement) || nodes::core(statement).is_any(IFS);
    code.actions.contains(&statement) && can_go(code, statement) && is_simple_or_if
}

fn are_twins(one: Node, other: Node) -> bool {
    !nodes::is_compound(one) && one.tokens().map(Node::kind).eq(other.tokens().map(Node::kind))
}

/// For twins that differ in one value, such as two removals from a list: the greater goes first.
fn greater_first(code: &Code, one: Node, other: Node) -> Option<Edit> {
    let pairs = one.descendants().zip(other.descendants());
    let is_value = |node: &Node| {
        is_use(*node)
            || node.is_any(SUBSCRIPTS)
                && node.tokens().nth(2).is_some_and(|index| index.is_any(nodes::NUMBERS))
    };
    let differing: Vec<_> = pairs.filter(|(a, b)| is_value(a) && a.text() != b.text()).collect();
    let [(a, b)] = differing[..] else { return None };
    let [greater, lesser] = code.dialect.extremes.map(|pattern| fill(pattern, a.text(), b.text()));
    let changes = vec![Change::new(a.range(), greater), Change::new(b.range(), lesser)];
    let is_number = code.variables.sort_of(a).may_be(Sort::Number) && !nodes::is_target(a);
    is_number.then(|| Edit::new(Kind::Value, 3, changes))
}

fn moves(code: &Code, statements: &[Node], edits: &mut Vec<Edit>) {
    let (first, last) = (statements[0], statements[statements.len() - 1]);
    let text = statements.iter().map(|&it| portable(code, it)).collect::<Vec<_>>().join("\n");
    let home = code
        .gaps
        .iter()
        .position(|gap| gap.offset >= first.range().start)
        .unwrap_or(code.gaps.len());
    let past = code.gaps.iter().rposition(|gap| gap.offset <= last.range().end).unwrap_or(home);
    let is_declaration = first.is_any(DECLARATIONS);
    let tokens: Vec<Node> = first.tokens().collect();
    let target = tokens.windows(2).find(|pair| pair[1].kind() == "=").map(|pair| pair[0].text());
    for (index, gap) in code.gaps.iter().enumerate() {
        if !statements.iter().all(|&it| fits(code, it, gap)) || !is_new_place(code, statements, gap)
        {
            continue;
        }
        let distance = if index < home { home - index } else { index.saturating_sub(past) };
        let leaves_block = gap.block.contains(first)
            && (gap.is_at_an_end()
                || [gap.previous, gap.next].iter().flatten().any(|it| it.contains(first)));
        // A value that is worked out once, though it changes, belongs just before its use.
        let meets_its_use = gap.next.is_some_and(|next| {
            !nodes::is_compound(next) && code.uses(next).any(|name| Some(name.text()) == target)
        });
        if distance <= FARTHEST || leaves_block || meets_its_use {
            let mut changes: Vec<_> =
                statements.iter().map(|&it| Change::deleting(code, it)).collect();
            changes.push(Change::inserting(code, index, &text));
            let oddness = if distance <= 3 || leaves_block { 4 } else { 5 };
            edits.push(Edit::new(Kind::Move, oddness + u8::from(statements.len() > 1), changes));
        }
        let is_simple =
            !is_declaration && !nodes::is_compound(first) && nodes::jump(first).is_none();
        if is_simple && gap.is_at_an_end() && distance <= 2 * FARTHEST {
            edits.push(Edit::adding(code, index, 6, &text));
        }
    }
}

/// Whether the statement means something in the gap, and the program would still compile.
fn fits(code: &Code, statement: Node, gap: &Gap) -> bool {
    let place = gap.neighbour();
    let is_still_visible = |name: Node| {
        let variable = code.variables.named(name).filter(|it| !statement.contains(it.name));
        variable.is_none_or(|it| {
            it.scope.contains(&gap.offset)
                && (gap.next.is_some() || it.scope.end > gap.block.range().end - 1)
        })
    };
    let needs_loop = statement.tokens().any(|token| token.is_any(&["break", "continue"]));
    // What it declares must still be in scope wherever it is used.
    let is_its_own =
        |name: &Node| code.variables.named(*name).is_some_and(|it| statement.contains(it.name));
    let is_served = |name: Node| gap.block.contains(name) && gap.offset <= name.range().start;
    let serves_its_uses = || {
        !statement.is_any(DECLARATIONS) || code.uses(code.root).filter(is_its_own).all(is_served)
    };
    !statement.contains(gap.block)
        && nodes::function_of(place) == nodes::function_of(statement)
        && (!needs_loop || nodes::loop_around(place).is_some())
        && (nodes::jump(statement).is_none() || gap.next.is_none())
        && code.uses(statement).all(is_still_visible)
        && serves_its_uses()
}

/// Whether it can matter that the statements are in this gap, and not in the one nearer to them.
fn is_new_place(code: &Code, statements: &[Node], gap: &Gap) -> bool {
    let first = statements[0];
    let passed = if gap.offset <= first.range().start { gap.next } else { gap.previous };
    let Some(passed) = passed.filter(|passed| !passed.contains(first) || *passed == first) else {
        return true;
    };
    let calls =
        |node: Node| node.descendants().any(|part| part.is_any(CALLS)) || code.is_print(node);
    let shares_a_name = |one: Node| {
        let is_name = |token: &Node| token.kind() == "identifier";
        one.tokens().filter(is_name).any(|name| passed.tokens().any(|it| it.text() == name.text()))
    };
    let jumps = |node: Node| nodes::is_compound(node) || nodes::jump(node).is_some();
    !statements.contains(&passed)
        && statements.iter().any(|&it| {
            jumps(it) || jumps(passed) || shares_a_name(it) || calls(it) && calls(passed)
        })
}
