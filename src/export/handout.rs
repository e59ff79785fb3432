//! Writes an exercise for students to check their programs against.

use std::path::Path;

use super::destination::{self, Existing};
use super::error::Error;
use super::files::{Files, Output};
use crate::teacher_exercise::handout::{FILE, Handout};
use crate::text::is_zip;

const README: &str = "\
To check your program against this exercise:

    turnwise check YOUR_FILE --exercise THIS_FOLDER

The zip works in place of the folder, without being unpacked.
";

/// A zip if `path` names one, and else a folder.
pub fn write(handout: &Handout, path: &Path, force: bool) -> Result<Existing, Error> {
    let mut files = Files::default();
    files.add(FILE, serde_json::to_string(handout).expect("a handout is text and numbers") + "\n");
    files.add("README.txt", README);
    if let Some(statement) = &handout.statement {
        files.add("statement.md", statement);
    }
    for starter in &handout.starters {
        // The name may come from another handout, so only its ending is trusted.
        let ending = Path::new(&starter.name).extension().unwrap_or_default().to_string_lossy();
        files.add(format!("starter.{ending}"), &starter.text);
    }
    let output = if is_zip(&path.to_string_lossy()) { files.zip()? } else { Output::Folder(files) };
    destination::write(&output, path, force)
}
