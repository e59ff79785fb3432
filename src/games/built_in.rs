//! A game as a table of its parts, which makes it an [`Exercise`].

use std::fmt::Display;
use std::sync::LazyLock;

use super::model::Model;
use super::programs::Programs;
use crate::exercise::random::Rng;
use crate::exercise::{
    BlankLines, BoxError, Exercise, Expected, GameDetails, Inputs, Mistake, Models, Narration,
    OtherLayout, Package, Prediction, Size, Template, TestCase, Unspecified,
};
use crate::text::{self, Mode, Reader};

/// `R` is the game's record of one test case. `B` is the choices that a program makes, and its
/// default is a right program's. [`Inputs`] and [`GameDetails`] say what each part is for.
pub struct BuiltIn<R: 'static, B> {
    pub name: &'static str,
    /// The inputs of the published examples.
    pub examples: &'static [&'static str],
    pub read: fn(&mut Reader<'_>) -> Result<R, text::Error>,
    pub output: fn(&R) -> Expected,
    pub narrate: fn(&R) -> Narration,
    pub replies: fn(&R) -> Option<usize>,
    pub blank_lines: BlankLines,
    pub templates: &'static [Template],
    pub phrases: &'static [&'static str],

    pub smallest: fn() -> R,
    pub edge_cases: fn() -> Vec<R>,
    pub small: fn() -> Vec<R>,
    pub random: fn(&mut Rng) -> R,
    pub cases_with: fn(&str) -> Vec<R>,
    pub without_sentinel: fn(&R, &str) -> R,
    pub unspecified: fn() -> Vec<Unspecified>,

    pub size: fn(&R) -> Size,
    pub shrink_candidates: fn(&R) -> Vec<R>,
    pub beginnings: fn(&R) -> Vec<R>,

    pub models: LazyLock<Vec<Model<B>>>,
    pub predict: fn(&B, &R) -> Prediction,
    pub other_layouts: fn(&R) -> Vec<OtherLayout>,

    pub statement: &'static str,
    pub source: &'static str,
    pub programs: Programs,
    pub measures: &'static [fn(&R) -> usize],
}

fn cases<R: Display + Send + Sync + 'static>(records: Vec<R>) -> Vec<TestCase> {
    records.into_iter().map(TestCase::new).collect()
}

impl<R: Display + Send + Sync, B: Default> Exercise for BuiltIn<R, B> {
    fn name(&self) -> &str {
        self.name
    }

    fn parse(&self, input: &str) -> Result<TestCase, BoxError> {
        let mut reader = Reader::of_text(input, Mode { strict: true, live: false });
        Ok(TestCase::new((self.read)(&mut reader)?))
    }

    fn expected(&self, cases: &[TestCase]) -> Result<Vec<Option<Expected>>, BoxError> {
        Ok(cases.iter().map(|case| Some((self.output)(case.data()))).collect())
    }

    fn package(&self) -> Option<Package<'_>> {
        let Self { statement, source, programs, .. } = *self;
        let licence = concat!(
            "The statement and the programs are under Turnwise's licence: ",
            env!("CARGO_PKG_LICENSE")
        );
        Some(Package {
            statement: statement.into(),
            source: Some(source),
            rights_owner: Some("The Turnwise project"),
            licence: Some(licence),
            time_limit: None,
            memory_limit: None,
            input_validator: Some(programs.input_validator),
            solutions: programs.solutions(),
            wrong_solutions: programs.wrong_solutions(),
            checker: None,
        })
    }

    fn inputs(&self) -> &dyn Inputs {
        self
    }

    fn game(&self) -> Option<&dyn GameDetails> {
        Some(self)
    }
}

impl<R: Display + Send + Sync, B: Default> Inputs for BuiltIn<R, B> {
    fn examples(&self) -> Vec<TestCase> {
        let parse = |input: &&str| self.parse(input).expect("the published examples are valid");
        self.examples.iter().map(parse).collect()
    }

    fn smallest(&self) -> Option<TestCase> {
        Some(TestCase::new((self.smallest)()))
    }

    fn edge_cases(&self) -> Vec<TestCase> {
        cases((self.edge_cases)())
    }

    fn small(&self) -> Vec<TestCase> {
        cases((self.small)())
    }

    fn random(&self, rng: &mut Rng) -> Option<TestCase> {
        Some(TestCase::new((self.random)(rng)))
    }

    fn size(&self, case: &TestCase) -> Size {
        (self.size)(case.data())
    }

    fn shrink_candidates(&self, case: &TestCase) -> Vec<TestCase> {
        cases((self.shrink_candidates)(case.data()))
    }

    fn measures(&self, case: &TestCase) -> Vec<usize> {
        self.measures.iter().map(|measure| measure(case.data())).collect()
    }
}

impl<R: Display + Send + Sync, B: Default> GameDetails for BuiltIn<R, B> {
    fn phrases(&self) -> &[&str] {
        self.phrases
    }

    fn templates(&self) -> &[Template] {
        self.templates
    }

    fn blank_lines(&self) -> BlankLines {
        self.blank_lines
    }

    fn replies(&self, case: &TestCase) -> Option<usize> {
        (self.replies)(case.data())
    }

    fn narrate(&self, case: &TestCase) -> Narration {
        (self.narrate)(case.data())
    }

    fn models(&self) -> &dyn Models {
        self
    }

    fn unspecified(&self) -> Vec<Unspecified> {
        (self.unspecified)()
    }

    fn cases_with(&self, word: &str) -> Vec<TestCase> {
        cases((self.cases_with)(word))
    }

    fn without_sentinel(&self, case: &TestCase, sentinel: &str) -> TestCase {
        TestCase::new((self.without_sentinel)(case.data(), sentinel))
    }

    fn beginnings(&self, case: &TestCase) -> Vec<TestCase> {
        cases((self.beginnings)(case.data()))
    }

    fn other_layouts(&self, case: &TestCase) -> Vec<OtherLayout> {
        (self.other_layouts)(case.data())
    }
}

impl<R, B: Default> Models for BuiltIn<R, B> {
    fn mistakes(&self) -> Vec<&Mistake> {
        self.models.iter().map(|model| &model.mistake).collect()
    }

    fn predict(&self, models: &[usize], case: &TestCase) -> Prediction {
        let mut behaviour = B::default();
        for &number in models {
            (self.models[number].apply)(&mut behaviour);
        }
        (self.predict)(&behaviour, case.data())
    }
}
