//! An exercise whose inputs are guessed from its examples.

use std::sync::OnceLock;

use itertools::Itertools;

use super::exercise::{AimedInputs, TeacherExercise};
use super::guess_filter::GuessFilter;
use super::inputs::InputSource;
use super::program::{RunError, TeacherProgram};
use crate::check::{Start, spread};
use crate::exercise::{BoxError, Exercise, Inputs, TestCase, random};
use crate::guess::{self, RightProgram};
use crate::text::{count, regex, words};

/// A judge's large tests show no more of the format than its small ones.
const MOST_EXAMPLES: usize = 40;
const LONGEST_EXAMPLE: usize = 20_000;
const SHORT_EXAMPLE: usize = 500;
const NEAR_INPUTS: usize = 80;
const SAMPLE: usize = 40;
/// For each step beyond the examples.
const TINY_INPUTS: usize = 25;
const RANDOM_INPUTS: usize = 60;

impl TeacherExercise {
    /// Whether it has nothing but examples of standard input to go by.
    pub fn lacks_inputs(&self) -> bool {
        let is_plain = self.interface.calls.is_none() && !self.interface.has_files;
        self.has_fixed_tests() && self.description.is_none() && is_plain
    }

    /// Adds inputs like the examples, if those have a shape in common. Fails if a right program does
    /// not pass them.
    pub fn guess_inputs(&mut self) -> Result<(), BoxError> {
        self.filter = self.prepare_right_programs()?;
        let examples = self.examples.all().iter().map(|it| it.case.input());
        let examples =
            examples.filter(|it| it.len() <= LONGEST_EXAMPLE).take(MOST_EXAMPLES).collect_vec();
        let right = self.reference.as_ref().map(|_| &*self as &dyn RightProgram);
        let guess = guess::guess(&examples, right)?;
        if let Some(guess) = &guess {
            let texts = right.map(RightProgram::source).into_iter().chain(examples);
            self.inputs = InputSource::described(guess.description.clone(), texts);
            self.description = Some(guess.description.clone());
        }
        self.guess = guess;
        self.try_sanitizers_on_a_sample()?;
        self.scope = Some(self.scope_of_guess());
        let boundaries = [self.find_boundaries()?, self.near_examples()].concat();
        self.aimed = OnceLock::from(AimedInputs { boundaries, ..AimedInputs::default() });
        Ok(())
    }

    /// `None` without a right program. Fails unless they all pass the examples.
    fn prepare_right_programs(&mut self) -> Result<Option<GuessFilter>, BoxError> {
        let cases = self.examples.cases();
        let Some(first) = self.validated_reference(&[])? else { return Ok(None) };
        let answers = first.replies(&cases)?.into_iter().flatten().collect_vec();
        self.validate_other_references(&answers)?;
        let passes = |program: &TeacherProgram| {
            let replies = program.replies(cases.iter().map(TestCase::input), Start::Warm);
            replies.is_ok_and(|it| it.iter().all(Result::is_ok))
        };
        let mut sanitized = first.program.sanitized()?.filter(passes);
        // A guess may send a right program into an endless loop, which must not cost a whole limit.
        let first = self.reference.iter_mut().map(|it| &mut it.program);
        for program in first.chain(&mut self.other_references).chain(&mut sanitized) {
            program.is_brief = true;
            program.is_brief = passes(program);
        }
        Ok(Some(GuessFilter::new(&answers, sanitized)))
    }

    /// With one value changed, an example keeps most of the rules that no guess knows of.
    fn near_examples(&self) -> Vec<String> {
        let examples =
            self.examples.cases().into_iter().filter(|it| it.input().len() <= SHORT_EXAMPLE);
        let near = examples.take(MOST_EXAMPLES).flat_map(|it| self.variations(&it)).collect_vec();
        spread(&near, NEAR_INPUTS).iter().map(|it| it.input().to_owned()).collect()
    }

    /// If they find nothing, inputs within the examples' ranges need no sanitized run later.
    fn try_sanitizers_on_a_sample(&mut self) -> Result<(), BoxError> {
        let (Some(reference), Some(_)) = (&self.reference, &self.guess) else { return Ok(()) };
        let sample = random::draw(0, SAMPLE, |rng| self.inputs.random(rng));
        let is_sound =
            !self.answers(reference, &sample)?.contains(&Err(RunError::UndefinedBehaviour));
        self.filter.iter_mut().for_each(|it| it.trusts_within = is_sound);
        Ok(())
    }

    fn scope_of_guess(&self) -> String {
        let all = self.examples.all();
        let examples = if all.len() == 1 { "example".into() } else { count(all.len(), "example") };
        let answered = all.iter().filter(|it| it.output.is_some()).count();
        match (&self.guess, &self.reference) {
            (None, _) => format!(
                "Only the {examples} could be tested, because Turnwise could not work out the format of the input."
            ),
            (Some(_), Some(_)) => format!(
                "The other inputs are guessed from the {examples}. A judge may have larger or other ones, and more examples make a better guess."
            ),
            (Some(_), None) => format!(
                "The other inputs are guessed from the {examples}. With no right program to compare with, {}, and the other tests look only for crashes and endless loops.",
                if answered == 0 {
                    "no output is checked"
                } else {
                    "only the examples' outputs are checked"
                }
            ),
        }
    }

    /// Those that the right programs answer.
    pub(super) fn cases_beyond(&self, seed: u64) -> Result<Vec<TestCase>, BoxError> {
        let mut all = Vec::new();
        for (reach, description) in self.guess.iter().flat_map(|it| &it.beyond) {
            let inputs = InputSource::described(description.clone(), [self.source()].into_iter());
            let is_new = |case: &TestCase| self.reach(case) == Some(*reach);
            let tiny = inputs.small().iter().take(8 * TINY_INPUTS).filter(|it| is_new(it));
            let tiny = spread(&tiny.cloned().collect_vec(), TINY_INPUTS).into_iter();
            let drawn = random::draw(seed, 3 * RANDOM_INPUTS, |rng| inputs.random(rng)).into_iter();
            let cases = tiny.chain(drawn.filter(is_new)).unique_by(|it| it.input().to_owned());
            let cases = cases.take(TINY_INPUTS + RANDOM_INPUTS).collect_vec();
            let answers = self.expected(&cases)?;
            all.extend(cases.into_iter().zip(answers).filter(|it| it.1.is_some()).map(|it| it.0));
        }
        Ok(all)
    }

    /// The right program's own words in a line of output, and whether it has a negative number.
    pub(super) fn message_in(&self, line: &str) -> Option<String> {
        let source = &self.guess.as_ref().and(self.reference.as_ref())?.program.file.text;
        let is_fixed = |word: &&str| {
            word.len() > 1 && word.starts_with(char::is_alphabetic) && words(source).contains(word)
        };
        let sign = regex!(r"-\d").is_match(line).then_some("-");
        Some(words(line).filter(is_fixed).chain(sign).join(" "))
    }
}

impl RightProgram for TeacherExercise {
    fn source(&self) -> &str {
        self.reference.as_ref().map_or("", |it| &it.program.file.text)
    }

    fn answers(&self, inputs: &[String]) -> Result<Vec<Option<String>>, BoxError> {
        let cases = inputs.iter().cloned().map(TestCase::new).collect_vec();
        let replies = self.reference.as_ref().map(|it| self.answers(it, &cases)).transpose()?;
        Ok(replies.into_iter().flatten().map(Result::ok).collect())
    }
}
