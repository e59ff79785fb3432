//! How a JavaScript program that does not compile is mended.

use crate::language::spec::*;

pub const MENDING: Mending = Mending {
    line_comment: "//",
    block_comment: Mending::C_STYLE_COMMENT,
    quotes: "\"'`",
    long_quotes: &["`"],
    keywords: "async await break case catch class const continue default do else for from function \
        if import in let new of return switch throw try typeof var while",
    bracketed: "if while for switch",
    mix_ups: &[("elif", "else if"), ("and", "&&"), ("or", "||"), ("->", "=>"), ("int", "let")],
    unknown_name: None,
    imports: &[],
    above_imports: "",
};
