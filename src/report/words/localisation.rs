//! Where the fault is.

use itertools::Itertools;

use super::syntax::{mended_not_run, syntax_slip};
use super::trace::{endless_loop, slow_code};
use crate::check::{
    Category, Evidence, Location, MarkedLine, NotAllowed, Note, Position, Report, SearchNote,
};
use crate::language::syntax::line_at;
use crate::language::{Place, Source};
use crate::text::{count, elide, list};

pub const SHOW_REPAIR: &str = "Show the change (try to find it yourself first)";
pub const REPAIR: &str = "This change makes the tests pass, but there may be a simpler one:";
const SEARCH: &str = "The search for the faulty line";
const PAUSE: &str =
    " It waits for input, but the judge has no more input to give. Nobody is there to press Enter.";
const CHANGE: &str = "A small change to";
const MAY_BE_ELSEWHERE: &str = "The mistake may be on another line.";

pub fn look_at<'a>(source: &Source, lines: impl Iterator<Item = &'a MarkedLine>) -> String {
    format!("Look at {}:", places(source, lines))
}

pub fn in_file(name: &str) -> String {
    format!("In {name}:")
}

pub fn part_of_file(name: &str) -> String {
    format!("{name} (in part)")
}

pub fn crash_place(file: &str, line: usize) -> String {
    format!("{file}, line {line}")
}

/// Such as `line 3 of a.py`, or `lines 3 and 5 of a.py and line 8 of b.py`.
pub fn places<'a>(source: &Source, lines: impl Iterator<Item = &'a MarkedLine>) -> String {
    let places = lines.map(|line| (line.file, line.number)).sorted().dedup().collect_vec();
    let in_file = |places: &[(usize, usize)]| {
        let noun = if places.len() == 1 { "line" } else { "lines" };
        let numbers = places.iter().map(|(_, number)| number.to_string()).collect_vec();
        format!("{noun} {} of {}", list(&numbers), source.files[places[0].0].name)
    };
    list(&places.chunk_by(|one, next| one.0 == next.0).map(in_file).collect_vec())
}

/// Gives the place and the kind of a change, but never its new text.
pub fn location(Location { evidence, lines }: &Location, report: &Report) -> String {
    let test = report.nouns().test;
    match *evidence {
        Evidence::Repair { ref categories, changes, tests } => {
            let (subject, together) = (subject(categories, lines), together(changes));
            let tests = match tests {
                1 => format!("the {test}"),
                2 => format!("both {test}s"),
                _ => format!("all {tests} {test}s"),
            };
            let why = if categories.iter().all(|&it| it == Category::Pause) { PAUSE } else { "" };
            format!("{subject} makes {tests} pass{together}.{why}")
        }
        Evidence::PartialRepair { ref categories, changes, fixed, failed } => format!(
            "{} makes {fixed} of the {failed} failed {test}s pass{}. This is only a clue. \
             {MAY_BE_ELSEWHERE}",
            subject(categories, lines),
            together(changes)
        ),
        Evidence::Syntax(ref slip) => syntax_slip(slip),
        Evidence::Loop(ref endless) => endless_loop(endless),
        Evidence::Slow(code) => slow_code(code),
        Evidence::Crash => format!("The program crashed on this line. {MAY_BE_ELSEWHERE}"),
        Evidence::WritesOutsideArray => "This line writes outside an array.".into(),
        Evidence::Uninitialised(ref name) => format!("`{name}` is declared here, without a value."),
    }
}

fn subject(categories: &[Category], lines: &[MarkedLine]) -> String {
    match *categories {
        [category] => change(category, lines),
        _ if categories.iter().all(|it| it.is_in_place()) => format!("{CHANGE} the marked code"),
        _ => "A change at or next to the marked code".into(),
    }
}

fn together(changes: usize) -> &'static str {
    match changes {
        1 => "",
        2 => ", together with the other change",
        _ => ", together with the other two changes",
    }
}

