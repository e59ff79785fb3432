//! A class's results as JSON. These fields are a promise: more may come, and none may change.

use serde::Serialize;

use super::shared_difference;
use crate::check::Warning;
use crate::grade::{Class, Reason, Submission};
use crate::report::json::{CheckJson, SCHEMA, line};

#[derive(Serialize)]
struct ClassJson<'a> {
    schema: u32,
    results: Vec<ResultJson<'a>>,
    not_judged: Vec<NotJudgedJson<'a>>,
    no_program: Vec<Origin<'a>>,
    passed_over: Vec<PassedOverJson<'a>>,
    mistakes: Vec<MistakeJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    failing_inputs: Vec<FailingInputJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<Warning>,
}

#[derive(Serialize)]
struct FailingInputJson<'a> {
    input: &'a str,
    expected: &'a str,
    students: Vec<&'a str>,
}

#[derive(Serialize)]
struct Origin<'a> {
    path: &'a str,
    student: &'a str,
}

#[derive(Serialize)]
struct ResultJson<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    score: usize,
    #[serde(flatten)]
    check: CheckJson<'a>,
}

#[derive(Serialize)]
struct NotJudgedJson<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    message: &'a str,
}

#[derive(Serialize)]
struct PassedOverJson<'a> {
    path: &'a str,
    reason: Reason,
}

#[derive(Serialize)]
struct MistakeJson<'a> {
    id: &'a str,
    summary: &'a str,
    games: Vec<&'a str>,
    students: Vec<&'a str>,
}

impl<'a> From<&'a Submission> for Origin<'a> {
    fn from(submission: &'a Submission) -> Self {
        Self { path: &submission.path, student: &submission.student }
    }
}

pub fn render(class: &Class) -> String {
    let results = class.submissions.iter().filter_map(|submission| {
        let (score, report) = submission.score().zip(submission.report())?;
        Some(ResultJson { origin: submission.into(), score, check: report.into() })
    });
    let not_judged = class
        .not_judged()
        .map(|(submission, message)| NotJudgedJson { origin: submission.into(), message });
    let passed_over = class
        .passed_over
        .iter()
        .map(|passed| PassedOverJson { path: &passed.path, reason: passed.reason });
    let mistakes = class.mistakes().into_iter().map(|common| MistakeJson {
        id: &common.mistake.id,
        summary: &common.mistake.summary,
        games: common.exercises,
        students: common.students.into_keys().collect(),
    });
    let failing_inputs = class.same_inputs().into_iter().map(|group| FailingInputJson {
        input: group.failure.case.input(),
        expected: &group.failure.expected,
        students: group.students.into_keys().collect(),
    });
    let warning =
        shared_difference(class).map(|message| Warning::new("shared-difference", message));
    line(&ClassJson {
        schema: SCHEMA,
        results: results.collect(),
        not_judged: not_judged.collect(),
        no_program: class.without_program().map(Origin::from).collect(),
        passed_over: passed_over.collect(),
        mistakes: mistakes.collect(),
        failing_inputs: failing_inputs.collect(),
        warnings: warning.into_iter().collect(),
    })
}
