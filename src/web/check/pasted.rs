//! An exercise that a student has pasted: a statement's examples, and perhaps a right program.

use serde::Deserialize;

use super::late_runner;
use super::parse::parse;
use super::program::WebProgram;
use super::question::CheckQuestion;
use crate::check::Builder;
use crate::exercise::BoxError;
use crate::guess::pasted::{self, Example};
use crate::language::SourceFile;
use crate::report::words;
use crate::teacher_exercise::{Draws, ExerciseFault, LooseExercise, Parts, TeacherExercise, nudge};
use crate::web::host;

#[derive(Deserialize)]
pub struct Pasted {
    examples: Vec<Example>,
    right: Option<SourceFile>,
}

impl Pasted {
    pub fn open(self, own: &SourceFile) -> Result<TeacherExercise, BoxError> {
        host::tell(&CheckQuestion::Progress { stage: words::GUESSING, done: 0, total: 0 });
        let mut nudged = Vec::new();
        if let Some((file, language)) = self.right.iter().find_map(|it| Some((it, it.language()?)))
        {
            let program = WebProgram::for_game(file.clone())?;
            let fault = ExerciseFault::RightProgramDoesNotCompile(file.name.clone());
            program.build(program.source())?.program.map_err(|_| fault)?;
            let copies = nudge::copies(language, &parse(language, &file.text));
            nudged.extend(
                copies.into_iter().map(|text| SourceFile { name: file.name.clone(), text }),
            );
        }
        let (examples, right) = (pasted::clean(self.examples)?, Vec::from_iter(self.right));
        LooseExercise { examples, right, own: Some(own.clone()), ..LooseExercise::default() }.open(
            &|parts| {
                Parts { nudged: nudged.clone(), ..parts }
                    .assemble(Draws::default(), &late_runner::launch)
            },
        )
    }
}
