//! A statement that was forgotten: a jump, a change to a variable, or the twin of another.

use super::prelude::*;
use super::statements::jumps_at;

/// This many other variables are tried as the new value of one that never changes.
const MOST_SOURCES: usize = 5;

/// A statement's text, after its cost.
type Addition = (u8, String);

pub fn add(code: &Code, out: &mut Vec<Mutation>) {
    for (index, point) in code.insertion_points.iter().enumerate() {
        let families = [jumps, cleared_buffer, step_back, updates, twins];
        let additions = families.iter().flat_map(|family| family(code, point));
        out.extend(additions.map(|(cost, text)| Mutation::adding(code, index, cost, &text)));
    }
}

/// At the end of a branch.
fn jumps(code: &Code, point: &InsertionPoint) -> Vec<Addition> {
    let is_branch = point.block.is_any(&CASES)
        || point.block.parent().is_some_and(|it| !it.is_any(&LOOPS) && !it.is_any(&FUNCTIONS));
    let last = point.previous.or(point.block.children().next());
    let last = last.filter(|_| is_branch && point.next.is_none());
    last.into_iter().flat_map(|last| jumps_at(code, last)).map(|jump| (3, jump)).collect()
}

/// `read_line` appends to its buffer.
fn cleared_buffer(_: &Code, point: &InsertionPoint) -> Vec<Addition> {
    let next = point.next.filter(|next| !is_compound(*next));
    let argument = next.and_then(|next| next.text().split_once(".read_line(&mut "));
    let buffer = argument.and_then(|(_, rest)| rest.split_once(')'));
    buffer.map(|(buffer, _)| (2, format!("{buffer}.clear();"))).into_iter().collect()
}

/// After a removal, the next item is at the same index.
fn step_back(code: &Code, point: &InsertionPoint) -> Vec<Addition> {
    let is_removal = |it: Node| is_call_of(it, &["remove", "RemoveAt", "erase", "splice"]);
    let removes = point.previous.map(core).is_some_and(is_removal);
    let step = loop_around(point.neighbour()).and_then(loop_step);
    let counter = step.and_then(|step| code.uses(step).next()).filter(|_| removes);
    counter.map(|counter| (3, format!("{}--;", counter.text()))).into_iter().collect()
}

/// In a loop, new values for the variables that are declared outside the point's own block.
fn updates(code: &Code, point: &InsertionPoint) -> Vec<Addition> {
    let place = point.neighbour();
    let mut additions = Vec::new();
    for variable in code.variables.visible(point.offset) {
        let is_counted_by_a_loop = variable.declarer.ancestors().take(2).any(|it| {
            it.is_any(&LOOPS) && !it.field("body").is_some_and(|body| body.contains(variable.name))
        });
        let is_outer = !point.block.contains(variable.name);
        if is_outer && !is_counted_by_a_loop && code.variables.can_assign(variable, place) {
            let assignments = assignments(code, point, variable).into_iter();
            let (name, end) = (variable.name.text(), code.syntax.semicolon());
            additions.extend(assignments.map(|(cost, rest)| (cost, format!("{name} {rest}{end}"))));
        }
    }
    additions
}

/// Such as `+= 1`, for a variable in the loop around `point`.
fn assignments(code: &Code, point: &InsertionPoint, variable: &Variable) -> Vec<Addition> {
    let Some(around) = loop_around(point.neighbour()) else { return Vec::new() };
    let Variable { name, value_type, .. } = *variable;
    let uses_in = |node| code.uses_of(name.text(), node);
    let changes_in_loop = uses_in(around).any(is_target);
    let is_number = value_type == ValueType::Number;
    let Some(initial) = variable.initial.filter(|it| !it.text().starts_with('{')) else {
        let needs_reset = is_number && changes_in_loop && point.previous.is_none();
        return Vec::from_iter(needs_reset.then(|| (5, "= 0".to_owned())));
    };
    // A variable that its loop does not change may have been meant to.
    let cost = match (changes_in_loop, point.is_at_an_end()) {
        (true, false) => return Vec::new(),
        (true, true) => 6,
        (false, true) => 3,
        (false, false) => 4,
    };
    let is_constant = initial.tokens().all(|token| token.kind() != "identifier");
    let mut found = Vec::new();
    if is_constant && is_number {
        found.extend(["+= 1", "-= 1"].map(|step| (cost, step.to_owned())));
    }
    if is_constant && value_type == ValueType::Boolean {
        let others = code.operators.booleans.into_iter().filter(|it| *it != initial.text());
        found.extend(others.map(|other| (cost, format!("= {other}"))));
    }
    if !point.is_at_an_end() {
        return found;
    }
    // Such as a line that is read only once, or a length that is taken only once.
    let is_stale = !is_constant && !around.contains(name) && uses_in(around).count() > 0;
    let is_tested = condition(around).is_some_and(|test| uses_in(test).count() > 0);
    let is_visible = |name: Node| code.variables.reaches(name, point.offset);
    if is_stale && !changes_in_loop && code.uses(initial).all(is_visible) {
        found.push((if is_tested { 2 } else { 6 }, format!("= {}", initial.text())));
    } else if is_constant && (changes_in_loop || value_type == ValueType::List) {
        found.push((5, format!("= {}", initial.text())));
    } else if is_constant {
        let others = code.variables.visible(point.offset).rev().filter(|it| it.name != name);
        for other in others.filter(|it| it.value_type.may_be(value_type)).take(MOST_SOURCES) {
            found.push((6, format!("= {}", other.name.text())));
            found.extend(is_number.then(|| (6, format!("+= {}", other.name.text()))));
        }
    }
    found
}

/// The statement beside the point once more: unchanged, or with one name replaced by its partner.
fn twins(code: &Code, point: &InsertionPoint) -> Vec<Addition> {
    const OPPOSITES: [[&str; 2]; 3] = [["min", "max"], ["Min", "Max"], ["0", "1"]];
    let may_be_number = |it: &&Variable| it.value_type.may_be(ValueType::Number);
    // Numbers that are declared one after the other.
    let pairs = code.variables.visible(point.offset).tuple_windows();
    let pairs = pairs.filter(|(one, other)| may_be_number(one) && may_be_number(other));
    let neighbours = pairs.map(|(one, other)| [one.name.text(), other.name.text()]).collect_vec();
    let mut additions = Vec::new();
    for statement in [point.previous, point.next].into_iter().flatten() {
        let is_one_line = !statement.text().contains('\n');
        let is_plain = is_simple(statement) && !code.is_print(statement);
        let does_more_twice =
            core(statement).is_any(&CALLS) || statement.text().contains(['+', '-']);
        if !is_plain || !does_more_twice || !statement.text().ends_with(code.syntax.semicolon()) {
            continue;
        }
        if Some(statement) == point.previous {
            additions.push((5, dedented(code, statement)));
        }
        let names = code.uses(statement).map(|name| (name, &neighbours[..]));
        let words = statement.tokens().filter(|token| !token.is_child_of(&STRINGS));
        for (old, pairs) in names.chain(words.map(|word| (word, &OPPOSITES[..]))) {
            let both_ways = pairs.iter().flat_map(|&[one, other]| [(one, other), (other, one)]);
            for (_, new) in both_ways.filter(|(one, _)| *one == old.text() && is_one_line) {
                let changes = [Change::new(old.range(), new)];
                additions.push((6, changed(code.text, statement.range(), &changes)));
            }
        }
    }
    additions
}
