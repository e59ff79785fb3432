//! How a Java program that does not compile is mended.

use crate::language::spec::*;
use crate::text::regex;

pub const MENDING: Mending = Mending {
    line_comment: "//",
    block_comment: Mending::C_STYLE_COMMENT,
    quotes: "\"'",
    long_quotes: &["\"\"\""],
    keywords: "boolean break case catch char class continue default do double else extends false \
        final float for if import int long new null package private public return static switch \
        this throw throws true try var void while",
    bracketed: "if while for switch",
    mix_ups: &[
        ("elif", "else if"),
        ("and", "&&"),
        ("or", "||"),
        ("bool", "boolean"),
        ("length()", "length"),
        ("length", "length()"),
        ("size", "size()"),
    ],
    unknown_name: Some(|| {
        regex!(r"symbol: +\w+ (\w+)|package ([\w.]+) does not|no class has a method .* (main)\(")
    }),
    imports: &[
        (
            "import java.util.$;",
            "ArrayDeque ArrayList Arrays Collections Comparator Deque HashMap \
            HashSet Iterator LinkedHashMap LinkedHashSet LinkedList List Locale Map Optional \
            PriorityQueue Queue Random Scanner Set Stack StringJoiner StringTokenizer TreeMap \
            TreeSet",
        ),
        (
            "import java.io.$;",
            "BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter IOException \
            InputStreamReader OutputStreamWriter PrintWriter",
        ),
        ("import java.util.stream.$;", "Collectors IntStream Stream"),
        ("import java.util.regex.$;", "Matcher Pattern"),
        ("import java.math.$;", "BigDecimal BigInteger RoundingMode"),
        ("import java.text.$;", "DecimalFormat"),
    ],
    above_imports: "package import",
};
