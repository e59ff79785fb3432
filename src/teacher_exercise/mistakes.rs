//! A teacher's wrong programs: what each is called, and how it does on the tests.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Mutex;

use itertools::Itertools;

use super::program::{TeacherProgram, lock};
use crate::check;
use crate::exercise::{BoxError, Exercise, Mistake, Outcome, TestCase};
use crate::language::SourceFile;
use crate::language::spec::c_style_comment;
use crate::text::regex;

pub struct WrongProgram {
    pub mistake: Mistake,
    /// A handout has only the outcomes.
    pub program: Option<TeacherProgram>,
    /// By input.
    outcomes: Mutex<HashMap<String, Outcome>>,
}

impl WrongProgram {
    pub fn new(program: TeacherProgram) -> Self {
        let mistake = mistake_in(&program.file);
        Self { mistake, program: Some(program), outcomes: Mutex::default() }
    }

    pub fn recorded(mistake: Mistake, outcomes: HashMap<String, Outcome>) -> Self {
        Self { mistake, program: None, outcomes: Mutex::new(outcomes) }
    }

    pub fn outcomes(
        &self,
        exercise: &dyn Exercise,
        cases: &[TestCase],
    ) -> Result<Vec<Option<Outcome>>, BoxError> {
        let mut known = lock(&self.outcomes);
        let new: Vec<TestCase> =
            cases.iter().filter(|case| !known.contains_key(case.input())).cloned().collect();
        if let Some(program) = self.program.as_ref().filter(|_| !new.is_empty()) {
            let outcomes = check::outcomes(exercise, &*program.runner, &new)?;
            known.extend(outcomes.into_iter().map(|(case, it)| (case.input().into(), it)));
        }
        Ok(cases.iter().map(|case| known.get(case.input()).cloned()).collect())
    }
}

/// The file's name is the id. Its first comment has the summary, and after that the hint.
fn mistake_in(file: &SourceFile) -> Mistake {
    let id = Path::new(&file.name).file_stem().unwrap_or_default().to_string_lossy();
    let comment = first_comment(file);
    let parts = ["Hint:", "hint:", "\n", ". "].iter().find_map(|mark| comment.split_once(mark));
    let (summary, hint) = parts.unwrap_or((&comment, ""));
    let on_one_line = |text: &str| text.split_whitespace().join(" ");
    let mut summary = on_one_line(summary).trim_end_matches('.').to_owned();
    if summary.is_empty() {
        summary = id.replace(['-', '_'], " ");
    }
    Mistake { id: id.into_owned().into(), summary: summary.into(), hint: on_one_line(hint).into() }
}

/// Its lines, without the comment markers. Only a comment that starts its line counts.
fn first_comment(file: &SourceFile) -> String {
    let language = file.language();
    let comments = language.map_or_else(c_style_comment, |it| (it.spec().comment)());
    let marks = regex!(r#"^\s*(#+|//+!?|/\*+|\*+/?|"""|''')|(\*+/|"""|''')\s*$"#);
    // The shell's line, and an editor's.
    let is_for_tools = |line: &&str| line.starts_with("#!") || line.matches("-*-").count() == 2;
    let text_of = |comment: regex_lite::Match| {
        let lines = comment.as_str().lines().filter(|line| !is_for_tools(line));
        lines.map(|line| marks.replace_all(line, "")).join("\n").trim().to_owned()
    };
    comments.find_iter(&file.text).map(text_of).find(|text| !text.is_empty()).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_comment_names_the_mistake_in_each_style() {
        for (ending, text) in [
            ("py", "# skips the last\n# Count your\n# loops.\n\n# Later.\nx = 1"),
            ("py", "#!/usr/bin/env python3\n\n# skips the last. Count your loops.\n"),
            ("py", "# -*- coding: utf-8 -*-\n# skips the last. Count your loops.\n"),
            ("py", "\"\"\"skips the last.\n\nHint: Count your loops.\n\"\"\"\n"),
            ("c", "#include <stdio.h>\n/*\n * skips the last\n * Count your loops. */"),
            ("java", "// skips\n// the last\n// Hint: Count your loops.\nclass A {}"),
        ] {
            let file =
                SourceFile { name: format!("mistakes/off-by-one.{ending}"), text: text.into() };
            assert_eq!(
                mistake_in(&file),
                Mistake::new("off-by-one", "skips the last", "Count your loops.")
            );
        }
        let bare = SourceFile { name: "off_by-one.py".into(), text: "x = 1  # one".into() };
        assert_eq!(mistake_in(&bare), Mistake::new("off_by-one", "off by one", ""));
    }
}
