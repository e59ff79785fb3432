//! Canvas names a file `name[_LATE]_userid_fileid_original`, and typed text `name_userid_text.html`.

use std::collections::{HashMap, HashSet};

use super::{Owner, Student, is_number, split_ending};
use crate::text::regex;

const NAME: &str =
    r"(?s)^([^/]+?)(_(?:LATE|late))?_([1-9]\d*)_(?:([1-9]\d*)_([^/]+)|(text|link)\.html)$";

pub struct Class {
    /// By the file's name in the download.
    files: HashMap<String, File>,
}

struct File {
    student: Student,
    own_name: String,
    is_online_text: bool,
    is_late: bool,
}

impl Class {
    pub fn of(names: &[&str]) -> Option<Self> {
        let pattern = regex!(NAME);
        let mut files = HashMap::new();
        let mut ids = HashSet::new();
        for &name in names {
            let Some(parts) = pattern.captures(name) else { continue };
            let part = |group| parts.get(group).map(|part| part.as_str());
            let student = Student::with_id(&parts[1], &parts[3]);
            // No two files have one id. Such names are of another kind, as `lab_1_2_NAME.py` is.
            if part(4).is_some_and(|id| !ids.insert((student.key.clone(), id))) {
                return None;
            }
            let own_name = part(5).map_or_else(|| format!("{}.html", &parts[6]), String::from);
            let (is_online_text, is_late) = (part(6) == Some("text"), part(2).is_some());
            files.insert(name.to_owned(), File { student, own_name, is_online_text, is_late });
        }
        restore_names(&mut files);
        (!files.is_empty()).then_some(Self { files })
    }

    pub fn owner(&self, path: &str) -> Option<Owner> {
        let &File { ref student, ref own_name, is_online_text, is_late } = self.files.get(path)?;
        Some(Owner { is_online_text, is_late, ..Owner::new(student.clone(), own_name) })
    }
}

/// Canvas calls `board.py` `board-1.py` when it is handed in again, and then no import finds it.
fn restore_names(files: &mut HashMap<String, File>) {
    let mut by_student: HashMap<String, Vec<&mut File>> = HashMap::new();
    for file in files.values_mut() {
        by_student.entry(file.student.key.clone()).or_default().push(file);
    }
    for files in by_student.into_values().filter(|files| files.len() > 1) {
        let names: Vec<String> = files.iter().map(|file| without_count(&file.own_name)).collect();
        for (file, name) in files.into_iter().zip(&names) {
            // `task-1.py` and `task-2.py` are the student's own names.
            if names.iter().filter(|other| *other == name).count() == 1 {
                file.own_name.clone_from(name);
            }
        }
    }
}

fn without_count(name: &str) -> String {
    let (stem, ending) = split_ending(name);
    match stem.rsplit_once('-') {
        Some((plain, count)) if is_number(count) && !plain.is_empty() => format!("{plain}{ending}"),
        _ => name.to_owned(),
    }
}
