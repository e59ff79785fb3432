//! Names the crashes that most beginners meet.

use regex_lite::Regex;

use crate::check::{Failure, Note};
use crate::exercise::BoxError;
use crate::language::spec::Classic;
use crate::language::syntax::edited;
use crate::language::{Language, Source};
use crate::locate::rebuilder::Rebuilder;

/// Goes by the message alone.
pub fn of_message(language: Language, failure: &Failure) -> Option<Classic> {
    let message = &failure.crash.as_ref()?.message;
    let matches =
        |pattern: &str| Regex::new(pattern).expect("a test compiles them all").is_match(message);
    let is_told = failure.notes.iter().any(|it| matches!(it, Note::AsksAgain));
    let mut classics = language.spec().tracing.classics.iter();
    classics.find(|(pattern, _)| !is_told && matches(pattern)).map(|(_, classic)| *classic)
}

/// Whether the program found no more input, and does find it once its readers are one.
/// `crash_of` runs an edited copy on the failure's input. It gives `None` if that cannot run.
pub fn has_two_readers(
    program: &dyn Rebuilder,
    language: Language,
    failure: &Failure,
    crash_of: impl Fn(&Source) -> Result<Option<String>, BoxError>,
) -> Result<bool, BoxError> {
    let spec = language.spec();
    let is_the_end = |message: &str| spec.end_of_input.is_some_and(|it| message.contains(it));
    let finds_none = failure.crash.as_ref().is_some_and(|it| is_the_end(&it.message));
    let Some(one_reader) = spec.tracing.one_reader.filter(|_| finds_none) else { return Ok(false) };
    let mut copy = program.source().clone();
    let changes = one_reader(&program.parse(language, &copy.files[0].text));
    if changes.is_empty() {
        return Ok(false);
    }
    copy.files[0].text = edited(&copy.files[0].text, changes);
    Ok(crash_of(&copy)?.is_some_and(|message| !is_the_end(&message)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_compiles() {
        for (pattern, _) in Language::ALL.iter().flat_map(|it| it.spec().tracing.classics) {
            assert!(Regex::new(pattern).is_ok(), "{pattern}");
        }
    }
}
