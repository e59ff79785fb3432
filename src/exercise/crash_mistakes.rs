//! The mistakes behind the crashes that most beginners meet.

use super::mistake::Mistake;
use crate::language::spec::Classic;

pub fn mistake_behind(crash: Classic) -> Mistake {
    let (id, summary, hint) = match crash {
        Classic::IndexOutOfRange => (
            "index-out-of-range",
            "an index is outside its list or text",
            "The first index is 0, and the last is the length minus 1. An empty list has no valid \
             index at all.",
        ),
        Classic::MissingKey => (
            "missing-key",
            "the program looks up a key that is not there",
            "Check whether the key is there before you use it, or add it first.",
        ),
        Classic::UnknownName => (
            "unknown-name",
            "the program uses a name that has no value at that point",
            "Check its spelling, and that it is set or imported first. A variable that belongs to \
             one function cannot be seen in another.",
        ),
        Classic::SeveralNumbersInOne => (
            "line-not-split",
            "a line with several numbers is converted as if it were one number",
            "Split the line at its spaces, and then convert each part.",
        ),
        Classic::EmptyTextAsNumber => (
            "empty-text-as-number",
            "an empty text is converted to a number",
            "It may come from an empty line, from the end of the input, or from the rest of a line \
             that an earlier read left behind.",
        ),
        Classic::NumberTooLarge => (
            "number-too-large",
            "a number does not fit in the type that it is converted to",
            "Look at the limits in the exercise, and use a type that can hold them all.",
        ),
        Classic::NoNumber => (
            "text-as-number",
            "the program reads a text as a number, but it is not that kind of number",
            "Compare the input above with your code, line by line. Is this text a word, a decimal, \
             several numbers, or a number that is too large for its type?",
        ),
        Classic::TextWithNumber => (
            "text-with-number",
            "a text and a number are used together",
            "What you read is text until you convert it. A number must become text before you join \
             it to one.",
        ),
        Classic::ReadsPastTheEnd => (
            "reads-past-the-end",
            "the program reads again after the last line of the input",
            "Compare the input above with your code, line by line. Does it read more lines than \
             there are?",
        ),
        Classic::TwoReaders => (
            "two-scanners",
            "the program makes more than one `Scanner`, and the first has taken all the input",
            "A `Scanner` reads ahead, and keeps what it has read. Make only one, and use it \
             everywhere.",
        ),
        Classic::DivisionByZero => (
            "division-by-zero",
            "the program divides by zero",
            "Find out why the divisor is 0 for this input. It may need a case of its own.",
        ),
        Classic::NoObject => (
            "missing-value",
            "the program uses a value that is not there",
            "Find out where it should have come from. A variable may never have been set, or a \
             function or a search may have given nothing back.",
        ),
        Classic::EndlessRecursion => (
            "deep-recursion",
            "a function calls itself too many times",
            "Each call must get nearer to a case that returns without another call. Does this \
             input ever reach that case?",
        ),
        Classic::ChangedWhileLooping => (
            "changed-while-looping",
            "a collection is changed while a loop goes through it",
            "Loop over a copy, or make the changes after the loop.",
        ),
    };
    Mistake::new(id, summary, hint)
}
