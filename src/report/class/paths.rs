//! Tries the reports' paths before the class is judged, and refuses those that are inputs.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};

use super::html;
use crate::project::{clutter, is_program_file};
use crate::text::escape;
use crate::whole_file::{self, backup};
use crate::{folder, grade};

pub struct Paths<'a> {
    pub class: &'a Path,
    pub exercise: Option<&'a Path>,
    pub reports: Vec<&'a Path>,
    pub feedback: Option<&'a Path>,
}

impl Paths<'_> {
    pub fn check(&self) -> anyhow::Result<()> {
        self.check_places()?;
        if let Some(folder) = self.feedback.filter(|folder| self.is_a_students(folder)) {
            bail!("{} holds work of the class; give --feedback a new folder", folder.display());
        }
        // Any page that is there may be replaced.
        let pages = self.feedback.map(entries).unwrap_or_default();
        let mut outputs = self.reports.clone();
        outputs.extend(pages.iter().map(PathBuf::as_path).filter(|path| is_html(path)));

        let is_exercises =
            |path: &&Path| self.exercise.is_some_and(|it| folder::includes(it, path));
        if let Some(path) = outputs.iter().copied().chain(self.feedback).find(is_exercises) {
            bail!("{} is part of the exercise; choose another path for the report", shown(path));
        }
        let is_old_report = |path: &&Path| backup::was_written(path) && !is_program_file(path);
        let old_reports = self.reports.iter().copied().filter(is_old_report);
        let teachers_own: Vec<PathBuf> =
            old_reports.chain(self.feedback).chain(self.exercise).map(Path::to_owned).collect();
        if let Some(path) = grade::first_handed_in(&outputs, self.class, &teachers_own) {
            bail!("{} is work of the class; choose another path for the report", shown(path));
        }
        Ok(())
    }

    fn check_places(&self) -> anyhow::Result<()> {
        let files = self.reports.iter().map(|&path| (path, whole_file::writable_place(path)));
        let folder = self.feedback.map(|path| (path, whole_file::writable_folder(path)));
        let mut taken = Vec::new();
        for (path, place) in files.chain(folder) {
            let place = place.with_context(|| cannot_write(path))?;
            let place = whole_file::caseless(&place.to_string_lossy());
            if taken.contains(&place) {
                bail!("two reports would be written to {}", path.display());
            }
            taken.push(place);
        }
        Ok(())
    }

    /// The folder of the pages is left out of the class, so it must hold only pages. Online text is
    /// HTML too.
    fn is_a_students(&self, folder: &Path) -> bool {
        let places = self.class.canonicalize().ok().zip(folder.canonicalize().ok());
        if !places.is_some_and(|(class, folder)| folder.starts_with(class)) {
            return false;
        }
        let files = entries(folder);
        let is_ours = |path: &PathBuf| backup::was_written(path) || html::is_feedback_page(path);
        let holds_pages = files.iter().all(|path| is_html(path)) && files.iter().any(is_ours);
        !files.is_empty() && !holds_pages
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

/// A page's name comes from a student.
fn shown(path: &Path) -> String {
    escape(&path.to_string_lossy())
}

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let shown = entries.filter(|entry| !clutter::is_hidden(&entry.file_name().to_string_lossy()));
    shown.map(|entry| entry.path()).collect()
}

fn is_html(path: &Path) -> bool {
    path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("html"))
}
