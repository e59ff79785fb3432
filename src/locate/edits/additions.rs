//! A statement that was forgotten: a jump, a change to a variable, or the twin of another.

use std::collections::BTreeSet;

use super::statements::jumps_at;
use crate::check::Language;
use crate::locate::code::Code;
use crate::locate::code::blocks::Gap;
use crate::locate::code::nodes::{self, CALLS, CASES, DECLARATIONS, FUNCTIONS, LOOPS};
use crate::locate::code::sorts::Sort;
use crate::locate::code::variables::Variable;
use crate::locate::edit::{Change, Edit, changed, portable};
use crate::syntax::Node;

/// So many other variables are tried as the new value of one that never changes.
const MOST_SOURCES: usize = 5;

/// A statement's text, after its oddness.
type Addition = (u8, String);

pub fn add(code: &Code, edits: &mut Vec<Edit>) {
    for (index, gap) in code.gaps.iter().enumerate() {
        let families = [jumps, guards, cleared_buffer, step_back, updates, twins];
        for (oddness, statement) in families.iter().flat_map(|family| family(code, gap)) {
            edits.push(Edit::adding(code, index, oddness, &statement));
        }
    }
}

/// At the end of a branch.
fn jumps(code: &Code, gap: &Gap) -> Vec<Addition> {
    let is_branch = gap.block.is_any(CASES)
        || gap.block.parent().is_some_and(|it| !it.is_any(LOOPS) && !it.is_any(FUNCTIONS));
    let last = gap.previous.or(gap.block.children().next());
    match last.filter(|_| is_branch && gap.next.is_none()) {
        Some(last) => jumps_at(code, last).into_iter().map(|jump| (3, jump)).collect(),
        None => Vec::new(),
    }
}

/// At the start of a function, an early answer for the smallest numbers.
fn guards(code: &Code, gap: &Gap) -> Vec<Addition> {
    let function = gap.block.parent().filter(|it| it.is_any(FUNCTIONS) && gap.previous.is_none());
    let Some(function) = function else { return Vec::new() };
    let is_constant_answer = |statement: &&Node| {
        function.contains(**statement)
            && nodes::jump(**statement) == Some("return")
            && code.uses(**statement).next().is_none()
    };
    let answers = code.actions.iter().filter(is_constant_answer);
    let answers: BTreeSet<String> = answers.map(|&answer| portable(code, answer)).collect();
    let is_parameter = |it: &&Variable| function.contains(it.name) && it.sort.may_be(Sort::Number);
    let mut guards = Vec::new();
    for parameter in code.variables.visible(gap.offset).filter(is_parameter) {
        let name = parameter.name.text();
        for test in ["< 1", "< 2"] {
            guards.extend(answers.iter().map(|answer| match code.dialect.language {
                Language::Python => (7, format!("if {name} {test}: {answer}")),
                _ => (7, format!("if ({name} {test}) {{ {answer} }}")),
            }));
        }
    }
    guards
}

/// Rust's `read_line` adds to what is there.
fn cleared_buffer(_: &Code, gap: &Gap) -> Vec<Addition> {
    let next = gap.next.filter(|next| !nodes::is_compound(*next));
    let argument = next.and_then(|next| next.text().split_once(".read_line(&mut "));
    let buffer = argument.and_then(|(_, rest)| rest.split_once(')'));
    buffer.map(|(buffer, _)| (2, format!("{buffer}.clear();"))).into_iter().collect()
}

/// After a removal, the next item is at the same index.
fn step_back(code: &Code, gap: &Gap) -> Vec<Addition> {
    let is_removal = |it: Node| nodes::is_call_of(it, &["remove", "RemoveAt", "erase", "splice"]);
    let removes = gap.previous.map(nodes::core).is_some_and(is_removal);
    let step = nodes::loop_around(gap.neighbour())
        .and_then(|it| it.field("update").or(it.field("increment")));
    let counter = step.and_then(|step| code.uses(step).next()).filter(|_| removes);
    counter.map(|counter| (3, format!("{}--;", counter.text()))).into_iter().collect()
}

/// In a loop, new values for the variables that are declared outside the gap's own block.
fn updates(code: &Code, gap: &Gap) -> Vec<Addition> {
    let place = gap.neighbour();
    let Some(around) = nodes::loop_around(place) else { return Vec::new() };
    let mut additions = Vec::new();
    for variable in code.variables.visible(gap.offset) {
        let is_counted_by_a_loop = variable.declarer.ancestors().take(2).any(|it| {
            it.is_any(LOOPS) && !it.field("body").is_some_and(|body| body.contains(variable.name))
        });
        if code.variables.can_assign(variable, place)
            && !gap.block.contains(variable.name)
            && !is_counted_by_a_loop
        {
            let assignments = assignments(code, gap, around, variable).into_iter();
            let (name, end) = (variable.name.text(), code.dialect.semicolon);
            additions.extend(
                assignments.map(|(oddness, rest)| (oddness, format!("{name} {rest}{end}"))),
            );
        }
    }
    additions
}

