//! The program that decides, where several answers are right.

use super::fault::{Fault, brief, the_input};
use super::program::Program;
use crate::check::Start;
use crate::exercise::{BoxError, Checker, TestCase};
use crate::text::{elide, on_one_line};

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
