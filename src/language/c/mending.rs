//! How a C program that does not compile is mended.

use crate::language::spec::*;
use crate::text::regex;

pub const MENDING: Mending = Mending {
    line_comment: "//",
    block_comment: Mending::C_STYLE_COMMENT,
    quotes: "\"'",
    long_quotes: &[],
    keywords: "break case char const continue default define do double else enum float for if \
        include int long return short sizeof static struct switch typedef unsigned void while",
    bracketed: "if while for switch",
    mix_ups: &[
        ("include", "#include"),
        ("define", "#define"),
        ("elif", "else if"),
        ("and", "&&"),
        ("or", "||"),
        (".", "->"),
        ("->", "."),
    ],
    // As GCC and Clang say it, and as we reword the linker.
    unknown_name: Some(|| {
        regex!(
            r"(?x)
            ['‘`](\w+)[^'’`\n]*['’`]\ (?:undeclared|was\ not\ declared|does\ not\ name|has\ not\ been
                |is\ not\ a\ member|in\ namespace|is\ not\ a\ namespace|is\ used,\ but)
            | (?:type\ name|named|undeclared\ identifier|undeclared\ function|directive
                |no\ function|fatal\ error:)\ ['‘`\x23]?(\w+)
            | ['‘]std::(\w+)\ \w+['’]\ has\ (?:initializer\ but\ )?incomplete"
        )
    }),
    imports: &[
        ("#include <stdio.h>", "EOF FILE NULL size_t stderr stdin stdout"),
        ("#include <stdlib.h>", "EXIT_FAILURE EXIT_SUCCESS RAND_MAX"),
        ("#include <limits.h>", LIMITS),
        ("#include <float.h>", FLOAT_LIMITS),
        ("#include <math.h>", "INFINITY M_E M_PI NAN"),
        ("#include <stdbool.h>", "bool false true"),
        ("#include <stdint.h>", SIZED_INTEGERS),
        ("#include <string.h>", "strcat strcmp strcpy strlen"),
        ("#include <ctype.h>", LETTER_FUNCTIONS),
        ("#include <assert.h>", "assert"),
    ],
    above_imports: "#include",
};

pub const LIMITS: &str = "INT_MAX INT_MIN LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN UINT_MAX";
pub const FLOAT_LIMITS: &str = "DBL_EPSILON DBL_MAX DBL_MIN FLT_EPSILON FLT_MAX FLT_MIN";
pub const SIZED_INTEGERS: &str = "int32_t int64_t uint8_t uint32_t uint64_t";
pub const LETTER_FUNCTIONS: &str =
    "isalnum isalpha isdigit islower isspace isupper tolower toupper";
