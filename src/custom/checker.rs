//! The program that decides, where several answers are right.

use super::exercise::Custom;
use super::fault::{Fault, brief, the_input};
use super::program::Program;
use crate::check::Start;
use crate::exercise::{BoxError, Checker, Exercise, Message, TestCase};
use crate::text::{elide, on_one_line};

/// Inputs on which a checker is tried.
const TRIALS: usize = 40;
/// What students' programs print by accident.
const NONSENSE: [&str; 3] = ["", "oops\n", "-1.5 x\n\n99999999999999999999 0\n"];

impl Custom {
    /// Has `checker` judge right answers and nonsense. Gives the number of inputs that were tried.
    pub fn try_checker(&self, checker: &Program, cases: &[TestCase]) -> Result<usize, BoxError> {
        let has_answer = |case: &&TestCase| self.has_answer(case);
        let cases: Vec<TestCase> = cases.iter().filter(has_answer).take(TRIALS).cloned().collect();
        let (name, mut has_objected) = (&checker.file.name, false);
        for (case, expected) in cases.iter().zip(self.expected(&cases)?) {
            let expected = Message::lines(&expected.unwrap_or_default());
            if let Some(why) = checker.objection(case, &expected, &expected)? {
                let (answer, input) = (brief(&expected), the_input(case));
                let message =
                    format!("{name} rejects the right answer {answer} for {input}: {why}");
                return Err(Fault::Other(message).into());
            }
            for nonsense in NONSENSE {
                has_objected |= checker.objection(case, &expected, nonsense)?.is_some();
            }
        }
        if !has_objected {
            let message = format!("{name} accepts an empty output and other nonsense.");
            return Err(Fault::Other(message).into());
        }
        Ok(cases.len())
    }
}

impl Checker for Program {
    fn objection(
        &self,
        case: &TestCase,
        expected: &str,
        output: &str,
    ) -> Result<Option<String>, BoxError> {
        let question =
            serde_json::json!({ "input": case.input(), "expected": expected, "output": output });
        let reply = self.replies([format!("{question}\n").as_str()], Start::Warm)?.pop();
        let fault = |what: String| {
            let (name, input, output) = (&self.file.name, the_input(case), brief(output));
            Fault::Other(format!("{name} {what}. It was given {input}, and as the output {output}"))
        };
        let verdict = reply.ok_or("a run of the checker was never made")?;
        let verdict = verdict.map_err(|failing| fault(format!("fails: {failing}")))?;
        match verdict.trim_ascii() {
            "ok" => Ok(None),
            "wrong" => Ok(Some("this answer is wrong.".into())),
            verdict => match verdict.strip_prefix("wrong:") {
                Some(reason) => Ok(Some(elide(&on_one_line(reason.trim_ascii()), 300))),
                None => {
                    let what =
                        format!("prints {}, where `ok` or `wrong: REASON` is due", brief(verdict));
                    Err(fault(what).into())
                }
            },
        }
    }
}
