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
    not_judged: Vec<UnscoredJson<'a>>,
    no_program: Vec<UnscoredJson<'a>>,
    passed_over: Vec<PassedOverJson<'a>>,
    mistakes: Vec<MistakeJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    failing_inputs: Vec<FailingInputJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    same_programs: Vec<Vec<Origin<'a>>>,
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
    name: &'a str,
    id: Option<&'a str>,
}

#[derive(Serialize)]
struct ResultJson<'a> {
    #[serde(flatten)]
    origin: Origin<'a>,
    score: usize,
    mark: usize,
    mark_reasons: &'a [String],
    best: bool,
    #[serde(flatten)]
    check: CheckJson<'a>,
}

#[derive(Serialize)]
struct UnscoredJson<'a> {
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
        let (path, student) = (&submission.origin.path, &submission.origin.student);
        Self { path, student: &student.key, name: &student.name, id: student.id.as_deref() }
    }
}

fn result(submission: &Submission) -> Option<ResultJson<'_>> {
    let (report, mark) = submission.report().zip(submission.mark())?;
    Some(ResultJson {
        origin: submission.into(),
        score: submission.score()?,
        mark: mark.points,
        mark_reasons: &mark.reasons,
        best: submission.counts,
        check: report.into(),
    })
}

fn unscored(submission: &Submission) -> Option<UnscoredJson<'_>> {
    Some(UnscoredJson { origin: submission.into(), message: submission.why_unscored()? })
}

pub fn render(class: &Class) -> String {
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
    let same_programs = class.same_programs().into_iter();
    let warning =
        shared_difference(class).map(|message| Warning::new("shared-difference", message));
    line(&ClassJson {
        schema: SCHEMA,
        results: class.submissions.iter().filter_map(result).collect(),
        not_judged: class.not_judged().filter_map(unscored).collect(),
        no_program: class.without_program().filter_map(unscored).collect(),
        passed_over: passed_over.collect(),
        mistakes: mistakes.collect(),
        failing_inputs: failing_inputs.collect(),
        same_programs: same_programs
            .map(|group| group.into_iter().map(Origin::from).collect())
            .collect(),
        warnings: warning.into_iter().collect(),
    })
}
