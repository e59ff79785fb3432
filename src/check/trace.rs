//! What a program did in one run, as a part of a report.

use serde::{Serialize, Serializer};

/// In JSON it is the list of its steps.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Trace {
    /// In the order in which they ended, so a function's steps come before the line that called it.
    pub steps: Vec<TraceStep>,
    /// Whether the run went on after the last of them.
    #[serde(skip)]
    pub goes_on: bool,
    /// Whether the user asked for it. It then has all the steps that were recorded.
    #[serde(skip)]
    pub is_whole: bool,
    /// Whether it is the one that a report shows without being asked.
    #[serde(skip)]
    pub is_best_aid: bool,
    /// Why it has no steps, if the user asked for it.
    #[serde(skip)]
    pub obstacle: Option<NoTrace>,
}

/// One run of a statement or of a condition, or the start of a call.
#[derive(Clone, Debug, Default, Serialize)]
pub struct TraceStep {
    /// Only for a program in several files.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: usize,
    /// On one line, and without any body.
    pub code: String,
    #[serde(serialize_with = "by_name")]
    pub changes: Vec<Value>,
    pub output: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub condition: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub returns: Option<String>,
    /// Only if the program crashed in this step: the values that it started with.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "some_by_name")]
    pub crashes_with: Option<Vec<Value>>,
    /// Whether steps are left out just before it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub follows_gap: bool,
    /// Whether it is a loop with nothing to go through.
    #[serde(skip)]
    pub has_no_rounds: bool,
    /// Whether it printed the first wrong character, or returned a call's wrong value.
    #[serde(skip)]
    pub is_wrong: bool,
}

/// What a variable holds, or something like `a[i]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Value {
    pub name: String,
    /// A long one ends with `…`.
    pub text: String,
    /// Of a list or a text.
    pub length: Option<usize>,
}

impl Value {
    /// Whether it is a variable that has been declared, and not yet given a value.
    pub fn is_unset(&self) -> bool {
        self.text == "?"
    }
}

fn by_name<S: Serializer>(values: &[Value], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(values.iter().map(|it| (&it.name, &it.text)))
}

fn some_by_name<S: Serializer>(values: &Option<Vec<Value>>, out: S) -> Result<S::Ok, S::Error> {
    by_name(values.as_deref().unwrap_or_default(), out)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoTrace {
    NoSource,
    NeedsSandbox,
    TooLarge,
    NotBuilt,
    TooSlow,
    /// The traced run did not do what the plain one did.
    Differs,
    NoSteps,
}

/// The loop that a program was in when its trace was stopped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct EndlessLoop {
    /// Whether it can be seen that it would go on for ever. Otherwise it may only be slow.
    pub is_certain: bool,
    pub rounds: usize,
    /// The values in its condition.
    pub values: Vec<LoopValue>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum LoopValue {
    NeverChanges(Value),
    StopsChanging(Value),
    Changes { first: Value, last: String },
}

/// What was running when a slow program was stopped. Each count is at least half the true one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SlowCode {
    Loop {
        rounds: u64,
    },
    Function {
        calls: u64,
    },
    /// One that is busy in the language's library.
    Statement,
}
