//! Tells a reference that refuses an input on purpose from one that has a bug.

use crate::check::{Crash, Language};
use crate::text::{capture, regex};

/// Whether `crash` is a failed assertion, or an error that its own line raises by name.
pub fn is_deliberate(source: &str, crash: &Crash) -> bool {
    let message = crash.message.as_str();
    if regex!(r"^(panic: assertion|panic: explicit panic|Assertion)").is_match(message) {
        return true;
    }
    let Some(place) = &crash.place else { return false };
    let from_line: String = source.split_inclusive('\n').skip(place.line.max(1) - 1).collect();
    let line = from_line.lines().next().unwrap_or_default();
    // The condition can crash too, as in `assert a[9] > 0`, so the line alone proves nothing.
    match message.strip_prefix("panic: ") {
        Some(text) => {
            let statement = from_line.split(';').next().unwrap_or_default();
            let mut literals = regex!(r#""([^"{\\]*)(?:[^"\\]|\\.)*""#).captures_iter(statement);
            regex!(r"\b(assert\w*|panic)!").is_match(line)
                && literals.any(|literal| text.starts_with(&literal[1]))
        }
        None => capture(regex!(r"\b(?:raise|throw)\s+(?:new\s+)?(?:\w+\.)*(\w+)"), line)
            .filter(|name| !name.starts_with("NotImplemented"))
            .is_some_and(|name| message.split([':', ' ']).next() == Some(name)),
    }
}

/// How a reference in this language refuses an input.
pub fn example(language: Option<Language>) -> &'static str {
    match language {
        Some(Language::JavaScript) => "throw new Error(…)",
        Some(Language::CSharp) => "throw new ArgumentException(…)",
        Some(Language::Rust) => "assert!",
        _ => "assert",
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::Place;

    #[test]
    fn a_crash_in_the_condition_is_no_refusal() {
        for (line, message, expected) in [
            ("assert a[9] > 0", "AssertionError", true),
            ("assert a[9] > 0", "IndexError: list index out of range", false),
            ("if a[9]: raise ValueError('odd')", "ValueError: odd", true),
            ("if a[9]: raise ValueError('odd')", "IndexError: list index out of range", false),
            ("raise NotImplementedError", "NotImplementedError", false),
            ("throw new System.Exception();", "Exception: Exception of type", true),
            ("assert!(a[9] != \"x\", \"odd: {n}\");", "panic: odd: 3", true),
            ("assert!(a[9] != \"x\", \"odd: {n}\");", "panic: index out of bounds", false),
            ("print(max(a))", "ValueError: max() arg is an empty sequence", false),
        ] {
            let place = Some(Place { file: None, line: 2 });
            let crash = Crash { message: message.into(), place };
            assert_eq!(is_deliberate(&format!("\n{line}\n"), &crash), expected, "{line} {message}");
        }
    }
}