/// Such as `+= 1`, for a variable in the loop `around`.
fn assignments(code: &Code, gap: &Gap, around: Node, variable: &Variable) -> Vec<Addition> {
    let uses_in = |node| code.uses(node).filter(|it| it.text() == variable.name.text());
    let Some(initial) = variable.initial.filter(|it| !it.text().starts_with('{')) else {
        let is_counter = variable.sort == Sort::Number && uses_in(around).any(nodes::is_target);
        let reset = (is_counter && gap.previous.is_none()).then(|| (5, "= 0".to_owned()));
        return reset.into_iter().collect();
    };
    let is_constant = initial.tokens().all(|token| token.kind() != "identifier");
    let changes_in_loop = uses_in(around).any(nodes::is_target);
    let mut found = Vec::new();
    if !gap.is_at_an_end() && changes_in_loop {
        return found;
    }
    // A variable that its loop does not change may have been meant to.
    let oddness = match (changes_in_loop, gap.is_at_an_end()) {
        (true, _) => 6,
        (false, true) => 3,
        (false, false) => 4,
    };
    if is_constant && variable.sort == Sort::Number {
        found.extend(["+= 1", "-= 1"].map(|step| (oddness, step.to_owned())));
    }
    if is_constant && variable.sort == Sort::Truth {
        let truths = code.dialect.truths.into_iter().filter(|truth| *truth != initial.text());
        found.extend(truths.map(|truth| (oddness, format!("= {truth}"))));
    }
    if !gap.is_at_an_end() {
        return found;
    }
    // Such as a line that is read only once, or a length that is taken only once.
    let is_stale = !is_constant && !around.contains(variable.name) && uses_in(around).count() > 0;
    let is_tested = nodes::condition(around).is_some_and(|test| uses_in(test).count() > 0);
    let is_visible =
        |name: Node| code.variables.named(name).is_none_or(|it| it.scope.contains(&gap.offset));
    if is_stale && !changes_in_loop && code.uses(initial).all(is_visible) {
        found.push((if is_tested { 2 } else { 6 }, format!("= {}", initial.text())));
    } else if is_constant && (changes_in_loop || variable.sort == Sort::List) {
        found.push((5, format!("= {}", initial.text())));
    }
    if is_constant && !changes_in_loop && variable.sort != Sort::List {
        let is_alike =
            |other: &&Variable| other.name != variable.name && other.sort.may_be(variable.sort);
        let others = code.variables.visible(gap.offset).rev().filter(is_alike);
        for other in others.take(MOST_SOURCES) {
            found.push((6, format!("= {}", other.name.text())));
            if variable.sort == Sort::Number {
                found.push((6, format!("+= {}", other.name.text())));
            }
        }
    }
    found
}

/// The call beside the gap once more, as it is or for the variable that goes with one of its own.
fn twins(code: &Code, gap: &Gap) -> Vec<Addition> {
    let mut additions = Vec::new();
    for statement in [gap.previous, gap.next].into_iter().flatten() {
        let is_plain = !nodes::is_compound(statement)
            && !statement.is_any(DECLARATIONS)
            && nodes::jump(statement).is_none()
            && !code.is_print(statement);
        let does_more_twice =
            nodes::core(statement).is_any(CALLS) || statement.text().contains(['+', '-']);
        if !is_plain || !does_more_twice || !statement.text().ends_with(code.dialect.semicolon) {
            continue;
        }
        if Some(statement) == gap.previous {
            additions.push((5, portable(code, statement)));
        }
        let mut swaps: Vec<(Node, &str)> = Vec::new();
        for name in code.uses(statement) {
            swaps.extend(partners(code, name, gap).map(|partner| (name, partner)));
        }
        for token in statement.tokens().filter(|token| !nodes::is_quoted(*token)) {
            swaps.extend(opposite(token.text()).map(|other| (token, other)));
        }
        for (old, new) in swaps.into_iter().filter(|_| !statement.text().contains('\n')) {
            let change = Change::new(old.range(), new);
            additions.push((6, changed(code.text, statement.range(), [&change])));
        }
    }
    additions
}

/// The numbers that are declared just before and just after the one that `name` means.
fn partners<'t>(code: &Code<'t>, name: Node, gap: &Gap) -> impl Iterator<Item = &'t str> {
    let visible: Vec<&Variable> = code.variables.visible(gap.offset).collect();
    let mut partners = Vec::new();
    for pair in visible.windows(2).filter(|pair| pair.iter().all(|it| it.sort.may_be(Sort::Number)))
    {
        let (one, other) = (pair[0].name.text(), pair[1].name.text());
        partners.extend((name.text() == one).then_some(other));
        partners.extend((name.text() == other).then_some(one));
    }
    partners.into_iter()
}

fn opposite(word: &str) -> Option<&'static str> {
    const PAIRS: [[&str; 2]; 3] = [["min", "max"], ["Min", "Max"], ["0", "1"]];
    let pair = PAIRS.iter().find(|pair| pair.contains(&word))?;
    pair.iter().copied().find(|other| *other != word)
}
