//! What the versions of the ICPC problem package format share.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::Packed;
use crate::exercise::{FailsWith, Package};
use crate::export::files::{Files, Output};
use crate::export::problem::Test;
use crate::export::{Error, Problem, SIGNATURE};
use crate::text::{hex, quote_path};

/// In C++ because BAPCtools gives an interactor a tenth of a second to speak first.
pub const INTERACTOR: &str = include_str!("interactor.cpp");

/// The tests, the input validator and the submissions.
pub fn files(problem: &Problem) -> Files {
    let mut files = Files::default();
    for (group, number, test) in problem.tests() {
        files.add(test_path(group, number, "in"), &test.input);
        files.add(test_path(group, number, "ans"), &test.answer);
        if problem.is_interactive && group == "sample" {
            files.add(test_path(group, number, "interaction"), interaction(test));
        }
    }
    let programs = &problem.package.programs;
    files.add("input_validators/validate.py", programs.input_validator);
    files.add("submissions/accepted/solution.py", programs.python_solution);
    files.add("submissions/accepted/solution.cpp", programs.cpp_solution);
    for flaw in programs.flaws {
        let verdict = match flaw.fails_with {
            FailsWith::WrongAnswer => "wrong_answer",
            FailsWith::Crash => "run_time_error",
            FailsWith::Timeout => "time_limit_exceeded",
        };
        let name = flaw.id.replace('-', "_");
        files.add(format!("submissions/{verdict}/{name}.py"), programs.flawed(flaw));
    }
    files
}

pub fn test_path(group: &str, number: usize, extension: &str) -> String {
    format!("data/{group}/{number:03}.{extension}")
}

/// The start of `problem.yaml`.
pub fn metadata(problem: &Problem) -> String {
    let Problem { name, seed, .. } = problem;
    let Package { source, rights_owner, licence, .. } = problem.package;
    // Debug quotes a plain string as YAML does.
    format!(
        "# {SIGNATURE} for the game {name}, with --seed {seed}\n\
         name: {title:?}\n\
         uuid: {uuid}\n\
         source: {source:?}\n\
         # {licence}\n\
         license: permission\n\
         rights_owner: {rights_owner}\n",
        title = problem.statement.title,
        uuid = uuid(problem),
    )
}

/// A folder, or the zip that a judge's upload form takes if `path` names one.
/// `verify` gives the command that tests the package in a folder.
pub fn finish(files: Files, path: &Path, verify: fn(&str) -> String) -> Packed {
    // A path such as `.` has its name only once it is resolved.
    let named = if path.file_name().is_some() { path.into() } else { path.canonicalize()? };
    let name = named.file_name().unwrap_or_default().to_string_lossy();
    if let Some(stem) = name.strip_suffix(".zip") {
        check_name(stem, ".zip")?;
        return Ok((files.zip()?, "Upload it to your judge as a problem archive.".into()));
    }
    check_name(&name, "")?;
    let advice = format!(
        "Test the package with:\n  {}\nFor an archive to upload, export to a path that ends in .zip.",
        verify(&quote_path(path))
    );
    Ok((Output::Folder(files), advice))
}

fn check_name(name: &str, extension: &str) -> Result<(), Error> {
    let mut allowed = name.to_ascii_lowercase();
    allowed.retain(|character| character.is_ascii_alphanumeric());
    if allowed.is_empty() {
        allowed = "problem".into();
    }
    if allowed == name {
        return Ok(());
    }
    Err(Error::PackageName { name: format!("{name}{extension}"), suggestion: allowed + extension })
}

/// The dialogue, with `<` before the judge's lines and `>` before the program's.
fn interaction(test: &Test) -> String {
    let input: Vec<_> = test.input.lines().collect();
    let (setup, replies) = input.split_at(input.len() - test.replies);
    let mut replies = replies.iter();
    let mut lines: Vec<_> = setup.iter().map(|line| format!("<{line}\n")).collect();
    for line in test.answer.lines() {
        lines.push(format!(">{line}\n"));
        lines.extend(replies.next().map(|reply| format!("<{reply}\n")));
    }
    lines.concat()
}

/// From the game and the seed alone. Version 8 is the one for a hash of one's own choosing.
fn uuid(problem: &Problem) -> String {
    let mut bytes = Sha256::digest(format!("turnwise {} {}", problem.name, problem.seed));
    bytes[6] = bytes[6] & 0x0f | 0x80;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    [0..4, 4..6, 6..8, 8..10, 10..16].map(|group| hex(&bytes[group])).join("-")
}
