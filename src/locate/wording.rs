//! What a student is told of a search: the place and the kind of thing, but never the edit.

use std::collections::BTreeMap;
use std::ops::Range;

use super::draft::{Draft, Step};
use super::edit::Kind;
use super::search::Repair;
use crate::check::{Evidence, Location, MarkedLine, Passed, Place, Source};
use crate::exercise::Nouns;
use crate::syntax::line_at;
use crate::text::count;

/// One for each edit, in the order of the text.
pub fn of_repair(source: &Source, repair: &Repair, nouns: Nouns) -> Vec<Location> {
    let tests = match repair.passed.suite {
        1 => format!("the {}", nouns.test),
        2 => format!("both {}s", nouns.test),
        tests => format!("all {}", count(tests, nouns.test)),
    };
    let steps = &repair.draft.steps;
    let location = |step: &Step| {
        let lines = marked_lines(source, &step.marks);
        let message = match steps.len() - 1 {
            0 => format!("{} makes {tests} pass.", subject(step, &lines)),
            others => format!(
                "{} makes {tests} pass, together with {}.",
                subject(step, &lines),
                other_changes(others)
            ),
        };
        Location { evidence: Evidence::Repair, lines, message }
    };
    let mut locations: Vec<Location> = steps.iter().map(location).collect();
    locations.sort_by_key(|location| location.lines.first().map(|line| (line.file, line.number)));
    locations
}

fn other_changes(count: usize) -> &'static str {
    if count == 1 { "the other change" } else { "the other two changes" }
}

/// What to say of a repair that few tests stand behind.
pub fn doubt(passed: Passed, are_few: bool, nouns: Nouns) -> Option<String> {
    let tests = count(passed.answered, nouns.test);
    are_few.then(|| format!("With the output known for only {tests}, that proves little: a wrong program can pass too."))
}

pub fn no_repair(ran_out_of_time: bool, nouns: Nouns) -> String {
    match ran_out_of_time {
        true => "The search for the faulty line ran out of time.".to_owned(),
        false => format!("No small change was found that makes every {} pass.", nouns.test),
    }
}

/// For a draft of one edit, which makes `mended` of the `failed` tests pass.
pub fn of_partial_repair(
    source: &Source,
    draft: &Draft,
    mended: usize,
    failed: usize,
    nouns: Nouns,
) -> Option<Location> {
    let [step] = &draft.steps[..] else { return None };
    let lines = marked_lines(source, &step.marks);
    let failed = count(failed, &format!("failed {}", nouns.test));
    let message = format!(
        "{} makes {mended} of the {failed} pass. That is a lead, and no proof.",
        subject(step, &lines)
    );
    Some(Location { evidence: Evidence::PartialRepair, lines, message })
}

pub fn of_crash(source: &Source, place: &Place) -> Option<Location> {
    let (file, number) = (source.index_of(place.file.as_deref()), place.line);
    source.line(file, number)?;
    let message = "The program crashed on this line. The cause may be elsewhere.".to_owned();
    Some(Location {
        evidence: Evidence::Crash,
        lines: vec![MarkedLine { file, number, marks: Vec::new() }],
        message,
    })
}

pub fn of_output(source: &Source, statement: Range<usize>) -> Location {
    let (file, number) = source.place_of(line_at(&source.text(), statement.start));
    let line = MarkedLine { file, number, marks: Vec::new() };
    let message =
        "This line printed the first wrong output. The cause may be elsewhere.".to_owned();
    Location { evidence: Evidence::Output, lines: vec![line], message }
}

/// Such as `A small change to these comparisons`.
fn subject(step: &Step, lines: &[MarkedLine]) -> String {
    let places: usize = lines.iter().map(|line| line.marks.len()).sum();
    let this =
        |noun: &str| if places > 1 { format!("these {noun}s") } else { format!("this {noun}") };
    let thing = match step.kind {
        Kind::Move => return format!("Moving {}", this("statement")),
        Kind::Addition => return "One more statement next to this one".to_owned(),
        Kind::Printing => return "Leaving out what is printed here".to_owned(),
        Kind::Comparison => this("comparison"),
        Kind::Condition => "this condition".to_owned(),
        Kind::Operator => this("operator"),
        Kind::Calculation if lines.len() > 1 => this("calculation"),
        Kind::Calculation => "this calculation".to_owned(),
        Kind::Number => this("number"),
        Kind::Value => this("value"),
        Kind::Name => this("name"),
        Kind::Call if lines.len() > 1 => this("call"),
        Kind::Call => "this call".to_owned(),
        Kind::Text if lines.len() > 1 => this("text"),
        Kind::Text => "this text".to_owned(),
        Kind::Format => this("format"),
        Kind::Declaration => this("declaration"),
        Kind::Loop => this("loop"),
        Kind::Statement => this("statement"),
    };
    format!("A small change to {thing}")
}

/// A mark that goes on over several lines is shown on its first.
pub fn marked_lines(source: &Source, marks: &[Range<usize>]) -> Vec<MarkedLine> {
    let text = &source.text();
    let mut lines: BTreeMap<usize, Vec<Range<usize>>> = BTreeMap::new();
    for mark in marks {
        let line_start = text[..mark.start].rfind('\n').map_or(0, |end| end + 1);
        let first_line = text[mark.clone()].lines().next().unwrap_or_default();
        let start = mark.start - line_start;
        lines
            .entry(line_at(text, mark.start))
            .or_default()
            .push(start..start + first_line.trim_end().len());
    }
    let line = |(number, mut marks): (usize, Vec<Range<usize>>)| {
        marks.sort_by_key(|mark| mark.start);
        marks.dedup();
        let (file, number) = source.place_of(number);
        MarkedLine { file, number, marks }
    };
    lines.into_iter().map(line).collect()
}
