//! What the versions of the ICPC problem package format share.

use std::path::Path;

use sha2::{Digest, Sha256};

use super::{Packed, validators};
use crate::exercise::{FailsWith, Package};
use crate::export::files::{Files, Output};
use crate::export::problem::Test;
use crate::export::{Error, Problem, SIGNATURE};
use crate::language::SourceFile;
use crate::text::{escape, hex, is_zip, quote_path};

/// It is compiled, because BAPCtools gives an interactor a tenth of a second to speak first.
pub const INTERACTOR: &str = include_str!("interactor.cpp");

/// The tests, the input validator and the submissions.
pub fn files(problem: &Problem) -> Result<Files, Error> {
    if problem.package.solutions.is_empty() {
        return Err(Error::NoSolution(problem.name.into()));
    }
    let mut files = Files::default();
    for (group, number, test) in problem.tests() {
        files.add(test_path(group, number, "in"), &test.input);
        files.add(test_path(group, number, "ans"), &test.answer);
        if problem.is_interactive && group == "sample" {
            files.add(test_path(group, number, "interaction"), interaction(test));
        }
    }
    let package = &problem.package;
    let recorded = || validators::recorded(problem.tests().map(|(_, _, test)| &test.input));
    let validator = package.input_validator.map_or_else(recorded, String::from);
    files.add("input_validators/validate.py", validator);
    for file in &package.solutions {
        files.add(format!("submissions/accepted/{}", submission_path(file)), &file.text);
    }
    for (fails_with, file) in &package.wrong_solutions {
        let verdict = match fails_with {
            FailsWith::WrongAnswer => "wrong_answer",
            FailsWith::Crash => "run_time_error",
            FailsWith::Timeout => "time_limit_exceeded",
        };
        files.add(format!("submissions/{verdict}/{}", submission_path(file)), &file.text);
    }
    Ok(files)
}

/// In the few characters that a package allows.
fn submission_path(file: &SourceFile) -> String {
    let name = file.name.rsplit('/').next().unwrap_or_default();
    let (stem, ending) = name.rsplit_once('.').unwrap_or((name, ""));
    let mut stem = stem.replace('-', "_");
    if !stem.chars().all(|it| it.is_ascii_alphanumeric() || it == '_') || stem.starts_with('_') {
        stem = format!("program_{}", hex(&Sha256::digest(&stem)[..4]));
    }
    match file.language().and_then(|language| (language.spec().required_stem)(&file.text)) {
        Some(required) => format!("{stem}/{required}.{ending}"),
        None => format!("{stem}.{ending}"),
    }
}

pub fn test_path(group: &str, number: usize, extension: &str) -> String {
    format!("data/{group}/{number:03}.{extension}")
}

/// The start of `problem.yaml`.
pub fn metadata(problem: &Problem) -> String {
    let Problem { name, seed, .. } = problem;
    let Package { source, rights_owner, licence, .. } = problem.package;
    // A string in JSON is also one in YAML.
    let quoted = |text: &str| serde_json::Value::from(text).to_string();
    let mut lines = vec![
        format!("# {SIGNATURE} for the exercise {}, with --seed {seed}", escape(name)),
        format!("name: {}", quoted(problem.statement().title)),
        format!("uuid: {}", uuid(problem)),
    ];
    lines.extend(source.map(|source| format!("source: {}", quoted(source))));
    lines.extend(licence.map(|licence| format!("# {licence}")));
    lines.push(match rights_owner {
        Some(owner) => format!("license: permission\nrights_owner: {}", quoted(owner)),
        None => "license: unknown".into(),
    });
    lines.join("\n") + "\n"
}

/// A folder, or the zip that a judge's upload form takes if `path` names one.
/// `verify` gives the command that tests the package in a folder.
pub fn finish(problem: &Problem, files: Files, path: &Path, verify: fn(&str) -> String) -> Packed {
    let unowned = match problem.package.rights_owner {
        Some(_) => "",
        None => "\nIt names no author, which judges warn of. Set `author` in exercise.toml.",
    };
    // A path such as `.` has its name only once it is resolved.
    let named = if path.file_name().is_some() { path.into() } else { path.canonicalize()? };
    let name = named.file_name().unwrap_or_default().to_string_lossy();
    if is_zip(&name) {
        let (stem, extension) = name.split_at(name.len() - ".zip".len());
        check_name(stem, extension)?;
        return Ok((
            files.zip()?,
            format!("Upload it to your judge as a problem archive.{unowned}"),
        ));
    }
    check_name(&name, "")?;
    let command = verify(&quote_path(path));
    let advice = format!(
        "Test the package with:\n  {command}\n\
         For an archive to upload, export to a path that ends in .zip.{unowned}"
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

/// From the name and the seed alone. Version 8 is the one for a hash of one's own choosing.
fn uuid(problem: &Problem) -> String {
    let mut bytes = Sha256::digest(format!("turnwise {} {}", problem.name, problem.seed));
    bytes[6] = bytes[6] & 0x0f | 0x80;
    bytes[8] = bytes[8] & 0x3f | 0x80;
    [0..4, 4..6, 6..8, 8..10, 10..16].map(|group| hex(&bytes[group])).join("-")
}
