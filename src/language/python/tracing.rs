//! Python's part in a step table.

use crate::language::spec::*;
use crate::language::syntax::Tree;

pub const TRACING: Tracing = Tracing {
    tracer,
    own_types: |_| Changes::new(),
    mark: "tw_mark(#, @)",
    show: |_| "tw_show(#, lambda: $)".into(),
    result: ["tw_result(#, (", "))"],
    classics: &[
        ("^IndexError: .*index out of range", Classic::IndexOutOfRange),
        ("^(Name|UnboundLocal)Error", Classic::UnknownName),
        ("^KeyError", Classic::MissingKey),
        (
            r"^ValueError: (invalid literal|could not).*: '[-\d.]+ +[-\d.]",
            Classic::SeveralNumbersInOne,
        ),
        ("^ValueError: (invalid literal|could not convert).*: ''$", Classic::EmptyTextAsNumber),
        ("^ValueError: (invalid literal|could not convert)", Classic::NoNumber),
        (
            "^TypeError: .*('str' and '(int|float)'|'(int|float)' and 'str'|str \\(not \"(int|float))",
            Classic::TextWithNumber,
        ),
        ("^EOFError", Classic::ReadsPastTheEnd),
        ("^ZeroDivisionError", Classic::DivisionByZero),
        ("^(Type|Attribute)Error: .*'NoneType'", Classic::NoObject),
        ("^RecursionError", Classic::EndlessRecursion),
        ("^RuntimeError: .* during iteration", Classic::ChangedWhileLooping),
    ],
    one_reader: None,
};

/// Only a docstring may come before an import from `__future__`, and nothing else.
fn tracer(tree: &Tree, file: usize) -> Changes {
    let futures = tree.root().children().filter(|it| it.kind() == "future_import_statement");
    let code = format!("exec({}, {{}})", serde_json::Value::from(include_str!("tracer.py")));
    match futures.last() {
        _ if file > 0 => Changes::new(),
        Some(import) => vec![(import.end()..import.end(), format!("; {code}"))],
        None => vec![(0..0, format!("{code}\n"))],
    }
}
