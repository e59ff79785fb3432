//! What an exercise gives to another judge's package, beyond its tests.

pub struct Package<'a> {
    /// In Markdown: a `#` title, the story, and then `##` sections.
    pub statement: String,
    /// The judge that published the exercise, and its name for it.
    pub source: Option<&'a str>,
    /// Who wrote the statement and the programs, and a sentence on their licence.
    pub rights_owner: Option<&'a str>,
    pub licence: Option<&'a str>,
    /// Those that the author has set, in seconds and in megabytes.
    pub time_limit: Option<f64>,
    pub memory_limit: Option<u64>,
    /// Python that exits with 42 if standard input is a case that may be judged, and else with 43.
    pub input_validator: Option<&'a str>,
    pub solutions: Vec<SourceFile>,
    pub wrong_solutions: Vec<(FailsWith, SourceFile)>,
    pub checker: Option<&'a SourceFile>,
}

#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub struct SourceFile {
    /// Its ending tells the language.
    pub name: String,
    pub text: String,
}

/// A game's source code. The Python must run on 3.9, which is what Debian 12's PyPy speaks.
#[derive(Clone, Copy)]
pub struct Programs<'a> {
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
#[derive(Clone, Copy, PartialEq)]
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
    pub fn solutions(&self) -> Vec<SourceFile> {
        let file = |name: &str, text: &str| SourceFile { name: name.into(), text: text.into() };
        vec![file("solution.py", self.python_solution), file("solution.cpp", self.cpp_solution)]
    }

    /// The Python solution with each flaw in it.
    pub fn wrong_solutions(&self) -> Vec<(FailsWith, SourceFile)> {
        let flawed = |flaw: &Flaw| {
            let program = self.python_solution.replace(flaw.right, flaw.wrong);
            let name = format!("{}.py", flaw.id.replace('-', "_"));
            let text = format!("# Wrong on purpose: {}\n{program}", flaw.id);
            (flaw.fails_with, SourceFile { name, text })
        };
        self.flaws.iter().map(flawed).collect()
    }
}
