//! A class's results in the terminal. What to teach next comes last, where it stays in view.

use std::io::{self, Write};

use textwrap::core::display_width;

use super::{
    SAME_PROGRAMS, SAME_PROGRAMS_CAVEAT, Standing, exercise_heading, lessons, mistake_ids, remarks,
    scope, shared_difference, title, unexplained_note,
};
use crate::grade::{Class, PassedOver, Reason, Submission};
use crate::report::style::{BAD, FAINT, GOOD, STRONG, WARNING, pad, paint, wrapping};
use crate::text::{count, escape, list};

/// A longer name pushes its own row aside, not the whole table.
const WIDEST_COLUMN: usize = 32;
const LONGEST_BAR: usize = 12;
/// Of the things that cannot be a student's work, this many of each kind are named.
const MOST_CLUTTER: usize = 5;

pub fn write(out: &mut dyn Write, class: &Class, width: usize) -> io::Result<()> {
    write_table(out, class)?;
    write_passed_over(out, &class.passed_over)?;
    write_unscored(out, "No program", class.without_program().collect(), width)?;
    write_unscored(out, "Not judged", class.not_judged().collect(), width)?;
    write_same_programs(out, class, width)?;
    writeln!(out, "\n{}", summary(class))?;
    if let Some(scope) = scope(&class.submissions) {
        writeln!(out, "{}", indented(&scope, 0, width))?;
    }
    write_mistakes(out, class, width)?;
    match shared_difference(class) {
        Some(warning) => {
            writeln!(out, "\n{}{}", paint(WARNING, "! "), indented(&warning, 2, width).trim_start())
        }
        None => Ok(()),
    }
}

fn write_table(out: &mut dyn Write, class: &Class) -> io::Result<()> {
    let heading =
        ["Student", "File", exercise_heading(class), "Score", "Mark", "Verdict", "Mistakes"];
    let mut rows = vec![heading.map(|name| paint(FAINT, name))];
    rows.extend(class.submissions.iter().map(cells));
    let widths: [usize; 7] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| display_width(&row[column]));
        widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    });
    rows.iter().try_for_each(|row| {
        let padded: Vec<_> = row.iter().zip(widths).map(|(cell, width)| pad(cell, width)).collect();
        writeln!(out, "{}", padded.join("  ").trim_end())
    })
}

fn cells(submission: &Submission) -> [String; 7] {
    let style = match Standing::of(submission) {
        Standing::Passed => GOOD,
        Standing::Failed => BAD,
        Standing::Unscored => WARNING,
    };
    let mut last: Vec<_> = mistake_ids(submission).into_iter().map(escape).collect();
    last.extend(remarks(submission).iter().map(|remark| paint(FAINT, format!("({remark})"))));
    let number = |number: Option<usize>| number.map_or("-".into(), |number| number.to_string());
    [
        escape(submission.student()),
        escape(&submission.origin.file),
        escape(submission.exercise().unwrap_or_default()),
        format!("{:>5}", number(submission.score())),
        format!("{:>4}", number(submission.mark().map(|mark| mark.points))),
        paint(style, title(submission)),
        last.join(" "),
    ]
}

/// Lists `passed_over` by reason, after an empty line.
pub fn write_passed_over(out: &mut dyn Write, passed_over: &[PassedOver]) -> io::Result<()> {
    if !passed_over.is_empty() {
        writeln!(out, "\n{}", paint(STRONG, "Passed over"))?;
    }
    for group in passed_over.chunk_by(|one, next| one.reason == next.reason) {
        let reason = group[0].reason;
        let is_clutter = matches!(reason, Reason::BuildOutput | Reason::Hidden);
        let named = if is_clutter { group.len().min(MOST_CLUTTER) } else { group.len() };
        writeln!(out, "  {}", paint(FAINT, format!("{}:", reason.description())))?;
        group[..named].iter().try_for_each(|each| writeln!(out, "    {}", escape(&each.path)))?;
        if named < group.len() {
            writeln!(out, "    … and {} more", group.len() - named)?;
        }
    }
    Ok(())
}

fn write_unscored(
    out: &mut dyn Write,
    heading: &str,
    submissions: Vec<&Submission>,
    width: usize,
) -> io::Result<()> {
    if !submissions.is_empty() {
        writeln!(out, "\n{}", paint(WARNING, heading))?;
    }
    for submission in submissions {
        let reason = escape(submission.why_unscored().unwrap_or_default());
        writeln!(out, "  {}\n{}", escape(&submission.origin.path), indented(&reason, 4, width))?;
    }
    Ok(())
}

fn write_same_programs(out: &mut dyn Write, class: &Class, width: usize) -> io::Result<()> {
    let groups = class.same_programs();
    if groups.is_empty() {
        return Ok(());
    }
    writeln!(out, "\n{}", paint(STRONG, SAME_PROGRAMS))?;
    for group in groups {
        let name = |it: &&Submission| escape(&format!("{} ({})", it.student(), it.origin.file));
        let names: Vec<String> = group.iter().map(name).collect();
        writeln!(out, "  {}", indented(&list(&names), 4, width).trim_start())?;
    }
    writeln!(out, "{}", paint(FAINT, indented(SAME_PROGRAMS_CAVEAT, 2, width)))
}

fn summary(class: &Class) -> String {
    let counts = [
        (class.accepted_count(), "accepted"),
        (class.failed_count(), "failed"),
        (class.not_judged().count(), "not judged"),
    ];
    let programs: usize = counts.iter().map(|(number, _)| number).sum();
    let present = counts.iter().filter(|(number, _)| *number > 0);
    let outcomes: Vec<_> = present.map(|(number, what)| format!("{number} {what}")).collect();
    let absent = match class.without_program().count() {
        0 => String::new(),
        students => format!(" No program from {}.", count(students, "student")),
    };
    let (students, programs) =
        (count(class.students().count(), "student"), count(programs, "submission"));
    format!("{students}, {programs}: {}.{absent}", outcomes.join(", "))
}

fn write_mistakes(out: &mut dyn Write, class: &Class, width: usize) -> io::Result<()> {
    let mistakes = lessons(class);
    if let Some(most) = mistakes.first().map(|common| common.students.len()) {
        writeln!(out, "\n{}", paint(STRONG, "What to teach next"))?;
        let (bar_width, label_width) = (most.min(LONGEST_BAR), count(most, "student").len());
        for common in &mistakes {
            let students = common.students.len();
            let bar = "█".repeat((students * bar_width).div_ceil(most));
            let lead = format!(
                "  {}  {}  ",
                pad(&count(students, "student"), label_width),
                pad(&paint(WARNING, bar), bar_width)
            );
            writeln!(out, "{lead}{} ({})", paint(STRONG, &common.label), common.aside)?;
            writeln!(out, "{}", indented(&common.summary, display_width(&lead), width))?;
        }
    }
    unexplained_note(class).map_or(Ok(()), |note| writeln!(out, "\n{note}"))
}

fn indented(text: &str, indent: usize, width: usize) -> String {
    let margin = " ".repeat(indent);
    textwrap::fill(text, wrapping(width).initial_indent(&margin).subsequent_indent(&margin))
}
