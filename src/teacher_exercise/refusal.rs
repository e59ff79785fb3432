//! How a reference refuses an input on purpose, and how that is told from a bug.

use crate::language::spec::AssertionSetup;
use crate::language::syntax::{Node, Tree, edited};
use crate::language::{Crash, Language, SourceFile};
use crate::text::regex;

/// Whether `crash` is a failed assertion, or an error that its own line raises by name.
pub fn is_deliberate(file: &SourceFile, crash @ Crash { message, place }: &Crash) -> bool {
    let lines = file.text.split_inclusive('\n');
    let code: String =
        lines.skip(place.as_ref().map_or(usize::MAX, |it| it.line.max(1) - 1)).collect();
    is_assertion(crash)
        || file.language().is_some_and(|it| (it.spec().is_raised_by)(message, &code))
}

pub fn is_assertion(crash: &Crash) -> bool {
    regex!(r"^(Assertion|\w+: [Aa]ssertion )").is_match(&crash.message)
}

/// The text with assertions that stop the program. In an ordinary build, some do nothing or
/// only print.
pub fn with_working_assertions(language: Language, tree: &Tree) -> String {
    let (error, calls) = match language.spec().assertion_setup {
        AssertionSetup::Nothing => return tree.text().into(),
        AssertionSetup::Rewrite(rewrite) => return rewrite(tree.text()),
        AssertionSetup::Throw { error, calls } => (error, calls),
    };
    let rewrite = |statement: Node| {
        let parts: Vec<&str> =
            assertion_parts(statement, calls)?.named_children().map(Node::text).collect();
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
fn assertion_parts<'t>(statement: Node<'t>, calls: &[&str]) -> Option<Node<'t>> {
    if statement.kind() != "expression_statement" {
        return (statement.kind() == "assert_statement").then_some(statement);
    }
    let call = statement.named_children().next()?;
    call.field("arguments")
        .filter(|_| call.field("function").is_some_and(|it| calls.contains(&it.text())))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::Place;

    #[test]
    fn a_crash_in_the_condition_is_no_refusal() {
        for (name, line, message, expected) in [
            ("a.py", "assert a[9] > 0", "AssertionError", true),
            ("a.py", "assert a[9] > 0", "IndexError: list index out of range", false),
            ("a.py", "if a[9]: raise ValueError('odd')", "ValueError: odd", true),
            (
                "a.py",
                "if a[9]: raise ValueError('odd')",
                "IndexError: list index out of range",
                false,
            ),
            ("a.py", "raise NotImplementedError", "NotImplementedError", false),
            ("a.cs", "throw new System.Exception();", "Exception: Exception of type", true),
            ("a.rs", "assert!(a[9] != \"x\", \"odd: {n}\");", "panic: odd: 3", true),
            ("a.rs", "assert!(a[9] != \"x\", \"odd: {n}\");", "panic: index out of bounds", false),
            ("a.py", "print(max(a))", "ValueError: max() arg is an empty sequence", false),
        ] {
            let place = Some(Place { file: None, line: 2 });
            let crash = Crash { message: message.into(), place };
            let file = SourceFile { name: name.into(), text: format!("\n{line}\n") };
            assert_eq!(is_deliberate(&file, &crash), expected, "{line} {message}");
        }
    }

    #[test]
    #[cfg(feature = "system")]
    fn the_assertions_of_each_sample() {
        use crate::locate::tests::samples;

        let changes = Language::ALL.map(|language| {
            let tree = samples::tree(language);
            let changes = samples::difference(&tree, &with_working_assertions(language, &tree));
            format!("# {}: {}\n{changes}", language.id(), language.spec().assertion)
        });
        insta::assert_snapshot!("assertions", changes.concat());
    }
}
