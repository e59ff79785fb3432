//! From a traced run to the table that a report shows, and to the loop that does not end.

use std::collections::BTreeSet;

use super::focus;
use super::loops;
use super::plain_run::PlainRun;
use super::plan::Plan;
use super::replay::{Replay, Visit, is_readable};
use crate::check::trace::{NoTrace, Trace, TraceStep, Value};
use crate::check::{Ending, Evidence, Location, Run};
use crate::interface::records;
use crate::language::Source;
use crate::text::escape_bytes;

/// `is_whole` keeps every step. With `shows_start`, a table that is cut has the first ones.
pub fn of_run(
    plan: &Plan,
    source: &Source,
    plain: &PlainRun,
    run: &Run,
    is_whole: bool,
    shows_start: bool,
) -> Result<(Trace, Option<Location>), NoTrace> {
    let recorded = escape_bytes(&run.stdout);
    let answer = records::pattern().replace_all(&recorded, "");
    if !plain.is_repeated_by(run, &answer) {
        let is_slow = matches!(run.ending, Ending::TimeLimit | Ending::OutputLimit);
        return Err(if is_slow { NoTrace::TooSlow } else { NoTrace::Differs });
    }
    let wrong = plain.first_difference(&answer);
    // A test goes on after a call that went wrong, even after an error.
    let is_call = plain.failure.is_some_and(|it| it.call.is_some());
    let recorded =
        wrong.filter(|_| is_call).map_or(&*recorded, |it| to_end_of_line(&recorded, &answer, it));
    let replay = Replay::of(plan, recorded, wrong, &|part| plain.own_output(&answer, part));
    let visits = &replay.visits[..];
    let last = visits.len().checked_sub(1).ok_or(NoTrace::NoSteps)?;

    let is_stopped = plain.verdict().is_limit();
    // A copy that ends by itself does not show why the program did not.
    if is_stopped && !replay.is_in_gap && run.ending == Ending::Exited {
        return Err(NoTrace::Differs);
    }
    let stuck = is_stopped.then(|| loops::stuck(plan, visits, plain.case.input().len())).flatten();
    let crash = plain.failure.and_then(|it| it.crash.as_ref());
    let crashes_in_last = crash.is_some_and(|crash| {
        let site = visits[last].site;
        let place = crash.place.as_ref();
        replay.ends_in_last
            && place.is_none_or(|it| {
                source.index_of(it.file.as_deref()) == site.file && site.lines.contains(&it.line)
            })
    });
    let wrong = visits.iter().position(|it| it.is_wrong);
    let wrong = wrong.or(replay.before_wrong_output.and_then(|it| it.checked_sub(1)));
    // The two ways to show a value differ in their spaces and quotes.
    let bare = |text: &str| text.replace([' ', '"', '\''], "");
    let actual = plain.failure.filter(|_| is_call).and_then(|it| it.difference.actual.as_deref());
    let wrong_result = wrong.filter(|&it| {
        visits[it].returns.as_deref().map(bare).is_some_and(|it| Some(it) == actual.map(bare))
    });
    let mut chosen: BTreeSet<usize> = match (&stuck, wrong) {
        _ if is_whole => (0..=last).collect(),
        (Some(stuck), _) => focus::starting_at(visits, stuck.start),
        _ if is_stopped || shows_start || wrong.is_none() && replay.is_in_gap => {
            focus::starting_at(visits, 0)
        }
        (None, wrong) => focus::leading_to(visits, wrong.unwrap_or(last)),
    };
    chosen.extend((crashes_in_last && !shows_start).then_some(last));

    let step = |&index: &usize| {
        let (visit, crashes) = (&visits[index], crashes_in_last && index == last);
        let site = visit.site;
        TraceStep {
            file: source.has_several_files().then(|| source.files[site.file].name.clone()),
            line: *site.lines.start(),
            code: site.code.clone(),
            changes: visit.changes().into_iter().cloned().collect(),
            output: visit.output.clone(),
            condition: visit.condition,
            returns: visit.returns.clone(),
            crashes_with: crashes.then(|| values_at_crash(visit)),
            follows_gap: visit.follows_gap || index > 0 && !chosen.contains(&(index - 1)),
            has_no_rounds: site.of_loop.is_some_and(|it| it.is_bounded)
                && !visit.has_ended
                && !crashes
                && !is_stopped,
            is_wrong: visit.is_wrong || wrong_result == Some(index),
        }
    };
    let goes_on = replay.is_in_gap || !chosen.contains(&last);
    let trace =
        Trace { steps: chosen.iter().map(step).collect(), goes_on, is_whole, ..Trace::default() };
    Ok((trace, stuck.map(|it| it.site.location(Evidence::Loop(it.endless)))))
}

/// `recorded` up to the end of the line that has this `offset` of `answer`.
fn to_end_of_line<'r>(recorded: &'r str, answer: &str, offset: usize) -> &'r str {
    let line = answer.as_bytes()[..offset].iter().filter(|&&byte| byte == b'\n').count();
    recorded.match_indices('\n').nth(line).map_or(recorded, |(end, _)| &recorded[..=end])
}

/// A length is of interest only where the code looks into the value.
fn values_at_crash(visit: &Visit) -> Vec<Value> {
    let is_opened =
        |name: &str| ["[", "."].iter().any(|it| visit.site.code.contains(&format!("{name}{it}")));
    let shown =
        |it: &Value| Value { length: it.length.filter(|_| is_opened(&it.name)), ..it.clone() };
    visit.before.iter().filter(|it| is_readable(it)).map(shown).collect()
}
