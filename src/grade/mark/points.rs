//! A mark's points, and its reasons in words that a student can follow.

use itertools::Itertools;

use super::assessment::{Assessment, Rest, Unexplained};
use super::costs::{Costs, name};
use super::estimate::Estimate;
use super::faults::{Basis, Fault};
use crate::check::{FaultKind, Report, Verdict};
use crate::report::words::places;
use crate::teacher_exercise::the_input;
use crate::text::{count, list};

const HIGHEST_ESTIMATE: usize = 85;
/// For a program that does no better than one that took no work.
const HIGHEST_WITHOUT_MERIT: usize = 10;
const CONSTANT: &str = "always giving the same answer, or the examples' answers";

#[derive(Clone)]
pub struct Mark {
    /// Out of 100.
    pub points: usize,
    /// Sentences. They may quote a student's file names.
    pub reasons: Vec<String>,
    /// Whether it is an estimate, which the teacher should look at.
    pub needs_review: bool,
}

impl Mark {
    pub fn of(Assessment { faults, rest }: &Assessment, report: &Report, costs: &Costs) -> Self {
        let (start, why) = start(rest, report, costs);
        let mut mark = Self {
            points: start,
            reasons: why,
            needs_review: matches!(
                rest,
                Rest::Estimated(_) | Rest::NoBetterThanStarter(_) | Rest::DoesNotCompile
            ),
        };
        let faults = faults.iter().sorted_by_key(|it| it.kind).collect_vec();
        // Each fault of logic costs, and each other kind only once.
        for group in
            faults.chunk_by(|one, next| one.kind == next.kind && one.kind != FaultKind::Logic)
        {
            let Fault { kind, breaks_every_example, .. } = *group[0];
            let cost = costs.of(kind) * if breaks_every_example { 2 } else { 1 };
            let how_grave =
                if breaks_every_example { " that makes every example fail" } else { "" };
            mark.points = mark.points.saturating_sub(cost);
            mark.reasons.push(format!(
                "{cost} off for {}{how_grave}: {}.",
                name(kind),
                basis(group, report)
            ));
        }
        mark
    }
}

fn basis(faults: &[&Fault], report: &Report) -> String {
    let (mut parts, mut lines) = (Vec::new(), Vec::new());
    for fault in faults {
        match &fault.basis {
            Basis::Named(summary) => parts.push(summary.clone()),
            Basis::Lines(own) => lines.extend(own),
        }
    }
    parts.extend(
        (!lines.is_empty()).then(|| format!("see {}", places(&report.source, lines.into_iter()))),
    );
    list(&parts)
}

/// The points that the known faults are taken from, and why.
fn start(rest: &Rest, report: &Report, costs: &Costs) -> (usize, Vec<String>) {
    let tests = report.nouns().test;
    let (points, reason) = match rest {
        Rest::Right if report.verdict != Verdict::Accepted => return (100, Vec::new()),
        Rest::Right => {
            let all = match report.cases.run - report.unchecked.run {
                1 => format!("the only {tests}"),
                compared => format!("all {}", count(compared, tests)),
            };
            let which = if report.unchecked.run > 0 { " whose output is known" } else { "" };
            (100, format!("It passes {all}{which}."))
        }
        Rest::Estimated(unexplained) => return estimated(unexplained, report, costs),
        Rest::Constant(estimate) => without_merit(estimate, CONSTANT),
        Rest::NoBetterThanStarter(estimate) => without_merit(estimate, "the starter code"),
        Rest::Starter => (0, "It is the starter code, with nothing added.".into()),
        Rest::DoesNotCompile => (0, format!("It does not compile, so it passes no {tests}s.")),
        Rest::Empty => (0, "The file is empty.".into()),
    };
    (points, vec![reason])
}

fn by_behaviours(estimate: &Estimate) -> usize {
    (HIGHEST_ESTIMATE as f64 * estimate.share()).round() as usize
}

fn without_merit(estimate: &Estimate, rival: &str) -> (usize, String) {
    let points = by_behaviours(estimate).min(HIGHEST_WITHOUT_MERIT);
    (points, format!("It gets {points}, because it does no better than {rival}."))
}

fn estimated(unexplained: &Unexplained, report: &Report, costs: &Costs) -> (usize, Vec<String>) {
    let Unexplained { estimate, fails_every_example, is_of_secret_tests, hidden_failure } =
        unexplained;
    let (tests, points) = (report.nouns().test, by_behaviours(estimate));
    let lead = estimate.lead_over_a_constant().min(1.0);
    let one_mistake = costs.of(FaultKind::Logic) * if *fails_every_example { 2 } else { 1 };
    let Estimate { behaviours, right, .. } = *estimate;

    let by_behaviours = match behaviours as f64 - right {
        _ if right == 0.0 && *is_of_secret_tests => format!("passes no secret {tests}"),
        _ if right == 0.0 && *fails_every_example => format!("passes no {tests}"),
        _ if right == 0.0 => format!("passes no {tests} other than examples"),
        ..=1.0 => "is right in nearly all situations, and no estimate is higher".into(),
        _ => {
            let percent = (100.0 * right / behaviours as f64).round().max(1.0);
            format!(
                "is right in about {percent}% of the different situations that the {tests}s cover"
            )
        }
    };
    let by_lead = match lead {
        0.0 => format!("does no better than {CONSTANT}"),
        _ => format!(
            "does better than a constant answer, which gets {HIGHEST_WITHOUT_MERIT}, but is often wrong"
        ),
    };
    let by_cost = match fails_every_example {
        true => "fails every example, which costs as much as two logic mistakes",
        false => "is still wrong, which costs as much as a logic mistake",
    };
    let limits = [
        (points, by_behaviours),
        (HIGHEST_WITHOUT_MERIT + (100.0 * lead).round() as usize, by_lead),
        (100_usize.saturating_sub(one_mistake), by_cost.into()),
    ];
    let (points, why) = limits.into_iter().min_by_key(|it| it.0).expect("there are three");
    let mut reasons = vec![format!(
        "Turnwise could not explain every failure, so it estimates {points}: the program {why}."
    )];
    reasons.extend(is_of_secret_tests.then(|| format!("The {tests}s that students can see do not count, because the program does much better on those than on the secret ones.")));
    reasons.extend(hidden_failure.iter().map(|case| {
        format!("With its printing corrected, it still fails for {}.", the_input(case))
    }));
    (points, reasons)
}
