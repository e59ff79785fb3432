//! A class's results as JSON. These fields are a promise: more may come, and none may change.

use serde::Serialize;

use super::words::shared_difference;
use crate::grade::submission::Origin;
use crate::grade::{Class, PassedOver, Submission};
use crate::report::json::{CheckJson, SCHEMA, WarningJson, line};

#[derive(Serialize)]
struct ClassJson<'a> {
    schema: u32,
    results: Vec<ResultJson<'a>>,
    not_judged: Vec<UnscoredJson<'a>>,
    no_program: Vec<UnscoredJson<'a>>,
    passed_over: &'a [PassedOver],
    mistakes: Vec<MistakeJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    failing_inputs: Vec<FailingInputJson<'a>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    same_programs: Vec<Vec<&'a Origin>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<WarningJson>,
}

#[derive(Serialize)]
struct FailingInputJson<'a> {
    input: &'a str,
    expected: &'a str,
    students: Vec<&'a str>,
}

#[derive(Serialize)]
struct ResultJson<'a> {
    #[serde(flatten)]
    origin: &'a Origin,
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
    origin: &'a Origin,
    message: &'a str,
}

#[derive(Serialize)]
struct MistakeJson<'a> {
    id: &'a str,
    summary: &'a str,
    games: Vec<&'a str>,
    students: Vec<&'a str>,
}

fn result(submission: &Submission) -> Option<ResultJson<'_>> {
    let (report, mark) = submission.report().zip(submission.mark())?;
    Some(ResultJson {
        origin: &submission.origin,
        score: submission.score()?,
        mark: mark.points,
        mark_reasons: &mark.reasons,
        best: submission.counts,
        check: CheckJson::new(report, false),
    })
}

fn unscored(submission: &Submission) -> Option<UnscoredJson<'_>> {
    Some(UnscoredJson { origin: &submission.origin, message: submission.why_unscored()? })
}

pub fn render(class: &Class) -> String {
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
        shared_difference(class).map(|message| WarningJson { id: "shared-difference", message });
    line(&ClassJson {
        schema: SCHEMA,
        results: class.submissions.iter().filter_map(result).collect(),
        not_judged: class.not_judged().filter_map(unscored).collect(),
        no_program: class.without_program().filter_map(unscored).collect(),
        passed_over: &class.passed_over,
        mistakes: mistakes.collect(),
        failing_inputs: failing_inputs.collect(),
        same_programs: same_programs.map(|it| it.iter().map(|&it| &it.origin).collect()).collect(),
        warnings: warning.into_iter().collect(),
    })
}
