//! How a Rust program that does not compile is mended.

use crate::language::spec::*;
use crate::text::regex;

pub const MENDING: Mending = Mending {
    line_comment: "//",
    block_comment: Mending::C_STYLE_COMMENT,
    quotes: "\"'",
    long_quotes: &[],
    keywords: "as break const continue else enum false fn for if impl in let loop match mod mut \
        pub return self struct true use while",
    bracketed: "",
    mix_ups: &[
        ("println", "println!"),
        ("print", "print!"),
        ("format", "format!"),
        ("vec", "vec!"),
        ("elif", "else if"),
        ("and", "&&"),
        ("or", "||"),
        ("++", " += 1"),
        (":", "::"),
        ("->", "=>"),
        ("=>", "->"),
        ("let", "let mut"),
    ],
    unknown_name: Some(|| {
        regex!(
            r"(?m)^error.*?(?:(?:find|named|no field|undeclared|unresolved)[\w ,]* `([\w:]+)`|`(main)` function)"
        )
    }),
    imports: &[
        ("use std::$;", "cmp fmt io"),
        ("use std::io::$;", "BufReader BufWriter stdin stdout"),
        ("use std::io::Read;", "read_to_string"),
        ("use std::io::BufRead;", "lines read_line"),
        ("use std::io::Write;", "flush write_all write_fmt"),
        ("use std::collections::$;", "BTreeMap BTreeSet BinaryHeap HashMap HashSet VecDeque"),
        ("use std::cmp::$;", "Ordering Reverse max min"),
    ],
    above_imports: "#! //!",
};
