//! How a C# program that does not compile is mended.

use crate::language::spec::*;
use crate::text::regex;

pub const MENDING: Mending = Mending {
    line_comment: "//",
    block_comment: Mending::C_STYLE_COMMENT,
    quotes: "\"'",
    long_quotes: &["\"\"\""],
    keywords: "bool break case catch char class const continue decimal default do double else \
        false float for foreach if in int internal long namespace new null out private public \
        return static string switch this throw true try using var void while",
    bracketed: "if while for foreach switch",
    mix_ups: &[
        ("elif", "else if"),
        ("and", "&&"),
        ("or", "||"),
        ("boolean", "bool"),
        ("Length()", "Length"),
        ("ReadLine", "ReadLine()"),
    ],
    unknown_name: Some(|| regex!(r"(?:name|definition for|a static) '(\w+)")),
    // The build has the usings of a new project already.
    imports: &[
        ("using System.Text;", "Encoding StringBuilder"),
        ("using System.Text.RegularExpressions;", "Match MatchCollection Regex"),
        ("using System.Globalization;", "CultureInfo NumberStyles"),
        ("using System.Numerics;", "BigInteger"),
    ],
    above_imports: "#! #:",
};
