//! What a student is told of a search: the place and the kind of change, but never the new text.

use std::ops::Range;

use super::allowed::NotAllowed;
use super::draft::{Draft, Step};
use super::edit::{Kind, Position};
use super::marks::marked_lines;
use super::search::{Obstacle, Repair};
use crate::check::{Evidence, Location, MarkedLine, Passed, Place, Source};
use crate::exercise::Nouns;
use crate::syntax::line_at;
use crate::text::{count, elide};

const NO_MORE_INPUT: &str = "It waits for input, but the judge gives no more input than the \
    exercise describes: nobody is there to press Enter.";

/// One for each change, in the order of the text.
pub fn of_repair(source: &Source, repair: &Repair, nouns: Nouns) -> Vec<Location> {
    let tests = match repair.passed.suite {
        1 => format!("the {}", nouns.test),
        2 => format!("both {}s", nouns.test),
        tests => format!("all {}", count(tests, nouns.test)),
    };
    let groups = repair.draft.groups();
    let together = match groups.len() {
        1 => "",
        2 => ", together with the other change",
        _ => ", together with the other two changes",
    };
    let location = |steps: &Vec<&Step>| {
        let marks: Vec<_> = steps.iter().flat_map(|step| step.marks.clone()).collect();
        let lines = marked_lines(source, &marks);
        let subject = match steps[..] {
            [step] => subject(step.kind, &lines),
            _ if steps.iter().all(|step| step.kind.is_in_place()) => {
                "A small change to the marked code".to_owned()
            }
            _ => "A change at or next to the marked code".to_owned(),
        };
        let mut message = format!("{subject} makes {tests} pass{together}.");
        if steps.iter().all(|step| step.kind == Kind::Pause) {
            message = format!("{message} {NO_MORE_INPUT}");
        }
        Location { evidence: Evidence::Repair, lines, message }
    };
    let mut locations: Vec<Location> = groups.iter().map(location).collect();
    locations.sort_by_key(|location| location.lines.first().map(|line| (line.file, line.number)));
    locations
}

/// What to say of a repair that few tests stand behind.
pub fn doubt(passed: Passed, are_few: bool, nouns: Nouns) -> Option<String> {
    let tests = count(passed.answered, nouns.test);
    let doubt = format!(
        "With the output known for only {tests}, that proves little: a wrong program can pass too."
    );
    are_few.then_some(doubt)
}

pub fn no_repair(ran_out_of_time: bool, nouns: Nouns) -> String {
    if ran_out_of_time {
        "The search for the faulty line ran out of time.".to_owned()
    } else {
        format!("No small change was found that makes every {} pass.", nouns.test)
    }
}

pub fn of_obstacle(source: &Source, obstacle: &Obstacle) -> String {
    const SKIPPED: &str = "The search for the faulty line was skipped";
    match obstacle {
        Obstacle::TooLarge => format!(
            "{SKIPPED}, because the program is too long or too deeply nested. The limit is about \
             1,000 lines of ordinary code."
        ),
        Obstacle::NoSwitchedBuild => "The search for the faulty line could try few changes or \
            none, because it could not build its changed copies of this program."
            .to_owned(),
        Obstacle::NeedsSandbox(NotAllowed { name, offset }) => {
            let (file, line) = source.place_of(line_at(&source.text(), *offset));
            let place = match source.has_several_files() {
                true => format!("line {line} of {}", source.files[file].name),
                false => format!("line {line}"),
            };
            let cause = match name {
                Some(name) => format!("of `{}` on {place}", elide(name, 40)),
                None => format!("Turnwise cannot read the code on {place}"),
            };
            format!(
                "{SKIPPED} because {cause}. The search runs changed copies of the program, and \
                 here no sandbox protects your files. So it runs only code that it knows to be safe."
            )
        }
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
        subject(step.kind, &lines)
    );
    Some(Location { evidence: Evidence::PartialRepair, lines, message })
}

pub fn of_crash(source: &Source, place: &Place) -> Option<Location> {
    let message = "The program crashed on this line. The cause may be elsewhere.";
    Location::of_line(source, place, Evidence::Crash, message)
}

pub fn of_output(source: &Source, statement: Range<usize>) -> Location {
    let (file, number) = source.place_of(line_at(&source.text(), statement.start));
    let line = MarkedLine { file, number, marks: Vec::new() };
    let message =
        "This line printed the first wrong output. The cause may be elsewhere.".to_owned();
    Location { evidence: Evidence::Output, lines: vec![line], message }
}

/// Such as `A small change to these comparisons`.
fn subject(kind: Kind, lines: &[MarkedLine]) -> String {
    let places: usize = lines.iter().map(|line| line.marks.len()).sum();
    let this =
        |noun: &str| if places > 1 { format!("these {noun}s") } else { format!("this {noun}") };
    let thing = match kind {
        Kind::Move => return format!("Moving {}", this("statement")),
        Kind::Deletion | Kind::Pause => return format!("Leaving out {}", this("statement")),
        Kind::Addition(position) => return format!("One more statement {}", place(position)),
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

fn place(position: Position) -> &'static str {
    match position {
        Position::Before => "before this one",
        Position::After => "after this one",
        Position::AfterBlock => "after the block that ends here",
        Position::InEmptyBlock => "in this block",
    }
}
