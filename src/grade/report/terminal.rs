//! A class's results in the terminal. What to teach next comes last, where it stays in view.

use itertools::Itertools;
use textwrap::core::display_width;

use super::words::{self, SAME_PROGRAMS, SAME_PROGRAMS_CAVEAT};
use crate::grade::{Class, PassedOver, Reason, Submission};
use crate::report::style::{FAINT, STRONG, WARNING, pad, paint, wrapping};
use crate::text::{count, escape, list};

/// A longer name pushes its own row aside, not the whole table.
const WIDEST_COLUMN: usize = 32;
const LONGEST_BAR: usize = 12;
/// Of the things that cannot be a student's work, this many of each kind are named.
const MOST_CLUTTER: usize = 5;

pub fn render(class: &Class, width: usize) -> String {
    let warning = words::shared_difference(class).map(|warning| indented(&warning, 2, width));
    let mut lines = table(class);
    lines.extend(passed_over(&class.passed_over));
    lines.extend(unscored("No program", class.without_program().collect(), width));
    lines.extend(unscored("Not judged", class.not_judged().collect(), width));
    lines.extend(same_programs(class, width));
    lines.push(format!("\n{}", summary(class)));
    lines.extend(words::scope(&class.submissions).map(|scope| indented(&scope, 0, width)));
    lines.extend(lessons(class, width));
    lines.extend(words::unexplained_note(class).map(|note| format!("\n{note}")));
    lines.extend(warning.map(|it| format!("\n{}{}", paint(WARNING, "! "), it.trim_start())));
    lines.join("\n") + "\n"
}

/// `lines` after an empty line and a heading, or nothing if there are none.
fn section(heading: String, lines: impl IntoIterator<Item = String>) -> Vec<String> {
    let mut lines = lines.into_iter().peekable();
    lines.peek().map(|_| format!("\n{heading}")).into_iter().chain(lines).collect()
}

fn table(class: &Class) -> Vec<String> {
    let heading =
        ["Student", "File", words::exercise_heading(class), "Score", "Mark", "Verdict", "Mistakes"];
    let mut rows = vec![heading.map(|name| paint(FAINT, name))];
    rows.extend(class.submissions.iter().map(cells));
    let widths: [usize; 7] = std::array::from_fn(|column| {
        let widths = rows.iter().map(|row| display_width(&row[column]));
        widths.filter(|&width| width <= WIDEST_COLUMN).max().unwrap_or(0)
    });
    let line =
        |row: &[String; 7]| row.iter().zip(widths).map(|(it, width)| pad(it, width)).join("  ");
    rows.iter().map(|row| line(row).trim_end().to_owned()).collect()
}

fn cells(submission: &Submission) -> [String; 7] {
    let mut last: Vec<_> = words::mistake_ids(submission).into_iter().map(escape).collect();
    last.extend(words::remarks(submission).iter().map(|it| paint(FAINT, format!("({it})"))));
    let number = |number: Option<usize>| number.map_or("-".into(), |number| number.to_string());
    [
        escape(submission.student()),
        escape(&submission.origin.file),
        escape(submission.exercise().unwrap_or_default()),
        format!("{:>5}", number(submission.score())),
        format!("{:>4}", number(submission.mark().map(|mark| mark.points))),
        paint(words::tone(submission).style(), words::title(submission)),
        last.join(" "),
    ]
}

/// Lists `passed_over` by reason, after an empty line.
pub fn passed_over(passed_over: &[PassedOver]) -> Vec<String> {
    let mut lines = Vec::new();
    for group in passed_over.chunk_by(|one, next| one.reason == next.reason) {
        let reason = group[0].reason;
        let is_clutter = matches!(reason, Reason::BuildOutput | Reason::Hidden);
        let named = if is_clutter { group.len().min(MOST_CLUTTER) } else { group.len() };
        lines.push(format!("  {}", paint(FAINT, format!("{}:", reason.description()))));
        lines.extend(group[..named].iter().map(|each| format!("    {}", escape(&each.path))));
        if named < group.len() {
            lines.push(format!("    … and {} more", group.len() - named));
        }
    }
    section(paint(STRONG, "Passed over"), lines)
}

fn unscored(heading: &str, submissions: Vec<&Submission>, width: usize) -> Vec<String> {
    let lines = submissions.iter().map(|submission| {
        let reason = escape(submission.why_unscored().unwrap_or_default());
        format!("  {}\n{}", escape(&submission.origin.path), indented(&reason, 4, width))
    });
    section(paint(WARNING, heading), lines)
}

fn same_programs(class: &Class, width: usize) -> Vec<String> {
    let name = |it: &&Submission| escape(&format!("{} ({})", it.student(), it.origin.file));
    let groups = class.same_programs();
    let names = groups.iter().map(|group| list(&group.iter().map(name).collect_vec()));
    let lines = names.map(|names| format!("  {}", indented(&names, 4, width).trim_start()));
    let caveat = groups.first().map(|_| paint(FAINT, indented(SAME_PROGRAMS_CAVEAT, 2, width)));
    section(paint(STRONG, SAME_PROGRAMS), lines.chain(caveat))
}

fn summary(class: &Class) -> String {
    let counts = [
        (class.accepted_count(), "accepted"),
        (class.failed_count(), "failed"),
        (class.not_judged().count(), "not judged"),
    ];
    let programs: usize = counts.iter().map(|(number, _)| number).sum();
    let present = counts.iter().filter(|(number, _)| *number > 0);
    let outcomes = present.map(|(number, what)| format!("{number} {what}")).join(", ");
    let absent = match class.without_program().count() {
        0 => String::new(),
        students => format!(" No program from {}.", count(students, "student")),
    };
    let (students, programs) =
        (count(class.students().count(), "student"), count(programs, "submission"));
    format!("{students}, {programs}: {outcomes}.{absent}")
}

fn lessons(class: &Class, width: usize) -> Vec<String> {
    let lessons = words::lessons(class);
    let most = lessons.first().map_or(0, |lesson| lesson.students.len());
    let (bar_width, label_width) = (most.min(LONGEST_BAR), count(most, "student").len());
    let lines = lessons.iter().map(|lesson| {
        let students = lesson.students.len();
        let bar = paint(WARNING, "█".repeat((students * bar_width).div_ceil(most)));
        let label = pad(&count(students, "student"), label_width);
        let lead = format!("  {label}  {}  ", pad(&bar, bar_width));
        let summary = indented(&lesson.summary, display_width(&lead), width);
        format!("{lead}{} ({})\n{summary}", paint(STRONG, &lesson.label), lesson.aside)
    });
    section(paint(STRONG, "What to teach next"), lines)
}

fn indented(text: &str, indent: usize, width: usize) -> String {
    let margin = " ".repeat(indent);
    textwrap::fill(text, wrapping(width).initial_indent(&margin).subsequent_indent(&margin))
}
