//! The students' pages in one zip, named so that the course system gives each to its student.

use std::io::{Cursor, Write};

use askama::Template;
use zip::write::SimpleFileOptions;
use zip::{DateTime, ZipWriter};

use super::html;
use crate::grade::{Class, Settings};
use crate::text::{escape, list};

pub fn render(class: &Class, settings: &Settings) -> anyhow::Result<Vec<u8>> {
    let options = SimpleFileOptions::default().last_modified_time(DateTime::DEFAULT);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (submissions, page) in class.students().zip(html::feedback_pages(class, settings, None)) {
        let name = match &submissions[0].origin.upload_prefix {
            Some(prefix) => format!("{prefix}feedback.html"),
            None => page.file_name.clone(),
        };
        zip.start_file(name, options)?;
        zip.write_all(page.render()?.as_bytes())?;
    }
    Ok(zip.finish()?.into_inner())
}

/// If an upload of the zip will not reach every student.
pub fn warning(class: &Class) -> Option<String> {
    let system = class.system?;
    if !system.takes_feedback() {
        return Some(format!(
            "{} has no upload for a zip of feedback, so its pages are only named after the students",
            system.name()
        ));
    }
    let left_out = class.students().map(|it| &it[0]).filter(|it| it.origin.upload_prefix.is_none());
    let names: Vec<String> = left_out.map(|it| escape(it.student())).collect();
    (!names.is_empty()).then(|| {
        format!(
            "{} will skip the pages of {}, since the download has no ids to name them by. \
             They are in the zip, to hand back one by one",
            system.name(),
            list(&names)
        )
    })
}
