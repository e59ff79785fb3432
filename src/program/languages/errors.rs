//! Which lines a compiler's errors are about.

use crate::check::Language;
use crate::locate::ErrorLines;

/// `name` is what `message` calls the source.
pub fn error_lines(language: Language, name: &str, message: &str) -> ErrorLines {
    let message = message.replace(name, "SOURCE");
    let numbers = |pattern: &regex_lite::Regex, text: &str| -> Vec<usize> {
        pattern.captures_iter(text).filter_map(|found| found[1].parse().ok()).collect()
    };
    let pattern = match language {
        Language::Rust => {
            // A value that a variant has moved is missed on another line, which comes first.
            let places = regex!(r"(?m)(?:--> SOURCE:|^ *)(\d+)(?::\d+$| \|)");
            return message.split("\nerror").map(|error| numbers(places, error)).collect();
        }
        Language::Python => regex!(r#"File "SOURCE", line (\d+)"#),
        Language::JavaScript => regex!(r"(?m)SOURCE:(\d+)$"),
        Language::Java => regex!(r"SOURCE:(\d+): error"),
        Language::CSharp => regex!(r"SOURCE\((\d+),\d+\): error"),
        Language::C | Language::Cpp => regex!(r"SOURCE:(\d+)(?::\d+)?: +(?:error|required from|`)"),
    };
    let lines = numbers(pattern, &message).into_iter();
    let own = if language == Language::Python { super::python::SWITCH.lines().count() } else { 0 };
    lines.map(|line| vec![line.saturating_sub(own)]).collect()
}
