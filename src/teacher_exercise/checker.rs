//! The program that decides, where several answers are right.

use super::exercise::TeacherExercise;
use super::fault::ExerciseFault;
use super::program::TeacherProgram;
use crate::check::Start;
use crate::exercise::{AnswerKey, BoxError, Checker, Exercise, Message, TestCase};
use crate::text::{elide, on_one_line};

/// What students' programs print by accident.
const NONSENSE: [&str; 3] = ["", "oops\n", "-1.5 x\n\n99999999999999999999 0\n"];

impl TeacherExercise {
    /// Has `checker` judge right answers and nonsense for up to `trials` inputs. Returns how many.
    pub fn validate_checker(
        &self,
        checker: &TeacherProgram,
        cases: &[TestCase],
        trials: usize,
    ) -> Result<usize, BoxError> {
        let has_answer = |case: &&TestCase| self.has_answer(case);
        let cases: Vec<TestCase> = cases.iter().filter(has_answer).take(trials).cloned().collect();
        let (name, mut has_objected) = (&checker.file.name, false);
        for (case, expected) in cases.iter().zip(self.expected(&cases)?) {
            let expected = Message::lines(&expected.unwrap_or_default());
            if let Some(why) = checker.objection(case, &expected, &expected)? {
                let (name, case, answer) = (name.clone(), case.clone(), expected);
                return Err(ExerciseFault::CheckerTooStrict { name, case, answer, why }.into());
            }
            for nonsense in NONSENSE {
                has_objected |= checker.objection(case, &expected, nonsense)?.is_some();
            }
        }
        if !has_objected {
            return Err(ExerciseFault::CheckerTooLax(name.clone()).into());
        }
        Ok(cases.len())
    }
}

impl Checker for TeacherProgram {
    fn objection(
        &self,
        case: &TestCase,
        expected: &str,
        output: &str,
    ) -> Result<Option<String>, BoxError> {
        let question =
            serde_json::json!({ "input": case.input(), "expected": expected, "output": output });
        let reply = self.replies([format!("{question}\n").as_str()], Start::Warm)?.pop();
        let reply = reply.ok_or("a run of the checker was never made")?;
        match reply.as_deref().map(str::trim_ascii) {
            Ok("ok") => Ok(None),
            Ok("wrong") => Ok(Some("this answer is wrong.".into())),
            Ok(verdict) if let Some(reason) = verdict.strip_prefix("wrong:") => {
                Ok(Some(elide(&on_one_line(reason.trim_ascii()), 300)))
            }
            _ => {
                let (name, case, reply) = (self.file.name.clone(), case.clone(), Box::new(reply));
                Err(ExerciseFault::CheckerFails { name, case, output: output.into(), reply }.into())
            }
        }
    }
}
