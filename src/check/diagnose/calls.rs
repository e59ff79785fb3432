//! Names the usual mistakes in a function that a test calls.

use crate::check::findings::Note;
use crate::check::report::Failure;
use crate::check::test_result::TestResult;
use crate::check::wrong_call::CallMistake;
use crate::exercise::Mistake;

/// Adds what is known of `shown` to its `failure`, which also stands for `others`.
pub fn name<'a>(
    failure: &mut Failure,
    shown: &TestResult,
    mut others: impl Iterator<Item = &'a TestResult>,
) {
    failure.notes.extend(shown.calls.changes_argument.clone().map(Note::ChangesArgument));
    // A report says that all the failures start with the mistake.
    if others.all(|other| other.calls.mistake == shown.calls.mistake) {
        failure.mistakes.extend(shown.calls.mistake.as_ref().map(mistake));
    }
}

fn mistake(kind: &CallMistake) -> Mistake {
    match kind {
        CallMistake::PrintsItsResult => Mistake::new(
            "prints-instead-of-returning",
            "the function prints its result instead of returning it",
            "Printing only shows a value on the screen. Use `return` to give it to the caller.",
        ),
        CallMistake::ReturnsItsOutput => Mistake::new(
            "returns-instead-of-printing",
            "the function returns what it should print",
            "This exercise wants to see the text on the screen. `return` does not show it.",
        ),
        CallMistake::ReturnsNothing => Mistake::new(
            "returns-nothing",
            "the function ends without returning a value",
            "Follow this call through your code. Does it reach a `return` with a value?",
        ),
        CallMistake::MissingName => Mistake::new(
            "missing-name",
            "the test uses a name that the program does not have",
            "Spell each function, class and method exactly as the exercise does. Capital letters \
             count.",
        ),
        CallMistake::WrongParameters => Mistake::new(
            "wrong-parameters",
            "the function's parameters are not those that the exercise asks for",
            "Compare the arguments in this call with the parameters in your code.",
        ),
        CallMistake::ChangedArgument => Mistake::new(
            "changes-argument",
            "the function changes its argument",
            "The caller still needs the value that it passed. Work on a copy, or build a new one.",
        ),
    }
}
