//! A program's score, and the mark that a teacher could defend to its author.

use itertools::Itertools;

use crate::check::{Counts, FaultKind, Report, Verdict};
use crate::report::words::places;
use crate::text::{count, list};

/// A wrong program never gets more than this for its score alone.
const MOST_BY_SCORE: usize = 85;

/// The points that a fault takes off a mark.
#[derive(Clone, Copy)]
pub struct Costs {
    /// For each logic mistake.
    pub logic: usize,
    /// For each kind of mistake in the printed text, however often it is made.
    pub text: usize,
}

impl Costs {
    /// How marks are given, in two sentences. `test` is what the exercise calls one.
    pub fn rule(self, test: &str) -> String {
        let Self { logic, text } = self;
        format!(
            "If all of a program's mistakes are known, its mark is 100, minus {logic} for each \
             logic mistake and {text} for each kind of mistake in the printed text. A mark is \
             never below the percentage of {test}s passed, counted up to {MOST_BY_SCORE}."
        )
    }
}

#[derive(Clone)]
pub struct Mark {
    /// Out of 100.
    pub points: usize,
    /// Sentences. They may quote a student's file names.
    pub reasons: Vec<String>,
}

impl Mark {
    pub fn of(report: &Report, costs: Costs) -> Self {
        let tests = report.nouns().test;
        let for_one_reason = |points, reason| Self { points, reasons: vec![reason] };
        if report.verdict == Verdict::Accepted {
            let compared = all_of(report.cases.run - report.unchecked.run, tests);
            let which = if report.unchecked.run > 0 { " whose output is known" } else { "" };
            return for_one_reason(100, format!("It passes {compared}{which}."));
        }
        if report.source.is_blank() {
            return for_one_reason(0, "The file is empty.".into());
        }
        if report.verdict == Verdict::CompileError {
            return for_one_reason(0, format!("It does not compile, so it passes no {tests}s."));
        }
        let score = score(report);
        let floor = score.min(MOST_BY_SCORE);
        let cap = if score > floor { format!(", counted up to {floor}") } else { String::new() };
        let by_score = match only_secret(report) {
            Some(_) => format!(
                "the percentage of secret {tests}s passed ({score}%){cap}. The {tests}s that \
                 students can see do not count, because the program does much better on those"
            ),
            None => format!("the percentage of {tests}s passed ({score}%){cap}"),
        };
        let charges = charges(report);
        if charges.is_empty() {
            let reason =
                format!("Turnwise could not explain every failure, so the mark is {by_score}.");
            return for_one_reason(floor, reason);
        }
        let mut mark = Self { points: 100, reasons: Vec::new() };
        for (kind, what) in charges {
            let cost = if kind == FaultKind::Logic { costs.logic } else { costs.text };
            mark.points = mark.points.saturating_sub(cost);
            mark.reasons.push(format!("{cost} off for {}: {what}.", description(kind)));
        }
        if mark.points < floor {
            mark.points = floor;
            mark.reasons
                .push(format!("Raised to {floor}, because a mark is never below {by_score}."));
        }
        mark
    }
}

fn all_of(number: usize, noun: &str) -> String {
    if number == 1 { format!("the only {noun}") } else { format!("all {}", count(number, noun)) }
}

fn description(kind: FaultKind) -> &'static str {
    match kind {
        FaultKind::Logic => "a logic mistake",
        FaultKind::Message => "a mistake in a message",
        FaultKind::Prompt => "a prompt",
        FaultKind::ExtraPrint => "extra printing",
    }
}

/// Empty unless the faults account for all that the program does wrong. Names come before a
/// repair, so that one mistake costs every student the same, however their code is laid out.
fn charges(report: &Report) -> Vec<(FaultKind, String)> {
    if report.is_explained {
        let mistakes = report.mistakes().into_iter();
        return grouped(mistakes.map(|it| (kind_of(&it.id), &it.summary)).collect(), list);
    }
    let faults = report.localisation.iter().flat_map(|finding| &finding.faults);
    grouped(faults.map(|fault| (fault.kind, &fault.lines)).collect(), |lines| {
        format!("see {}", places(&report.source, lines.iter().copied().flatten()))
    })
}

/// One charge for each logic mistake, and one for all text mistakes of a kind.
fn grouped<T: Copy>(
    mut faults: Vec<(FaultKind, T)>,
    describe: impl Fn(&[T]) -> String,
) -> Vec<(FaultKind, String)> {
    faults.sort_by_key(|&(kind, _)| kind);
    let groups = faults.chunk_by(|one, next| one.0 == next.0 && one.0 != FaultKind::Logic);
    groups.map(|it| (it[0].0, describe(&it.iter().map(|&(_, part)| part).collect_vec()))).collect()
}

fn kind_of(mistake_id: &str) -> FaultKind {
    match mistake_id {
        "message-text" | "rate-format" => FaultKind::Message,
        "input-prompt" | "line-not-ended" => FaultKind::Prompt,
        "extra-output" => FaultKind::ExtraPrint,
        _ => FaultKind::Logic,
    }
}

/// The percentage of cases passed, rounded down so that 100 means all of them. An empty program
/// passes those whose output is not checked, so they can only lower it.
pub fn score(report: &Report) -> usize {
    let (all, unchecked) = (report.cases, report.unchecked);
    let passed = |run: usize, failed: usize| (100 * (run - failed)).checked_div(run).unwrap_or(0);
    if let Some(secret) = only_secret(report) {
        return passed(secret.run, secret.failed);
    }
    let checked = passed(all.run - unchecked.run, all.failed - unchecked.failed);
    checked.min(passed(all.run, all.failed))
}

/// The secret tests, if no others count.
fn only_secret(report: &Report) -> Option<Counts> {
    report.secret.filter(|secret| secret.outweigh_the_rest).map(|secret| secret.counts)
}

#[cfg(test)]
mod tests {
    use super::FaultKind::{ExtraPrint, Logic, Message, Prompt};
    use super::*;
    use crate::check::{Localisation, RepairedFault};

    fn failing(run: usize, failed: usize, kinds: &[FaultKind]) -> Report {
        let faults = kinds.iter().map(|&kind| RepairedFault { kind, lines: Vec::new() }).collect();
        Report {
            verdict: Verdict::WrongAnswer,
            cases: Counts { run, failed, planned: run },
            localisation: Some(Localisation { faults, ..Localisation::default() }),
            ..Report::default()
        }
    }

    fn points(score: usize, kinds: &[FaultKind]) -> usize {
        Mark::of(&failing(100, 100 - score, kinds), Costs { logic: 15, text: 5 }).points
    }

    #[test]
    fn only_a_program_that_passes_every_game_scores_100() {
        let of = |run, failed| score(&failing(run, failed, &[]));
        assert_eq!([of(640, 0), of(640, 1), of(3, 1), of(640, 639), of(0, 0)], [100, 99, 66, 0, 0]);
    }

    #[test]
    fn each_fault_of_logic_counts_and_each_kind_of_slip() {
        assert_eq!(points(0, &[Logic, Logic]), 70);
        assert_eq!(points(0, &[Message, Logic, Message]), 80);
        assert_eq!(points(0, &[Message, Prompt, ExtraPrint]), 85);
    }

    #[test]
    fn a_mark_is_never_below_the_score_capped_at_85() {
        assert_eq!([points(79, &[Logic, Logic]), points(99, &[Logic, Logic])], [79, 85]);
        assert_eq!([points(0, &[]), points(79, &[]), points(99, &[])], [0, 79, 85]);
        assert_eq!(points(99, &[Prompt]), 95);
    }
}
