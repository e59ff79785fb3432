//! Statements on the wrong side of a block's end. `moves` has those that move alone.

use super::prelude::*;
use super::statements::{can_go, with_else};

/// This many statements move together, unless they are all the rest of their block.
const MOST_STATEMENTS: usize = 3;
/// Longer runs of statements stay where they are. In bytes.
const LONGEST: usize = 800;

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    for block in &code.blocks {
        for (index, &owner) in block.statements.iter().enumerate() {
            let is_nest = core(owner).is_any(&IFS) || core(owner).is_any(&LOOPS);
            if is_nest && code.actions.contains(&owner) {
                moved_out(code, owner, out);
                moved_in(code, owner, &block.statements[index + 1..], out);
                copied_out(code, owner, out);
                out.extend(block.statements.get(index + 1).and_then(|&it| found(code, owner, it)));
            }
        }
    }
}

/// The insertion points at the ends of the blocks that `owner` itself has.
fn inner_ends<'c, 't>(
    code: &'c Code<'t>,
    owner: Node<'t>,
) -> impl Iterator<Item = (usize, &'c InsertionPoint<'t>)> {
    let is_own = move |block: Node| {
        let mut around = block.ancestors().take_while(|it| *it != owner);
        owner.contains(block) && !around.any(|it| it.is_any(&BLOCKS))
    };
    let points = code.insertion_points.iter().enumerate();
    points.filter(move |(_, point)| point.next.is_none() && is_own(point.block))
}

fn point_after(code: &Code, statement: Node) -> Option<usize> {
    code.insertion_points.iter().position(|point| point.previous == Some(statement))
}

/// The last statements of one of `owner`'s blocks go after it.
fn moved_out(code: &Code, owner: Node, out: &mut Vec<Mutation>) {
    let Some(after) = point_after(code, owner) else { return };
    for (_, end) in inner_ends(code, owner) {
        let Some(block) = code.blocks.iter().find(|it| it.node == end.block) else { continue };
        for start in (1..block.statements.len()).rev().take(MOST_STATEMENTS) {
            out.extend(moved(code, &block.statements[start..], after));
        }
    }
}

/// The first of the `following` statements go into one of `owner`'s blocks, or into a new `else`.
fn moved_in(code: &Code, owner: Node, following: &[Node], out: &mut Vec<Mutation>) {
    let following = match following.split_last() {
        Some((&last, others)) if !can_go(code, last) || last.text() == "return 0;" => others,
        _ => following,
    };
    let counts = (1..=following.len()).filter(|&it| it <= MOST_STATEMENTS || it == following.len());
    for statements in counts.map(|count| &following[..count]) {
        out.extend(inner_ends(code, owner).filter_map(|(end, _)| moved(code, statements, end)));
        let branch = text_of(code, statements).and_then(|text| with_else(code, owner, &text, 4));
        if let Some(Mutation { mut changes, .. }) = branch {
            changes.extend(statements.iter().map(|&it| Change::deleting(code, it)));
            let highlights = statements.iter().map(|it| it.range()).collect();
            out.push(Mutation { highlights, ..Mutation::new(Category::Move, 4, changes) });
        }
    }
}

fn moved(code: &Code, statements: &[Node], point: usize) -> Option<Mutation> {
    let is_one_simple = matches!(statements, [only] if !is_compound(*only));
    let fits =
        statements.iter().all(|&it| super::moves::fits(code, it, &code.insertion_points[point]));
    let text = text_of(code, statements).filter(|_| fits && !is_one_simple)?;
    let deletions = statements.iter().map(|&it| Change::deleting(code, it));
    let changes = deletions.chain([Change::inserting(code, point, &text)]).collect();
    Some(Mutation::new(Category::Move, 5, changes))
}

/// `None` if they cannot move. A copy of a loop counts no steps, so it must be sure to end.
fn text_of(code: &Code, statements: &[Node]) -> Option<String> {
    let may_be_endless = |it: Node| it.is_any(&LOOPS) && !it.kind().starts_with("for");
    let can_move = |it: &Node| {
        code.actions.contains(it) && can_go(code, *it) && !it.descendants().any(may_be_endless)
    };
    let text = statements.iter().map(|&it| dedented(code, it)).join("\n");
    (statements.iter().all(can_move) && text.len() <= LONGEST).then_some(text)
}

/// A loop that deals with a group when the next one starts has to deal with the last one after it.
fn copied_out(code: &Code, owner: Node, out: &mut Vec<Mutation>) {
    let after = point_after(code, owner).filter(|_| core(owner).is_any(&LOOPS));
    let Some(after) = after else { return };
    let is_in_branch =
        |it: Node| it.ancestors().take_while(|&it| it != owner).any(|it| it.is_any(&IFS));
    for &statement in code.actions.iter().filter(|&&it| owner.contains(it) && is_in_branch(it)) {
        let fits = super::moves::fits(code, statement, &code.insertion_points[after]);
        let text = text_of(code, &[statement]).filter(|_| fits && jump(statement).is_none());
        out.extend(text.map(|text| Mutation::adding(code, after, 4, &text)));
    }
}

/// An `if` after a loop sees only the last pass, unless the loop stops when it has found that.
fn found(code: &Code, owner: Node, next: Node) -> Option<Mutation> {
    let test =
        condition(core(next)).filter(|_| core(next).is_any(&IFS) && core(owner).is_any(&LOOPS))?;
    let is_set = |name: Node| code.uses_of(name.text(), owner).any(is_target);
    let (end, _) = inner_ends(code, owner).next().filter(|_| code.uses(test).any(is_set))?;
    let jump = format!("break{}", code.syntax.semicolon());
    Some(Mutation::adding(code, end, 5, &code.syntax.only_if(test.text(), &jump)))
}
