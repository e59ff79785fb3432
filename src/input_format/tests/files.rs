//! Arguments and files.

use super::*;

const SCORES: &str = "\
arguments: {name: [a-c] 1..3}.txt {-v|-q x 0..1}
file {name}.txt:
  repeat 0..5:
    {word} {0..99}
{1..9}
";
const TWO: &str = "file b:\n  {1..9}\n  {\"\"}\nfile a:\n{word}";

#[test]
fn files_are_written_read_and_shrunk() {
    assert_round_trips(&[
        SCORES,
        TWO,
        "arguments: {word x 0..2}",
        "one of:\n  arguments:\n  arguments: {1..9}\nfile in:\n  repeat 0..3:\n    {[# ] 3}",
        "repeat 0..3:\n  file {[aA./] 1..3}:\n    {n: 0..2}\n    if n > 0:\n      {1..9 x n}",
        "file in:\n  repeat 0..4:\n    {[den] 3}\n  end\n{[|a] 1..2}",
    ]);
    let has_high_score = |words: &[&str]| words.iter().any(|word| number(word) > 40.0);
    assert_shrinks(SCORES, has_high_score, "arguments: a.txt / file a.txt: / | a 41 / 1");
    assert_eq!(raised(TWO, "file b:\n| 1\n|\nfile a:\nx"), ["file b:\n| 9\n|\nfile a:\nx\n"]);
}

#[test]
fn a_file_has_a_margin_and_may_be_empty() {
    assert_eq!(parse(SCORES).tiny()[0], "arguments: a.txt\nfile a.txt:\n1\n");
    assert_eq!(parse(TWO).tiny()[0], "file b:\n| 1\n|\nfile a:\na\n");
    assert_eq!(parse("arguments: {word x 0..2}").tiny()[0], "arguments:\n");
    assert!(parse(TWO).has_files());
    assert!(!parse("arguments: a\nfile a:\nb").has_files());
}

#[test]
fn files_may_be_given_in_any_order() {
    let read = parse(TWO).read("file a:\nfile b:\n| 1\n|\nx\n").unwrap();
    assert_eq!(read, "file b:\n| 1\n|\nfile a:\nx\n");
    assert_misfits(&[
        (TWO, "file a:\nfile b:\n| 10\n|\nx\n", "expected a whole number from 1 to 9, found `10`"),
        (TWO, "file b:\n| 1\nfile a:\nx\n", "expected another line of the file, found `file`"),
        (TWO, "file b:\n| 1\n|\n| 2\nfile a:\nx\n", "found another line of the file"),
        (SCORES, "arguments: a.txt\nfile b.txt:\n1\n", "line 2: expected a value of `name`"),
    ]);
}

#[test]
fn a_generated_name_stays_in_the_folder_and_is_used_once() {
    for input in random_inputs(&parse("repeat 2:\n  file {[aA./] 1..3}:\n    x"), 0).take(200) {
        let names = input.lines().filter_map(|line| line.strip_prefix("file ")).collect_vec();
        assert!(names.iter().all(|name| !name.starts_with('/') && !name.contains("..")), "{input}");
        assert!(!names[0].eq_ignore_ascii_case(names[1]), "{input}");
    }
}

#[test]
fn a_file_that_could_be_misread_is_refused() {
    assert_refused(&[
        ("{1..9}\nfile a:\n  x", "line 2: this file could come after a line of standard input"),
        ("repeat 2:\n  file {word}:\n    x\n  y", "line 2: this file could come after"),
        ("one of:\n  arguments:\n  y\nfile a:\n  x", "line 4: this file could come after"),
        ("file a:\n  repeat 1:\n    file b:\n      x", "line 3: a file cannot be inside another"),
        ("file a:\n  x\narguments: a", "line 3: the `arguments:` line has to be the first"),
        ("file /tmp/a:\n  x", "line 1: a file has to be in the program's folder"),
        ("file C:\\a:\n  x", "line 1: a file has to be in the program's folder"),
        ("file ../{word}:\n  x", "line 1: a file has to be in the program's folder"),
        ("file a.txt\n  x", "line 1: expected `file`, the file's name and `:`"),
        ("file aux.txt:\n  x", "line 1: expected a file's name that any system allows"),
        ("file a?:\n  x", "line 1: expected a file's name"),
        ("file :\n  x", "line 1: expected a file's name"),
        (
            "file a:\n  x\nfile A:\n  x",
            "line 3: no input that fits was found: the files `a` and `A`",
        ),
        ("file a:\n  x\n| y", "line 3: no input that fits was found: the first line of standard"),
    ]);
}
