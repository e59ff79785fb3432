//! `--strict` refuses what is otherwise tolerated.

use crate::common::feed;

#[test]
fn only_the_exercises_own_limits_and_layout_pass() {
    let many_words = format!("101 1\n{}z\n", "a 0\n".repeat(101));
    let cases = [
        ("rps", "0\r\n1\r\n0\r\n", "a carriage return"),
        ("rps", "\u{feff}0\n1\n0\n", "a byte order mark"),
        ("rps", "0 1\n0\n", "expected a line feed"),
        ("rps", "0\n2\n0  0\n", "found a space"),
        ("rps", "0\n2\n0\n0\n", "expected one space"),
        ("rps", "0\n1\n0", "found the end of the input"),
        ("rps", "0\n1\n0\n\n", "expected the end of the input"),
        ("rps", "0\n1\n0 0\n", "2 signs for 1 round"),
        ("rps", "0\n01\n0\n", "plain digits"),
        ("rps", "0\n11\n0 0 0 0 0 0 0 0 0 0 0\n", "from 1 to 10"),
        ("typing", "1 11\na 0\na\n", "from 1 to 10"),
        ("typing", "1 1\na 21\na\n", "from 0 to 20"),
        ("typing", &many_words, "from 1 to 100"),
        ("typing", "1 1\nabcdefghijklmnop 0\nz\n", "1 to 15 letters"),
        ("typing", "1 1\né 0\nz\n", "from a to z"),
        ("typing", "1 1\na 0\nA\n", "from a to z"),
        ("typing", "1 1\nab 0\nab\n", "expected a line feed"),
        ("memory", "a a\n0,0\nend\n", "expected a line feed"),
        ("memory", "a a \nend\n", "found the end of the line"),
        ("memory", "a a\nEND\n", "found `END`"),
        ("memory", "a a\n", "without the line `end`"),
        ("memory", "a a b\nend\n", "`b` has no pair"),
        ("memory", "['a a', 'end']\n", "not an array"),
    ];
    for (game, input, message) in cases {
        assert_eq!(feed(&["run", game], input).code, Some(0), "{input:?}");
        let strict = feed(&["run", game, "--strict"], input);
        assert!(
            strict.code == Some(2) && strict.stderr.contains(message),
            "{input:?}: {}",
            strict.stderr
        );
    }
}
