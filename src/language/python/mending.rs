//! How a Python program that does not compile is mended.

use crate::language::spec::*;

pub const MENDING: Mending = Mending {
    line_comment: "#",
    block_comment: None,
    quotes: "\"'",
    long_quotes: &["\"\"\"", "'''"],
    keywords: "and as assert break class continue def del elif else except finally for from global \
        if import in is lambda not or pass raise return try while with",
    bracketed: "print",
    mix_ups: &[
        ("else if", "elif"),
        ("elseif", "elif"),
        ("&&", "and"),
        ("||", "or"),
        ("!", "not "),
        ("++", " += 1"),
        ("--", " -= 1"),
        ("===", "=="),
        ("//", "#"),
        ("elif", "else"),
    ],
    unknown_name: None,
    imports: &[],
    above_imports: "",
};
