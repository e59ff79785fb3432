//! How a report is put into words, in the terminal and on a page alike.

use std::collections::{BTreeMap, BTreeSet};

use similar::udiff::UnifiedHunkHeader;

use super::diff::{self, LineDiff};
use crate::check::{Basis, Failure, Limits, MarkedLine, Report, Source, Verdict};
use crate::text::{self, count, elide, escape, escape_lines, list};

/// Such as `memory · Python 3.11 · 640 games`.
pub fn heading(report: &Report) -> String {
    let games = (report.cases.run > 0).then(|| count(report.cases.run, report.nouns.test));
    let parts = [report.exercise.as_deref().map(escape), Some(escape(&report.toolchain)), games];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

/// What follows the verdict of a program that has not failed. It says what was really checked.
pub fn what_was_checked(report: &Report) -> String {
    let (test, unchecked) = (report.nouns.test, report.unchecked.run);
    match (report.cases.run - unchecked, unchecked) {
        (0, _) => "the program ended normally, but the right output is not known".to_owned(),
        (1, 0) => format!("the {test} passed"),
        (compared, 0) => format!("all {} passed", count(compared, test)),
        (compared, _) => format!(
            "the output was compared in only {}, and was right. In {unchecked} more, the program \
             ended normally",
            count(compared, test)
        ),
    }
}

pub fn stopped_short(report: &Report) -> Option<String> {
    let planned = count(report.cases.planned, report.nouns.test);
    (report.cases.run < report.cases.planned).then(|| {
        format!("The check stopped short of its {planned}, as each such failure takes long.")
    })
}

/// Such as `Crashed in 66 games.`
pub fn failure_title(failure: &Failure, report: &Report) -> String {
    format!("{} in {}.", failure.title(), count(failure.count, report.nouns.test))
}

/// What comes before a failure's input.
pub fn input_lead(failure: &Failure) -> &'static str {
    if failure.is_smallest { "The smallest:" } else { "For example:" }
}

/// A sentence for the failed games that no failure in the report stands for.
pub fn other_failures(report: &Report) -> Option<String> {
    let games = count(report.other_failures, &format!("more {}", report.nouns.test));
    (report.other_failures > 0).then(|| {
        format!("Not shown: {games} failed, and more may be wrong. Mend this, then check again.")
    })
}

/// How many of the failed games a named mistake is behind. What would be left once it is mended
/// is not known, since one mistake can hide another.
pub fn share(failure: &Failure, report: &Report) -> String {
    let failed = report.cases.failed;
    let starts: usize = report.failures.iter().filter(|it| !it.is_hidden).map(|it| it.count).sum();
    match failure.count {
        games if failure.is_hidden => {
            format!("It comes after another fault, in {games} of the {failed} failures.")
        }
        // One line of output can have two mistakes in it.
        games if starts + report.other_failures > failed => {
            format!(
                "It shows in {games} of the {failed} failures, some of which have both mistakes."
            )
        }
        2 if failed == 2 => "Both failures start with this mistake.".to_owned(),
        games if games == failed => format!("All {failed} failures start with this mistake."),
        1 => format!("One of the {failed} failures starts with this mistake."),
        games => format!("{games} of the {failed} failures start with this mistake."),
    }
}

/// A unified diff, safe to show.
pub fn changes(before: &str, after: &str) -> String {
    let [old, new] = [before, after].map(|text| text.lines().collect::<Vec<_>>());
    let mut diff = String::new();
    for hunk in similar::group_diff_ops(text::changes(&old, &new), 1) {
        diff += &format!("{}\n", UnifiedHunkHeader::new(&hunk));
        for change in hunk.iter().flat_map(|operation| operation.iter_changes(&old, &new)) {
            diff += &format!("{}{}\n", change.tag(), change.value());
        }
    }
    escape_lines(&diff)
}

