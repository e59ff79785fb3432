//! The programs that go into a game's package for another judge.

use crate::exercise::FailsWith;
use crate::language::SourceFile;

/// The scripts must run on the PyPy 3.9 of Debian 12, which judges use.
#[derive(Clone, Copy)]
pub struct Programs {
    pub input_validator: &'static str,
    /// Each a file's name and its text.
    pub solutions: [(&'static str, &'static str); 2],
    /// Each turns the first solution into a wrong program: the id of the mistake, how it fails,
    /// a text that the solution holds exactly once, and what replaces that.
    pub mutations: &'static [(&'static str, FailsWith, &'static str, &'static str)],
}

impl Programs {
    pub fn solutions(&self) -> Vec<SourceFile> {
        let file = |(name, text): (&str, &str)| SourceFile { name: name.into(), text: text.into() };
        self.solutions.map(file).into()
    }

    pub fn wrong_solutions(&self) -> Vec<(FailsWith, SourceFile)> {
        let (name, text) = self.solutions[0];
        let mutants = self.mutations.iter().map(|&(id, fails_with, right, wrong)| {
            let name = name.replace("solution", &id.replace('-', "_"));
            let text = format!("# Wrong on purpose: {id}\n{}", text.replace(right, wrong));
            (fails_with, SourceFile { name, text })
        });
        mutants.collect()
    }
}
