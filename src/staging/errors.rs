//! Which lines a compiler's errors are about.

use super::paths::Staging;
use crate::check::{Language, Source};
use crate::locate::ErrorLines;
use crate::text::regex;

/// `message` has the author's names for the files of `source`, which has switches.
pub fn error_lines(source: &Source, message: &str) -> ErrorLines {
    let names = Staging::new(source, source.files.iter().map(|file| file.name.clone()).collect());
    let line_in_all = |file: usize, number: &str| {
        let has_switch = source.language == Some(Language::Python) && file == 0;
        let ours = if has_switch { super::python::SWITCH.lines().count() } else { 0 };
        Some(source.lines_before(file) + number.parse::<usize>().ok()?.saturating_sub(ours))
    };
    let pattern = match source.language {
        Some(Language::Python) => regex!(r#"File "(.+)", line (\d+)"#),
        Some(Language::JavaScript) => regex!(r"(?m)^(.+):(\d+)$"),
        Some(Language::Java) => regex!(r"(?m)^(.+):(\d+): error"),
        Some(Language::CSharp) => regex!(r"(?m)^(.+?)\((\d+),\d+\): error"),
        Some(Language::C | Language::Cpp) | None => {
            regex!(r"(?m)^(.+?):(\d+)(?::\d+)?: +(?:error|required from|`)")
        }
        Some(Language::Rust) => {
            // A value that a variant has moved is missed on another line, which comes first.
            let lines_of = |error: &str| {
                let places = regex!(r"(?m)(?:(?:-->|:::) (.+):|^ *)(\d+)(?::\d+$| \|)");
                let (mut file, mut lines) = (None, Vec::new());
                for found in places.captures_iter(error) {
                    file = found.get(1).map_or(file, |path| names.file_at(path.as_str()));
                    lines.extend(file.and_then(|file| line_in_all(file, &found[2])));
                }
                lines
            };
            return message.split("\nerror").map(lines_of).collect();
        }
    };
    let errors = pattern.captures_iter(message);
    let lines = errors.filter_map(|found| line_in_all(names.file_at(&found[1])?, &found[2]));
    lines.map(|line| vec![line]).collect()
}
