//! Finds the places in a download where one row could stand for several students, or for nobody.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use super::Settings;
use super::download::{Error, is_other_archive};
use super::roster::{Entries, Roster};
use super::students::{self, NamedBy, Naming};
use super::work::{Attempt, MOST_NAMED, Work};
use crate::check::exercise_by_text;
use crate::program::project::is_program_file;
use crate::text::{escape, first_few, is_zip, regex};

/// What would become one student's row.
struct Row<'a> {
    entries: &'a Entries<'a>,
    attempts: &'a [Attempt],
    /// The largest set of its attempts that are for one exercise.
    rivals: Vec<&'a Attempt>,
}

/// `works` has an item for each of the `students`.
pub fn check(
    roster: &Roster,
    students: &[Entries],
    works: &[Work],
    settings: &Settings,
) -> Result<(), Error> {
    let row = |(entries, work)| Row::new(entries, work, settings);
    let all: Vec<Row> = students.iter().zip(works).map(row).collect();
    let rows: Vec<&Row> = all.iter().filter(|row| row.named_by() != NamedBy::Account).collect();
    let Roster { download, naming, .. } = roster;

    let mut doubts = Vec::new();
    if !rows.is_empty() && download.archive.as_ref().is_some_and(|zip| zip.has_duplicate_names()) {
        doubts.push("the zip file holds several files with the same name and folder".to_owned());
    }
    doubts.extend(rows.iter().filter_map(|row| row.two_spellings(naming)));
    doubts.extend(rows.iter().filter_map(|row| row.holds_a_download(naming)));
    doubts.extend(numbered_copies(&rows, naming));
    if settings.is_homework() {
        doubts.extend(rows.iter().filter_map(|row| row.is_named_as_an_exercise(naming, settings)));
        doubts.extend(loose_parts(&rows, naming));
    }
    // These go by weaker signs, and would often repeat the others.
    if doubts.is_empty() {
        doubts.extend(shared_names(&rows, naming));
        doubts.extend(folders_of_students(&all, naming));
    }
    let lines: String = doubts.iter().map(|doubt| format!("  {}\n", escape(doubt))).collect();
    if lines.is_empty() { Ok(()) } else { Err(Error::Unclear(lines)) }
}

impl<'a> Row<'a> {
    fn new(entries: &'a Entries<'a>, work: &'a Work, settings: &Settings) -> Self {
        let mut by_exercise: BTreeMap<_, Vec<&Attempt>> = BTreeMap::new();
        for attempt in &work.attempts {
            let graded = &settings.tasks[attempt.task].request.exercises;
            by_exercise
                .entry(exercise_by_text(graded, &attempt.source).map(|it| it.name()))
                .or_default()
                .push(attempt);
        }
        let rivals = by_exercise.into_values().max_by_key(Vec::len).unwrap_or_default();
        Self { entries, attempts: &work.attempts, rivals }
    }

    fn named_by(&self) -> NamedBy {
        self.entries.iter().map(|(_, owner)| owner.named_by).max().unwrap_or(NamedBy::Teacher)
    }

    fn top(&self, naming: &Naming) -> &'a str {
        naming.top(&self.entries[0].0.path).unwrap_or_default()
    }

    fn two_spellings(&self, naming: &Naming) -> Option<String> {
        let mut spellings = BTreeMap::new();
        let twin = self.entries.iter().find_map(|(entry, _)| {
            let top = naming.top(&entry.path)?;
            let spelling = entry.spelling.split('/').nth(naming.depth());
            (*spellings.entry(top).or_insert(spelling) != spelling).then_some(top)
        })?;
        Some(format!("{twin} is there twice, with its letters encoded in different ways"))
    }

    fn is_named_as_an_exercise(&self, naming: &Naming, settings: &Settings) -> Option<String> {
        let (top, name) = (self.top(naming), &self.entries[0].1.student.name);
        let is_exercise = settings.exercise_names().iter().any(|it| it.eq_ignore_ascii_case(name));
        is_exercise.then(|| format!("{top} is named after an exercise, and not after a student"))
    }

    fn holds_a_download(&self, naming: &Naming) -> Option<String> {
        let names = self.attempts.iter().flat_map(|it| it.origin.file.split_inclusive('/'));
        let accounts: BTreeSet<String> = names.filter_map(students::account_in).collect();
        let (top, count) = (self.top(naming), accounts.len());
        (count > 1).then(|| format!("{top} holds the work of {count} students; grade it by itself"))
    }
}

