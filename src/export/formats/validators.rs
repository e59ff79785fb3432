//! Validators for a teacher's exercise, each a script with its data filled in.

use sha2::{Digest, Sha256};

use crate::exercise::Tolerances;
use crate::export::{Error, Problem};
use crate::language::Language;
use crate::text::hex;

/// Accepts just these files. A judge cannot run the description, but each of them fits it.
pub fn recorded<'a>(files: impl Iterator<Item = &'a String>) -> String {
    let digests: String = files.map(|text| hex(&Sha256::digest(text)) + "\n").collect();
    let filled = format!("DIGESTS = \"\"\"\n{digests}\"\"\"");
    include_str!("recorded_validator.py").replacen("DIGESTS = \"\"", &filled, 1)
}

/// `None` where a judge's own comparison of words will do.
pub fn output(problem: &Problem) -> Result<Option<String>, Error> {
    let Tolerances {
        by_words,
        any_order,
        keep_indentation,
        tolerance,
        relative_tolerance,
        ignore_case,
        ..
    } = problem.tolerances;
    let checker = problem.package.checker;
    if checker.is_none()
        && !ignore_case
        && !any_order
        && !keep_indentation
        && !problem.tolerances.has_tolerance()
    {
        return Ok(None);
    }
    // The validator runs the checker's text itself.
    let language = Language::of_path("output_validator.py".as_ref());
    if let Some(file) = checker.filter(|file| file.language() != language) {
        let needed = language.map_or("", Language::name);
        return Err(Error::CheckerLanguage { name: file.name.clone(), needed });
    }
    let settings = serde_json::json!({
        "by_words": by_words,
        "any_order": any_order,
        "keep_indentation": keep_indentation,
        "ignore_case": ignore_case,
        "tolerance": tolerance,
        "relative_tolerance": relative_tolerance,
        "checker": checker.map(|file| &file.text),
    });
    // A string in JSON is also one in the script.
    let filled = format!("SETTINGS_JSON = {}", serde_json::Value::from(settings.to_string()));
    Ok(Some(include_str!("output_validator.py").replacen("SETTINGS_JSON = \"{}\"", &filled, 1)))
}

/// For a format that holds only tests. Refuses a checker, and gives advice on any tolerance.
pub fn advice_without_one(problem: &Problem, format: &'static str) -> Result<&'static str, Error> {
    if problem.package.checker.is_some() {
        return Err(Error::NoRoomForChecker(format));
    }
    if problem.tolerances == Tolerances::default() {
        return Ok("");
    }
    Ok("\nThe file cannot say how exercise.toml compares outputs. Choose the nearest way in the \
        judge,\nor its verdicts may differ.")
}
