//! A class's results as JUnit XML: a suite for each student, and a case for each submission.

use quick_junit::{NonSuccessKind, TestCase, TestCaseStatus, TestSuite};

use super::words::{mistake_ids, title};
use crate::check::{Limits, Verdict};
use crate::grade::{Class, Settings, Status, Submission};
use crate::report::terminal;
use crate::text::escape;

pub fn render(class: &Class, settings: &Settings) -> Result<String, quick_junit::SerializeError> {
    let mut xml = quick_junit::Report::new(escape(&class.name));
    for submissions in class.students() {
        let mut suite = TestSuite::new(escape(submissions[0].student()));
        suite.add_test_cases(
            submissions.iter().map(|it| case(it, settings.task_of(it.exercise()).options.limits)),
        );
        xml.add_test_suite(suite);
    }
    // Jenkins's schema has no such count on the root, and the library cannot leave it out.
    Ok(xml.to_string()?.replacen(&format!(" skipped=\"{}\"", xml.skipped), "", 1))
}

fn case(submission: &Submission, limits: Limits) -> TestCase {
    // One file, or a folder, may stand for several exercises of a homework.
    let exercise =
        submission.exercise_name.as_ref().map(|it| format!(" ({it})")).unwrap_or_default();
    let mut case = TestCase::new(
        escape(&format!("{}{exercise}", submission.origin.path)),
        status(submission, limits),
    );
    case.set_classname(escape(submission.student()));
    if let Some((score, mark)) = submission.score().zip(submission.mark()) {
        case.add_property(("score", score.to_string().as_str()));
        case.add_property(("mark", mark.points.to_string().as_str()));
    }
    case
}

fn status(submission: &Submission, limits: Limits) -> TestCaseStatus {
    let (mut status, details) = match &submission.status {
        Status::Judged(report, _) if report.verdict == Verdict::Accepted => {
            return TestCaseStatus::success();
        }
        Status::Judged(report, _) => {
            let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
            status.set_description(terminal::plain_text(report, limits));
            (status, escape(&mistake_ids(submission).join(", ")))
        }
        Status::NoProgram(why) => (TestCaseStatus::skipped(), escape(why)),
        Status::NotJudged(_) | Status::Unplaced(_) => (
            TestCaseStatus::non_success(NonSuccessKind::Error),
            escape(submission.why_unscored().unwrap_or_default()),
        ),
    };
    let separator = if details.is_empty() { "" } else { ": " };
    status.set_message(format!("{}{separator}{details}", title(submission)));
    status
}