/// A download calls the second `main.py` `main(1).py`, whoever handed it in.
fn numbered_copies(rows: &[&Row], naming: &Naming) -> Vec<String> {
    let entries = rows.iter().flat_map(|row| row.entries);
    let mut files: BTreeSet<&str> = entries.filter_map(|(it, _)| naming.top(&it.path)).collect();
    files.retain(|it| is_zip(it) || is_other_archive(it) || is_program_file(Path::new(it)));
    let mut groups: BTreeMap<String, BTreeSet<&str>> = BTreeMap::new();
    for &file in files.iter().filter(|file| !file.ends_with('/')) {
        let first = regex!(r" ?\(\d+\)((?:\.\w+)+)$").replace(file, "$1");
        groups.entry(first.into()).or_default().insert(file);
    }
    groups.retain(|first, group| group.len() > 1 && files.contains(first.as_str()));
    groups.into_values().map(one_or_several).collect()
}

/// In a homework, `NAME_1.py` and `NAME_2.py` would be two students who each did one exercise.
fn loose_parts(rows: &[&Row], naming: &Naming) -> Option<String> {
    let name = |row: &Row| row.entries[0].1.student.name.clone();
    let is_alone = |row: &&&Row| {
        let top = Path::new(row.top(naming));
        row.attempts.len() == 1
            && is_program_file(top)
            && top.file_stem().is_some_and(|it| it == name(row).as_str())
    };
    let alone: Vec<&Row> = rows.iter().filter(is_alone).copied().collect();
    let has_a_twin = |row: &&&Row| {
        let starts_it = |other: &&Row| {
            name(row)
                .strip_prefix(&name(other))
                .is_some_and(|it| it.starts_with(['-', '_', ' ', '.']))
        };
        rows.iter().any(starts_it)
            || alone.iter().any(|it| it.attempts[0].task != row.attempts[0].task)
    };
    let files: Vec<&str> = alone.iter().filter(has_a_twin).map(|row| row.top(naming)).collect();
    (!files.is_empty()).then(|| {
        format!(
            "{} may be a student's whole homework, or a part of it",
            first_few(files, MOST_NAMED)
        )
    })
}

/// Several programs for one exercise under a name that several students may have.
fn shared_names<'a>(rows: &[&Row<'a>], naming: &Naming) -> Vec<String> {
    let shared = rows.iter().filter(|row| row.named_by() == NamedBy::SharedName);
    let files =
        |row: &&Row<'a>| row.rivals.iter().filter_map(|it| naming.top(&it.origin.path)).collect();
    let mut groups: Vec<BTreeSet<&str>> = shared.map(files).collect();
    groups.retain(|files| files.len() > 1);
    // Where most of the class has several, the homework had several tasks.
    if groups.len() > 1 && 2 * groups.len() > rows.len() {
        return Vec::new();
    }
    groups.into_iter().map(one_or_several).collect()
}

/// Folders around the class, or one for each of its groups. Loose documents may lie beside them.
fn folders_of_students(rows: &[Row], naming: &Naming) -> Vec<String> {
    let may_be_work = |row: &&Row| !row.attempts.is_empty() || row.top(naming).ends_with('/');
    let rows: Vec<&Row> = rows.iter().filter(may_be_work).collect();
    let mut seen = BTreeSet::new();
    let mut looks_like_a_class = |row: &Row| {
        let folder =
            |it: &&Attempt| it.origin.file.rsplit_once('/').unwrap_or_default().0.to_owned();
        let mut folders: BTreeSet<String> = row.rivals.iter().map(folder).collect();
        // Folders for attempts have dates for names, and those for tasks are alike for everyone.
        folders.retain(|folder| !regex!(r"^\d{4}-\d\d-").is_match(folder));
        let has_many = folders.len() > 1 || rows.len() == 1 && row.rivals.len() > 2;
        row.named_by() == NamedBy::Teacher
            && has_many
            && folders.into_iter().all(|it| seen.insert(it))
    };
    if !rows.iter().all(|row| looks_like_a_class(row)) {
        return Vec::new();
    }
    let doubt = |row: &&Row| {
        let (top, count) = (row.top(naming), row.rivals.len());
        format!(
            "{top} would be one student with {count} programs; if it is a class, grade it by itself"
        )
    };
    rows.iter().map(doubt).collect()
}

fn one_or_several(files: BTreeSet<&str>) -> String {
    format!("{} may be from one student or from several", first_few(files, MOST_NAMED))
}