/// Such as `A small change to these comparisons`.
fn change(category: Category, lines: &[MarkedLine]) -> String {
    let (verb, noun) = match category {
        Category::Addition(position) => {
            let place = match position {
                Position::Before => "before this one",
                Position::After => "after this one",
                Position::AfterBlock => "after the block that ends here",
                Position::InEmptyBlock => "in this block",
            };
            return format!("Adding a statement {place}");
        }
        Category::Printing => return "Removing what is printed here".into(),
        Category::Constant(holds) => return format!("Making this condition always {holds}"),
        Category::Order => return "Testing this condition earlier".into(),
        Category::Guard => ("Putting an `if` around", "statement"),
        Category::Move => ("Moving", "statement"),
        Category::Deletion | Category::Pause => ("Removing", "statement"),
        Category::Statement => (CHANGE, "statement"),
        Category::Comparison => (CHANGE, "comparison"),
        Category::Condition => (CHANGE, "condition"),
        Category::Operator => (CHANGE, "operator"),
        Category::Calculation => (CHANGE, "calculation"),
        Category::Number => (CHANGE, "number"),
        Category::Value => (CHANGE, "value"),
        Category::Name => (CHANGE, "name"),
        Category::Call => (CHANGE, "call"),
        Category::Text | Category::Label => (CHANGE, "text"),
        Category::Format => (CHANGE, "format"),
        Category::Declaration => (CHANGE, "declaration"),
        Category::Loop => (CHANGE, "loop"),
    };
    // Some things are marked in several places on one line.
    let is_one = match category {
        Category::Condition => lines.len() <= 1,
        Category::Calculation | Category::Call | Category::Text | Category::Label
            if lines.len() <= 1 =>
        {
            true
        }
        _ => lines.iter().map(|line| line.marks.len()).sum::<usize>() <= 1,
    };
    if is_one { format!("{verb} this {noun}") } else { format!("{verb} these {noun}s") }
}

pub fn search_note(report: &Report) -> Option<String> {
    let (source, test) = (&report.source, report.nouns().test);
    let mut notes = report.failures.iter().flat_map(|it| &it.notes);
    let passes_without_prompts = notes.any(|it| matches!(it, Note::PassesWithoutPrompts));
    Some(match report.localisation.as_ref()?.note.as_ref()? {
        SearchNote::FewAnswers(answers) => format!(
            "Turnwise can only guess where the mistake is, because the right output is known for \
             only {}.",
            count(*answers, test)
        ),
        // The failure has already said which change would.
        SearchNote::NoRepair if passes_without_prompts => return None,
        SearchNote::NoRepair => format!("No small change was found that makes every {test} pass."),
        SearchNote::OutOfTime => format!("{SEARCH} ran out of time."),
        SearchNote::TooLarge => format!(
            "{SEARCH} was skipped, because the program is too long or too deeply nested. The \
             limit is about 1,000 lines of ordinary code."
        ),
        SearchNote::NoSchemata => format!(
            "{SEARCH} could try few changes or none, because it could not build its changed \
             copies of this program."
        ),
        SearchNote::NeedsSandbox(NotAllowed { name, offset }) => {
            let (file, line) = source.place_of(line_at(&source.text(), *offset));
            let file = source.has_several_files().then(|| source.files[file].name.clone());
            let place = Place { file, line };
            let cause = match name {
                Some(name) => format!("of `{}` on {place}", elide(name, 40)),
                None => format!("Turnwise cannot read the code on {place}"),
            };
            if report.compile_error.is_some() {
                return Some(mended_not_run(&cause));
            }
            format!(
                "{SEARCH} was skipped because {cause}. The search runs changed copies of the \
                 program, and here no sandbox protects your files. So it runs only code that it \
                 knows to be safe."
            )
        }
        SearchNote::Stopped(error) => {
            format!("{SEARCH} stopped early: {error}. This does not change the verdict.")
        }
    })
}
