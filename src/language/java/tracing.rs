//! Java's part in a step table.

use crate::language::spec::*;
use crate::language::syntax::{Node, Tree};
use crate::text::regex;

pub const TRACING: Tracing = Tracing {
    tracer: |tree, _| at_the_end(tree, include_str!("TwTracer.java")),
    own_types: |_| Changes::new(),
    mark: "TwTracer.mark(#, @)",
    show: |_| "TwTracer.show(#, $)".into(),
    result: ["TwTracer.result(#, ", ")"],
    classics: &[
        ("IndexOutOfBoundsException", Classic::IndexOutOfRange),
        (r#"NumberFormatException: .*: "[-\d.]+ +[-\d.]"#, Classic::SeveralNumbersInOne),
        (r#"NumberFormatException: (.*: ""|empty String)$"#, Classic::EmptyTextAsNumber),
        (r#"NumberFormatException: .*: "-?\d{10,}""#, Classic::NumberTooLarge),
        ("NumberFormatException: For input|InputMismatchException", Classic::NoNumber),
        // An empty queue raises it too, but with no message.
        ("NoSuchElementException: No line found", Classic::ReadsPastTheEnd),
        ("ArithmeticException: .*by zero", Classic::DivisionByZero),
        ("NullPointerException", Classic::NoObject),
        ("StackOverflowError", Classic::EndlessRecursion),
        ("ConcurrentModificationException", Classic::ChangedWhileLooping),
    ],
    one_reader: Some(one_scanner),
};

/// Empty unless the program may make a second `Scanner`.
fn one_scanner(tree: &Tree) -> Changes {
    let is_scanner =
        |it: &Node| regex!(r"^new\s+[\w.]*Scanner\s*\(\s*System\.in\s*\)$").is_match(it.text());
    let scanners: Vec<Node> =
        tree.root().of_kind(&["object_creation_expression"]).filter(is_scanner).collect();
    let is_repeated = |it: Node| match it.kind() {
        "method_declaration" => it.field("name").is_some_and(|name| name.text() != "main"),
        kind => ["for_statement", "while_statement", "do_statement"].contains(&kind),
    };
    if scanners.len() < 2 && !scanners.iter().flat_map(|it| it.ancestors()).any(is_repeated) {
        return Changes::new();
    }
    let shared = "interface TwShared { java.util.Scanner IN = new java.util.Scanner(System.in); }";
    let uses = scanners.iter().map(|it| (it.range(), "TwShared.IN".into()));
    uses.chain(at_the_end(tree, shared)).collect()
}
