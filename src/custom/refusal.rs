//! How a reference refuses an input on purpose, and how that is told from a bug.

use crate::check::{Crash, Language};
use crate::syntax::{Node, Tree, edited};
use crate::text::{capture, regex};

/// Whether `crash` is a failed assertion, or an error that its own line raises by name.
pub fn is_deliberate(source: &str, crash: &Crash) -> bool {
    let message = crash.message.as_str();
    if regex!(r"^(Assertion|\w+: [Aa]ssertion |panic: explicit panic)").is_match(message) {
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
            regex!(r"(assert\w*|panic)!").is_match(line)
                && literals.any(|literal| text.starts_with(&literal[1]))
        }
        None => capture(regex!(r"\b(?:raise|throw)\s+(?:new\s+)?(?:\w+\.)*(\w+)"), line)
            .filter(|name| !name.starts_with("NotImplemented"))
            .is_some_and(|name| message.split([':', ' ']).next() == Some(name)),
    }
}

/// The text with assertions that stop the program. In an ordinary build, Java's `assert`, C#'s
/// `Debug.Assert` and Rust's `debug_assert!` do nothing, and `console.assert` only prints.
pub fn with_working_assertions(language: Language, tree: &Tree) -> String {
    let error = match language {
        Language::Java => "AssertionError",
        Language::CSharp => "System.Exception",
        Language::JavaScript => "Error",
        Language::Rust => {
            return regex!(r"\bdebug_(assert\w*!)").replace_all(tree.text(), "$1").into();
        }
        Language::Python | Language::C | Language::Cpp => return tree.text().into(),
    };
    let rewrite = |statement: Node| {
        let parts: Vec<&str> =
            assertion_parts(statement)?.named_children().map(Node::text).collect();
        let reason = parts.get(1).map(|it| format!(" + \": \" + ({it})")).unwrap_or_default();
        let condition = parts.first()?;
        let new =
            format!("{{ if (!({condition})) throw new {error}(\"Assertion failed\"{reason}); }}");
        // Later lines keep their numbers.
        let lost = statement.text().lines().count().saturating_sub(new.lines().count());
        Some((statement.range(), new + &"\n".repeat(lost)))
    };
    edited(tree.text(), tree.root().descendants().filter_map(rewrite).collect())
}

/// The node that holds an assertion's condition and its message.
fn assertion_parts(statement: Node<'_>) -> Option<Node<'_>> {
    if statement.kind() != "expression_statement" {
        return (statement.kind() == "assert_statement").then_some(statement);
    }
    let call = statement.named_children().next()?;
    let name = regex!(r"^(console\.assert|(System\.Diagnostics\.)?(Debug|Trace)\.Assert)$");
    call.field("arguments")
        .filter(|_| call.field("function").is_some_and(|it| name.is_match(it.text())))
}

/// What an assertion is called in a language.
pub fn assertion(language: Option<Language>) -> &'static str {
    match language {
        Some(Language::JavaScript) => "console.assert",
        Some(Language::CSharp) => "Debug.Assert",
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
