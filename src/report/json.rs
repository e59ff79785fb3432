//! A check's result as JSON. These fields are a promise: more may come, and none may change.

use serde::Serialize;

use crate::check::{
    Counts, Evidence, Failure, Location, Report, SecretTests, StepNote, Transcript, Verdict,
    Warning,
};

pub const SCHEMA: u32 = 1;

#[derive(Serialize)]
pub struct CheckJson<'a> {
    schema: u32,
    game: Option<&'a str>,
    language: &'static str,
    toolchain: &'a str,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    files: Vec<&'a str>,
    verdict: Verdict,
    games: Counts,
    #[serde(skip_serializing_if = "Option::is_none")]
    secret_tests: Option<SecretTests>,
    failures: Vec<FailureJson<'a>>,
    other_failures: usize,
    locations: Vec<LocationJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    repair: Option<&'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    repaired_files: Vec<FileJson<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    search_note: Option<&'a str>,
    warnings: &'a [Warning],
    #[serde(skip_serializing_if = "Option::is_none")]
    scope: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    transcript: Option<&'a Transcript>,
    #[serde(skip_serializing_if = "Option::is_none")]
    compile_error: Option<&'a str>,
}

#[derive(Serialize)]
struct FailureJson<'a> {
    verdict: Verdict,
    input: &'a str,
    expected: &'a str,
    actual: &'a str,
    mistakes: Vec<&'a str>,
    games: usize,
    step: Option<&'a StepNote>,
    crash: Option<CrashJson<'a>>,
    notes: &'a [String],
}

#[derive(Serialize)]
struct LocationJson<'a> {
    file: &'a str,
    line: usize,
    evidence: Evidence,
    message: &'a str,
}

#[derive(Serialize)]
struct CrashJson<'a> {
    message: &'a str,
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
}

#[derive(Serialize)]
struct FileJson<'a> {
    file: &'a str,
    text: &'a str,
}

impl<'a> From<&'a Report> for CheckJson<'a> {
    fn from(report: &'a Report) -> Self {
        let files = report.source.files.iter().filter(|_| report.source.has_several_files());
        Self {
            schema: SCHEMA,
            game: report.exercise.as_deref(),
            language: report.source.language.map_or("command", |language| language.id()),
            toolchain: &report.toolchain,
            files: files.map(|file| file.name.as_str()).collect(),
            verdict: report.verdict,
            games: report.cases,
            secret_tests: report.secret,
            failures: report.failures.iter().map(FailureJson::from).collect(),
            other_failures: report.other_failures,
            locations: locations(report),
            repair: None,
            repaired_files: Vec::new(),
            search_note: report.finding.as_ref().and_then(|finding| finding.note.as_deref()),
            warnings: &report.warnings,
            scope: report.scope.as_deref(),
            transcript: report.transcript.as_ref(),
            compile_error: report.compile_error.as_deref(),
        }
    }
}

impl<'a> CheckJson<'a> {
    /// With the repaired source, if there is one.
    pub fn revealing(report: &'a Report) -> Self {
        let repair = report.finding.as_ref().and_then(|finding| finding.repair.as_ref());
        let edited = repair.into_iter().flat_map(|repair| &repair.files);
        let edited = edited.filter(|file| !report.source.files.contains(file));
        let mut repaired_files: Vec<_> =
            edited.map(|file| FileJson { file: &file.name, text: &file.text }).collect();
        let repair = repaired_files.first().map(|file| file.text);
        if !report.source.has_several_files() {
            repaired_files.clear();
        }
        Self { repair, repaired_files, ..report.into() }
    }
}

/// One for each line of each location.
fn locations(report: &Report) -> Vec<LocationJson<'_>> {
    let Some(finding) = &report.finding else { return Vec::new() };
    let mut locations = Vec::new();
    for Location { evidence, lines, message } in &finding.locations {
        locations.extend(lines.iter().map(|line| LocationJson {
            file: &report.source.files[line.file].name,
            line: line.number,
            evidence: *evidence,
            message,
        }));
    }
    locations
}

impl<'a> From<&'a Failure> for FailureJson<'a> {
    fn from(failure: &'a Failure) -> Self {
        Self {
            verdict: failure.verdict,
            input: failure.case.input(),
            expected: &failure.expected,
            actual: &failure.actual,
            mistakes: failure.mistakes.iter().map(|mistake| &*mistake.id).collect(),
            games: failure.count,
            step: failure.step.as_ref(),
            crash: failure.crash.as_ref().map(|crash| CrashJson {
                message: &crash.message,
                line: crash.place.as_ref().map(|place| place.line),
                file: crash.place.as_ref().and_then(|place| place.file.as_deref()),
            }),
            notes: &failure.notes,
        }
    }
}

/// `value` as one line of JSON that is also safe to show: every character that a terminal would
/// obey or hide is written as an escape.
pub fn line(value: &impl Serialize) -> String {
    let json = serde_json::to_string(value).expect("reports hold only text and numbers");
    let mut safe = String::with_capacity(json.len() + 1);
    for character in json.chars() {
        if crate::text::is_invisible(character) {
            safe += &format!("\\u{:04x}", u32::from(character));
        } else {
            safe.push(character);
        }
    }
    safe + "\n"
}
