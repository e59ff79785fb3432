//! Lines that depend on an earlier value.

use super::*;

const SHAPE: &str = r#"{shape: square|rectangle|dot}
if shape == "square":
  {1..50}
elif shape == "rectangle":
  {a: 1..50} {a..60}
else:
  none
{1..3}
"#;

#[test]
fn branches_are_written_read_and_shrunk() {
    assert_round_trips(&[
        SHAPE,
        "{n: 0..4}\nif n > 0:\n  {1..n x n}\nelse if n == 0:\n  {\"\"}\nend",
        "repeat 0..4:\n  {k: 1..3}\n  if k > 1:\n    if k == 2:\n      {word}\n  else:\n    {0..9}",
    ]);
    assert_shrinks(SHAPE, |words| words.iter().any(|it| number(it) > 20.0), "square / 21 / 1");
    assert_eq!(raised(SHAPE, "square\n4\n1"), ["square\n50\n1\n", "square\n4\n3\n"]);
}

#[test]
fn only_the_branch_whose_condition_holds_is_used() {
    let description = parse("{n: 1..3}\nif n == 1:\n  one\nelif n < 3:\n  two");
    assert_eq!(description.tiny(), ["3\n", "1\none\n", "2\ntwo\n"]);
    assert_misfits(&[
        (SHAPE, "square\n1 2\n1", "line 2: expected the end of the line, found `2`"),
        (SHAPE, "dot\n1\n1", "line 2: expected `none`, found `1`"),
    ]);
}

#[test]
fn faulty_branches_are_refused() {
    assert_refused(&[
        ("{s: a|b}\nif s == a:\n  x", "line 2: text needs quotes here: write `\"a\"`"),
        ("{s: a|b}\nif s == \"c\":\n  x", "line 2: `s` is never `c`; it is one of `a|b`"),
        ("{n: 1..2}\nif n > 1\n  x", "line 2: expected `:`"),
        ("{n: 1..2}\nif n:\n  x", "line 2: expected a comparison"),
        ("a\nelse:\n  x", "line 2: expected an `if …:` above this"),
        ("{n: 1..2}\nif n > 1:\n  x\nelse:\ny", "line 4: expected indented lines"),
        ("{n: 1..2}\nif n > 1:\n  {m: 1..2}\n{m}", "line 4: no earlier value is named `m`"),
    ]);
}
