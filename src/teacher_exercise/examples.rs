//! Inputs that come with the exercise, and their outputs.

use std::collections::HashMap;

use super::fault::ExerciseFault;
use crate::exercise::TestCase;
use crate::input_format::{Description, size};

pub struct ExampleText {
    pub name: String,
    pub input: String,
    pub output: String,
}

pub struct Example {
    /// For messages, such as `examples/1.in`.
    pub name: String,
    pub case: TestCase,
    /// A handout may have tests that only look for crashes.
    pub output: Option<String>,
    /// In a handout: all right outputs, if there is a half that may be rounded either way.
    pub roundings: Vec<String>,
}

/// Different inputs, smallest first.
pub struct Examples {
    all: Vec<Example>,
    by_input: HashMap<String, usize>,
}

impl Examples {
    /// `agree` says whether two outputs can both be right for one input.
    pub fn new(
        mut given: Vec<Example>,
        agree: impl Fn(&str, &str) -> bool,
    ) -> Result<Self, ExerciseFault> {
        given.sort_by_cached_key(|example| size(example.case.input()));
        let mut examples = Self { all: Vec::new(), by_input: HashMap::new() };
        for example in given {
            let Some(earlier) = examples.of(&example.case) else {
                examples.by_input.insert(example.case.input().into(), examples.all.len());
                examples.all.push(example);
                continue;
            };
            if let (Some(one), Some(other)) = (&earlier.output, &example.output)
                && !agree(one, other)
            {
                return Err(ExerciseFault::ExamplesDisagree(earlier.name.clone(), example.name));
            }
        }
        Ok(examples)
    }

    pub fn all(&self) -> &[Example] {
        &self.all
    }

    pub fn of(&self, case: &TestCase) -> Option<&Example> {
        self.by_input.get(case.input()).map(|&index| &self.all[index])
    }

    pub fn cases(&self) -> Vec<TestCase> {
        self.all.iter().map(|example| example.case.clone()).collect()
    }
}

/// The input as a program gets it: with whole lines, no spaces at their ends, and laid out as the
/// description says if there is one. `name` says where it is from.
pub fn normalise_input(
    description: Option<&Description>,
    name: &str,
    input: &str,
) -> Result<TestCase, ExerciseFault> {
    let lines: String = input.lines().flat_map(|line| [line.trim_ascii_end(), "\n"]).collect();
    let Some(description) = description else { return Ok(TestCase::new(lines)) };
    let misfit =
        |invalid| ExerciseFault::in_file(format!("{name} does not fit input.txt"), invalid);
    description.read(&lines).map(TestCase::new).map_err(misfit)
}
