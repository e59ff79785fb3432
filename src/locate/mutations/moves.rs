//! A statement in another place, or in one more.

use super::prelude::*;
use super::statements::can_go;

/// A statement moves past at most this many insertion points, or to an end of a block around it.
const FARTHEST: usize = 8;
/// A longer `if` is not moved. In bytes.
const LONGEST: usize = 400;

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    for block in &code.blocks {
        for (index, &statement) in block.statements.iter().enumerate() {
            if !is_movable(code, statement) || statement.text().len() > LONGEST {
                continue;
            }
            moves(code, &[statement], out);
            // Two statements of one shape, such as the reading of two cards, go together.
            let is_twin = |&&next: &&Node| are_twins(statement, next) && is_movable(code, next);
            if let Some(&next) = block.statements.get(index + 1).filter(is_twin) {
                moves(code, &[statement, next], out);
                out.extend(greater_first(code, statement, next));
                // Such as two numbers that are read in the wrong order.
                if statement.is_any(&DECLARATIONS) {
                    out.push(Mutation::swapping(Category::Move, 2, statement, next));
                }
            }
        }
    }
}

fn is_movable(code: &Code, statement: Node) -> bool {
    if statement.is_any(&DECLARATIONS) {
        // A constant is the same wherever it stands.
        let is_computed =
            |it: Node| [&SUBSCRIPTS, &CALLS, &BINARIES].iter().any(|kinds| it.is_any(kinds));
        return statement.descendants().any(is_computed);
    }
    let is_simple_or_if = !is_compound(statement) || core(statement).is_any(&IFS);
    code.actions.contains(&statement) && can_go(code, statement) && is_simple_or_if
}

fn are_twins(one: Node, other: Node) -> bool {
    !is_compound(one) && one.tokens().map(Node::kind).eq(other.tokens().map(Node::kind))
}

/// For twins that differ in one value, such as two removals from a list: the greater goes first.
fn greater_first(code: &Code, one: Node, other: Node) -> Option<Mutation> {
    let pairs = one.descendants().zip(other.descendants());
    let has_fixed_index = |it: Node| it.tokens().nth(2).is_some_and(|it| it.is_any(&NUMBERS));
    let is_value = |&it: &Node| is_use(it) || it.is_any(&SUBSCRIPTS) && has_fixed_index(it);
    let (a, b) = pairs.filter(|(a, b)| is_value(a) && a.text() != b.text()).exactly_one().ok()?;
    let [greater, lesser] = code.idioms.extremes.map(|pattern| fill(pattern, a.text(), b.text()));
    let changes = vec![Change::new(a.range(), greater), Change::new(b.range(), lesser)];
    let is_number = code.variables.type_of(a).may_be(ValueType::Number) && !is_target(a);
    is_number.then(|| Mutation::new(Category::Value, 3, changes))
}

fn moves(code: &Code, statements: &[Node], out: &mut Vec<Mutation>) {
    let (first, last) = (statements[0], statements[statements.len() - 1]);
    let text = statements.iter().map(|&it| dedented(code, it)).join("\n");
    let points = &code.insertion_points;
    let home = points.partition_point(|point| point.offset < first.start());
    let past = points.iter().rposition(|point| point.offset <= last.end()).unwrap_or(home);
    let target = first.tokens().tuple_windows().find(|(_, sign)| sign.kind() == "=");
    for (index, point) in points.iter().enumerate() {
        let all_fit = statements.iter().all(|&it| fits(code, it, point));
        if !all_fit || !is_new_place(code, statements, point) {
            continue;
        }
        let distance = if index < home { home - index } else { index.saturating_sub(past) };
        let is_beside = [point.previous, point.next].iter().flatten().any(|it| it.contains(first));
        let leaves_block = point.block.contains(first) && (point.is_at_an_end() || is_beside);
        // A value that is computed once, though it changes, belongs just before its use.
        let next = point.next.filter(|&next| !is_compound(next));
        let uses = next.zip(target).map(|(it, (name, _))| code.uses_of(name.text(), it).count());
        let meets_its_use = uses.is_some_and(|uses| uses > 0);
        if distance <= FARTHEST || leaves_block || meets_its_use {
            let deletions = statements.iter().map(|&it| Change::deleting(code, it));
            let changes = deletions.chain([Change::inserting(code, index, &text)]).collect();
            let cost = if distance <= 3 || leaves_block { 4 } else { 5 };
            // Where two statements change places, the smaller is the one that was misplaced.
            let is_large =
                statements.len() > 1 || is_compound(first) && first.parent() == Some(point.block);
            out.push(Mutation::new(Category::Move, cost + u8::from(is_large), changes));
        }
        if is_simple(first) && point.is_at_an_end() && distance <= 2 * FARTHEST {
            out.push(Mutation::adding(code, index, 6, &text));
        }
    }
}

/// Whether the statement means something in the insertion point, and the program would still compile.
pub fn fits(code: &Code, statement: Node, point: &InsertionPoint) -> bool {
    let place = point.neighbour();
    let is_still_visible = |name: Node| {
        let variable = code.variables.named(name).filter(|it| !statement.contains(it.name));
        let lasts = |it: &Variable| point.next.is_some() || it.scope.end >= point.block.end();
        variable.is_none_or(|it| it.scope.contains(&point.offset) && lasts(it))
    };
    let needs_loop = statement.tokens().any(|token| token.is_any(&["break", "continue"]));
    // What it declares must still be in scope wherever it is used.
    let is_own =
        |&name: &Node| code.variables.named(name).is_some_and(|it| statement.contains(it.name));
    let is_served = |name: Node| point.block.contains(name) && point.offset <= name.start();
    !statement.contains(point.block)
        && function_of(place) == function_of(statement)
        && (!needs_loop || loop_around(place).is_some())
        && (jump(statement).is_none() || point.next.is_none())
        && code.uses(statement).all(is_still_visible)
        && (!statement.is_any(&DECLARATIONS) || code.uses(code.root).filter(is_own).all(is_served))
}

/// Whether moving the statements here can differ from moving them one step less far.
fn is_new_place(code: &Code, statements: &[Node], point: &InsertionPoint) -> bool {
    let first = statements[0];
    let passed = if point.offset <= first.start() { point.next } else { point.previous };
    let Some(passed) = passed.filter(|passed| !passed.contains(first) || *passed == first) else {
        return true;
    };
    let calls = |node: Node| node.descendants().any(|it| it.is_any(&CALLS)) || code.is_print(node);
    let shares_a_name = |one: Node| {
        let is_name = |token: &Node| token.kind() == "identifier";
        one.tokens().filter(is_name).any(|name| passed.tokens().any(|it| it.text() == name.text()))
    };
    let jumps = |node: Node| is_compound(node) || jump(node).is_some();
    let matters = |&it: &Node| jumps(it) || shares_a_name(it) || calls(it) && calls(passed);
    !statements.contains(&passed) && (jumps(passed) || statements.iter().any(matters))
}