/// What a run did in place of printing the expected line, for any verdict but a wrong answer.
pub fn ending(failure: &Failure, limits: Limits) -> Option<String> {
    let megabytes = |bytes: u64| bytes as f64 / f64::from(1 << 20);
    Some(match failure.verdict {
        Verdict::RuntimeError => escape(&elide(&failure.crash.as_ref()?.message, 200)),
        Verdict::TimeLimit => {
            format!("no end within the time limit of {} s", limits.cpu.as_secs_f64())
        }
        Verdict::MemoryLimit => {
            format!("more than {} MB of memory in use", megabytes(limits.memory))
        }
        Verdict::OutputLimit => {
            format!("output without end, or more than {} MB of it", megabytes(limits.output))
        }
        Verdict::Idle => "no whole line, while the program waits for input".to_owned(),
        Verdict::Accepted | Verdict::Unchecked | Verdict::WrongAnswer | Verdict::CompileError => {
            return None;
        }
    })
}

/// The expected text beside the actual one, each at most `most` characters long.
pub fn line_diff(failure: &Failure, most: usize) -> LineDiff {
    let [expected, actual] = [&failure.difference.expected, &failure.difference.actual]
        .map(|line| line.as_deref().unwrap_or_default());
    if failure.basis != Basis::Checker {
        return diff::compare(expected, actual, most);
    }
    // A right answer may differ from this one too, so no difference is marked.
    let unmarked = |text| diff::compare(text, text, most).actual;
    LineDiff { expected: unmarked(expected), actual: unmarked(actual), note: None }
}

pub fn expected_label(failure: &Failure) -> &'static str {
    if failure.basis == Basis::Checker { "could be" } else { "expected" }
}

/// Stands in for an expected line where there is none.
pub fn nothing_expected(failure: &Failure) -> &'static str {
    match failure.basis {
        Basis::NormalEnd => "a normal end",
        Basis::Checker | Basis::ExpectedOutput(_) => "a normal end, with no more output",
    }
}

/// Stands in for an actual line where there is none.
pub fn nothing_printed(failure: &Failure) -> &'static str {
    match failure.basis {
        _ if failure.actual.is_empty() => "no output at all",
        Basis::ExpectedOutput(leeway) if leeway.any_order => "other output, without this",
        _ => "no more output",
    }
}

/// Where in the output the difference is, if no step says so and there is more than one place.
pub fn position(failure: &Failure) -> Option<String> {
    let Basis::ExpectedOutput(leeway) = failure.basis else { return None };
    let (unit, expected) = match leeway.by_words {
        true => ("word", failure.expected.split_ascii_whitespace().count()),
        false => ("line", failure.expected.lines().count()),
    };
    let line = failure.difference.line;
    // A program that dies may take lines that it had not flushed with it.
    let is_known = failure.verdict == Verdict::WrongAnswer || failure.difference.actual.is_some();
    if failure.step.is_some() || !is_known || line == 0 && expected <= 1 {
        return None;
    }
    Some(match leeway.any_order {
        true => format!("any {unit} of the output, as their order does not matter"),
        false => format!("{unit} {} of the output", line + 1),
    })
}

/// Such as `line 3 of a.py`, or `lines 3 and 5 of a.py and line 8 of b.py`.
pub fn places<'a>(source: &Source, lines: impl Iterator<Item = &'a MarkedLine>) -> String {
    let mut by_file: BTreeMap<usize, BTreeSet<usize>> = BTreeMap::new();
    for line in lines {
        by_file.entry(line.file).or_default().insert(line.number);
    }
    let in_file = |(file, numbers): (usize, BTreeSet<usize>)| {
        let noun = if numbers.len() == 1 { "line" } else { "lines" };
        let numbers: Vec<String> = numbers.iter().map(ToString::to_string).collect();
        format!("{noun} {} of {}", list(&numbers), escape(&source.files[file].name))
    };
    list(&by_file.into_iter().map(in_file).collect::<Vec<_>>())
}
