//! A test case told step by step.

#[derive(Default)]
pub struct Narration {
    /// The headings for a step's label, input and state.
    pub headings: [&'static str; 3],
    /// What a step's state is called in a report, such as `board`.
    pub state_name: &'static str,
    pub steps: Vec<Step>,
    /// What is left to say after the last step.
    pub notes: Vec<String>,
}

pub struct Step {
    /// Such as `move 3`.
    pub label: String,
    pub input: String,
    /// The index of the input's line, in the exercise's layout.
    pub input_line: usize,
    /// The state before the step.
    pub state: String,
    pub rule: String,
    /// This step's part of the output. All steps' parts together are the whole output.
    pub printed: String,
    /// What holds at this step, each worded to follow "only when". These are the edges that the
    /// generated cases aim at, and the clues to a mistake that has no model.
    pub facts: Vec<&'static str>,
}

/// The descriptions of those `candidates` that hold.
pub fn facts<const N: usize>(candidates: [(bool, &'static str); N]) -> Vec<&'static str> {
    candidates.into_iter().filter_map(|(holds, fact)| holds.then_some(fact)).collect()
}
