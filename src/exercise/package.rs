//! What an exercise gives to another judge's package, beyond its tests.

#[derive(Clone, Copy)]
pub struct Package<'a> {
    /// In Markdown: a `#` title, the story, and then `##` sections.
    pub statement: &'a str,
    /// The judge that published the exercise, and its name for it.
    pub source: &'a str,
    /// Who wrote the statement and the programs, and a sentence on their licence.
    pub rights_owner: &'a str,
    pub licence: &'a str,
    pub programs: Programs<'a>,
}

/// Source code. The Python must run on 3.9, which is what Debian 12's PyPy speaks.
#[derive(Clone, Copy)]
pub struct Programs<'a> {
    /// Python that exits with 42 if standard input is a case that may be judged, and else with 43.
    pub input_validator: &'a str,
    pub python_solution: &'a str,
    pub cpp_solution: &'a str,
    pub flaws: &'a [Flaw<'a>],
}

/// One edit that turns the Python solution into a wrong program.
pub struct Flaw<'a> {
    /// The id of the mistake.
    pub id: &'a str,
    pub fails_with: FailsWith,
    /// Text that the solution holds exactly once.
    pub right: &'a str,
    pub wrong: &'a str,
}

/// How a judge sees a wrong program fail.
#[derive(Clone, Copy)]
pub enum FailsWith {
    WrongAnswer,
    Crash,
    Timeout,
}

impl<'a> Flaw<'a> {
    pub const fn wrong_answer(id: &'a str, right: &'a str, wrong: &'a str) -> Self {
        Self { id, fails_with: FailsWith::WrongAnswer, right, wrong }
    }
}

impl Programs<'_> {
    /// The Python solution with `flaw` in it.
    pub fn flawed(&self, flaw: &Flaw) -> String {
        let program = self.python_solution.replace(flaw.right, flaw.wrong);
        format!("# Wrong on purpose: {}\n{program}", flaw.id)
    }
}
