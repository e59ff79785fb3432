//! Tells whose a file is from the name of its first folder, or else from its own.

use crate::games::GameId;

/// Moodle names what it packs `NAME_ID_assignsubmission_file_…`, be it a folder or a file.
const MOODLE_MARK: &str = "_assignsubmission_";

/// The owner of everything at `path`, which starts at the class's folder. A folder's ends in `/`.
pub fn owner(path: &str) -> &str {
    named_owner(path).unwrap_or_else(|| {
        let stem = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        without_game(stem).unwrap_or(stem)
    })
}

/// The owner, where `path` shows that there is one. A loose file may be the teacher's own.
pub fn named_owner(path: &str) -> Option<&str> {
    let folder = path.split_once('/').map(|(folder, _)| folder);
    // The id stays, since two students can have one name.
    let from_moodle = folder.unwrap_or(path).split_once(MOODLE_MARK).map(|(student, _)| student);
    from_moodle.or(folder)
}

/// `NAME` from `NAME-GAME`, so that one student's loose files count as one student's.
fn without_game(stem: &str) -> Option<&str> {
    let (name, last_word) = stem.rsplit_once(['-', '_', ' ', '.'])?;
    let is_game = GameId::ALL.iter().any(|game| last_word.eq_ignore_ascii_case(game.name()));
    (is_game && !name.is_empty()).then_some(name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_is_a_student_however_deep_the_file_lies() {
        assert_eq!(owner("student 1.b/src/main/Game.java"), "student 1.b");
    }

    #[test]
    fn a_loose_file_is_a_student_whatever_its_game() {
        assert_eq!(owner("student-01.py"), "student-01");
        for game in GameId::ALL {
            assert_eq!(owner(&format!("student-01_{game}.py")), "student-01");
            assert_eq!(owner(&format!("{game}.py")), game.name());
        }
        assert_eq!(named_owner("notes.txt"), None);
    }

    #[test]
    fn moodle_names_keep_the_student_and_the_id() {
        assert_eq!(owner("Student One_17_assignsubmission_file_/a.py"), "Student One_17");
        assert_eq!(
            named_owner("Student One_17_assignsubmission_file_a.zip"),
            Some("Student One_17")
        );
    }
}
