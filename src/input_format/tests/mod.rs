//! Descriptions as teachers write them, right and wrong.

mod branches;
mod files;
mod numbers;
mod random_descriptions;
mod records;

use super::*;

const TABLE: &str = "{n: 1..10} {m: 1..10}\nrepeat n:\n  {-1000..1000 x m}\n";
const COMMANDS: &str = "\
{a: -1000..1000 x 2..100}
repeat 0..10:
  one of:
    swap {index of a} {index of a}
    multiply {index of a} {index of a}
    decrease
end
";
const FORMS: [&str; 18] = [
    TABLE,
    COMMANDS,
    "{2..10 step 2} {0.00..99.99} {regular|special}",
    "{word}\n{[a-z0-9] 1..15}\n{[a-z ,.] 0..40}",
    "{a: word x 1..5 distinct sorted sep \", \"}\n{item of a} {index of a}",
    "{n: 1..30}\n{1..n x n distinct}",
    "{[ab ] 0..3 x 2..3 sorted sep \",\"}",
    "{[ab ] 0..3 x 2..3 descending sep \",\"}",
    "{n: 1..100} {m: 1..100}\nrequire n * m <= 100\nrepeat n:\n  {[.#] m}",
    "repeat 1..6 distinct:\n  {1..3} {1..2}",
    "repeat 0..8:\n  {[den] 1..3}\nend",
    "{\"repeat\"} {1..9}{1..9} #{1..99}  # a comment\n{\"\"}\n{\"{\"}x",
    "{a: 0..9 x 0..4}\n{len(a)} {sum(a)..50} {min(3, len(a))..max(5, 2 * len(a))}",
    "{n: 0..3} {1..9 x n} end",
    "repeat 1..4:\n  {name: word} {w: 1..9}\n  require w % 2 == 1 or w > 7\nrequire sum(w) < 20\n{item of name}",
    "{-9..-1|1..9|none x 1..4} {0..23}:{[0-5]}{[0-9]} {+|-|*|/}",
    "{t: 1..3}\nrepeat t:\n  {n: 1..4}\n  repeat n:\n    {lo: -5.0..5.0} {lo..lo + 1}",
    "{s: [а-я] 1..5} {s} {index of s} {-2^63..2^63 - 1}",
];

fn parse(text: &str) -> Description {
    Description::parse(text).unwrap_or_else(|invalid| panic!("{text}\n{invalid}"))
}

fn random_inputs(description: &Description, seed: u64) -> impl Iterator<Item = String> {
    let mut rng = random::seeded(seed);
    std::iter::from_fn(move || description.random(&mut rng, &[]))
}

#[track_caller]
fn assert_reads(description: &Description, input: &str) {
    let read = description.read(input).unwrap_or_else(|invalid| panic!("{input:?}: {invalid}"));
    assert_eq!(read, input);
}

#[test]
fn distinct_words_with_no_separator_are_read() {
    for text in ["{w: word x 2..36 distinct sep \"\"},", "{w: word x 20 distinct sep \"\"}"] {
        let description = parse(text);
        let short = random_inputs(&description, 0).filter(|input| input.len() < 200);
        short.take(10).for_each(|input| assert_reads(&description, &input));
    }
}

#[test]
fn every_form_reads_what_it_writes_and_shrinks_to() {
    assert_round_trips(&FORMS);
}

#[track_caller]
fn assert_round_trips(forms: &[&str]) {
    for description in forms.iter().copied().map(parse) {
        let inputs: Vec<String> = random_inputs(&description, 1).take(60).collect();
        assert_eq!(inputs.len(), 60);
        for input in [&inputs[..], &description.tiny(), &description.extremes()].concat() {
            assert_reads(&description, &input);
        }
        for case in
            inputs[..4].iter().flat_map(|input| description.shrink_candidates(input)).step_by(7)
        {
            assert_reads(&description, case.input());
        }
        for axis in inputs[..4].iter().flat_map(|input| description.axes(input)) {
            let moved = [axis.low(), axis.at(1), axis.high()].into_iter().filter_map(|it| it.1);
            moved.for_each(|input| assert_reads(&description, &input));
        }
    }
}

/// Each is a description, an input that does not fit it, and a part of the message.
#[track_caller]
fn assert_misfits(cases: &[(&str, &str, &str)]) {
    for (text, input, message) in cases {
        let found = parse(text).read(input).expect_err(input).to_string();
        assert!(found.contains(message), "{text}\n{input}\n{found}");
    }
}

/// Each is a faulty description and the start of the message.
#[track_caller]
fn assert_refused(cases: &[(&str, &str)]) {
    for (text, message) in cases {
        let found = Description::parse(text).err().unwrap_or_else(|| panic!("{text}")).to_string();
        assert!(found.starts_with(message), "{text}\n{found}");
    }
}

/// `input` with each number that the search for boundaries moves at the top of its range.
fn raised(text: &str, input: &str) -> Vec<String> {
    parse(text).axes(input).iter().filter_map(|axis| axis.high().1).collect()
}

/// The end of a descent from each of the first random inputs that fail.
#[track_caller]
fn assert_shrinks(text: &str, fails: impl Fn(&[&str]) -> bool, smallest: &str) {
    let description = parse(text);
    let fails = |input: &str| fails(&input.split_whitespace().collect::<Vec<_>>());
    let starts = random_inputs(&description, 2).take(2000).filter(|input| fails(input));
    let starts: Vec<String> = starts.take(5).collect();
    assert!(!starts.is_empty());
    for start in starts {
        let mut best = start.clone();
        let is_better =
            |case: &TestCase, best: &str| size(case.input()) < size(best) && fails(case.input());
        while let Some(case) =
            description.shrink_candidates(&best).iter().find(|case| is_better(case, &best))
        {
            best = case.input().to_owned();
        }
        assert_eq!(crate::text::on_one_line(&best), smallest, "from {start:?}");
    }
}

fn number(word: &str) -> f64 {
    word.parse().unwrap_or(0.0)
}

#[test]
fn inputs_shrink_to_the_smallest_that_fails() {
    let has_large = |words: &[&str]| words.iter().any(|word| number(word) >= 137.0);
    assert_shrinks(TABLE, has_large, "1 1 / 137");
    let has_pair = |words: &[&str]| {
        words[1..].windows(2).any(|pair| pair[0] == pair[1] && number(pair[0]) > 4.0)
    };
    assert_shrinks("{n: 1..50}\n{-99..99 x n}", has_pair, "2 / 5 5");
    let swaps_last = |words: &[&str]| {
        let length = words.iter().take_while(|word| word.parse::<i32>().is_ok()).count();
        words.windows(2).any(|pair| pair[0] == "swap" && number(pair[1]) as usize == length - 1)
    };
    assert_shrinks(COMMANDS, swaps_last, "0 0 / swap 1 0 / end");
    assert_shrinks("{word x 2..9}", |words| words[0] == words[1] && words[0].len() > 1, "aa aa");
    assert_shrinks("{0.00..99.99}", |words| number(words[0]).fract() > 0.0, "0.1");
    let runs_out =
        |words: &[&str]| (0..).zip(words).any(|(at, word)| number(word) == f64::from(3 - at));
    assert_shrinks("{0..3 x 1..4}", runs_out, "3");
    let is_long_palindrome =
        |words: &[&str]| words[0].len() > 2 && words[0].bytes().eq(words[0].bytes().rev());
    assert_shrinks("{[a-z] 1..30}", is_long_palindrome, "aaa");
}

#[test]
fn the_line_that_ends_a_repeat_is_never_inside_it() {
    let description = parse("repeat 1..5:\n  {0..2}\n0");
    assert!(random_inputs(&description, 0).take(100).all(|input| input.matches('0').count() == 1));
    assert!(description.read("1\n0\n2\n0\n").is_err());
}

#[test]
fn random_inputs_start_a_line_with_a_space_where_one_is_allowed() {
    let rows: HashSet<String> = random_inputs(&parse("{[# ] 4}"), 0).take(300).collect();
    assert_eq!(rows.len(), 8, "{rows:?}");
}

#[test]
fn the_extremes_reach_the_ends_of_all_ranges() {
    let extremes = parse("{n: 1..20000}\n{-7..9 x n}").extremes();
    for value in ["-7", "9"] {
        assert!(extremes.contains(&format!("20000\n{}\n", vec![value; 20000].join(" "))));
    }
}

#[test]
fn spaces_as_people_type_them_change_nothing() {
    let untidy = parse(
        "# A table\n\n{ n : 1 .. 10 }\t{m:\u{a0}1..10}  \nrepeat n :  # rows\n\t{-1000..1000 x m}",
    );
    assert_eq!(untidy.tiny(), parse(TABLE).tiny());
    assert_eq!(untidy.read(" 2\t 2 \n1  2\n3 4\n\n \n").unwrap(), "2 2\n1 2\n3 4\n");
    assert_eq!(parse("{n: 0..3}\n{1.00..9.00 x n}").read("0").unwrap(), "0\n\n");
    assert_reads(&parse("{0.00..9.00 x 3}\n{[a ] 1..9}"), "1 1.5 1.50\n  a  a\n");
}

#[test]
fn an_input_that_does_not_fit_is_told_what_was_expected() {
    for (text, input, message) in [
        (TABLE, "1 11\n", "line 1: expected a whole number from 1 to 10, found `11`"),
        (
            TABLE,
            "2 1\n5\n",
            "line 3: expected a whole number from -1000 to 1000, found the end of the input",
        ),
        (TABLE, "1 1\n5 6\n", "line 2: expected the end of the line, found `6`"),
        (TABLE, "1 1\n5\n6\n", "line 3: expected the end of the input, found `6`"),
        (COMMANDS, "1 2\nswap 0 2\nend", "line 2: expected a whole number from 0 to 1, found `2`"),
        (
            COMMANDS,
            "1 2\nswop\nend",
            "line 2: expected `swap`, `multiply`, `decrease` or `end`, found `swop`",
        ),
        (
            "{a | b | c | d | e | f | g | h | i | j}",
            "z",
            "line 1: expected `a`, `b`, `c`, `d`, `e`, `f`, `g`, `h` or another choice, found `z`",
        ),
        (
            "{0.0..1.0}",
            "0.25",
            "line 1: expected a number from 0 to 1 with up to 1 decimal, found `0.25`",
        ),
        (
            "{0..59}",
            "05",
            "line 1: expected a whole number from 0 to 59 (write this one as `5`), found `05`",
        ),
        ("{word 2..3}", "abcd", "line 1: expected 2 to 3 characters of `[a-zA-Z]`, found `abcd`"),
        (
            "{1..9 x 3 distinct}",
            "1 2 1",
            "line 1: expected these to be different, but this one is a repeat",
        ),
        (
            "{1..9 x 2 sorted}",
            "2 1",
            "line 1: expected these in ascending order, but this one is smaller than the one before it",
        ),
        (
            "{1..9 x 2 descending}",
            "1 2",
            "line 1: expected these in descending order, but this one is larger than the one before it",
        ),
        (
            "{a: 1..9} {b: 1..9}\nrequire a < b",
            "2 1",
            "line 1: expected values for which `a < b` holds",
        ),
    ] {
        assert_eq!(parse(text).read(input).unwrap_err().to_string(), message);
    }
}

#[test]
fn a_faulty_description_is_refused_with_its_line() {
    let deep_blocks: String =
        (0..10).map(|depth| format!("{}repeat 1:\n", " ".repeat(depth))).collect();
    let deep_brackets = format!("{{{}1{}}}", "(".repeat(400), ")".repeat(400));
    assert_refused(&[
        ("# nothing", "line 1: expected a line of input"),
        ("a\n{1..}", "line 2: expected a number or a name, found `}`"),
        ("{1..5", "line 1: expected `x` and a count, or `}`, found the end of the line"),
        ("{1...5}", "line 1: expected a number or a name, found `.`"),
        ("{n: 1-10}", "line 1: this subtracts; a range is written `1..10`"),
        ("{-5-5 x 3}", "line 1: this subtracts; a range is written `-5..5`"),
        ("{1..9 x 02}", "line 1: a number has no leading zero"),
        ("{n: 1..3}\nrepeat {n}:\n  a", "line 2: expected a number or a name without braces"),
        ("{1..5 x n}", "line 1: no earlier value is named `n`"),
        ("one of:\n  {a: 1..2}\n  b\n{a}", "line 4: no earlier value is named `a`"),
        (
            "{name} {0..9}",
            "line 1: no earlier value is named `name`; name one as in `{name: 1..10}`, or write `{word}` for a word",
        ),
        ("repeat 3\n  a", "line 1: expected `:`, found the end of the line"),
        ("repeat 3:\na", "line 1: expected indented lines"),
        ("a\n  b", "line 2: this line's indentation"),
        ("{a: 1..2 x 2} {1..a}", "line 1: `a` is a list"),
        ("{n: 0.5..2}\nrepeat n:\n  a", "line 2: expected a whole number as a count"),
        ("{n: 1..2}\nrequire n", "line 2: expected a comparison"),
        ("{1..__import__(\"os\")}", "line 1: expected `min`, `max`, `len` or `sum`"),
        ("{10..1}", "line 1: this range is empty"),
        (
            "{1..3 x 4 distinct}",
            "line 1: no input that fits was found: there are too few different",
        ),
        ("{n: 1..9}\nrequire n > 9", "line 2: no input that fits was found: this condition"),
        ("{n: 1..9} {n / 0}", "line 1: no input that fits was found: this divides by 0"),
        ("{1..10^30}", "line 1: a number may have 20 digits"),
        ("{1..9 x 10^9}", "line 1: an input may have 5000000 values"),
        ("repeat 1..9999:\n  {1..9 x 1..9999}", "line 2: an input may have 5000000 values"),
        ("{1..9 x 10^6}", "line 1: no input that fits was found: a generated input may have"),
        (
            "{n: 10^6..10^7}\nrequire n > 1\n{[a-z] n*n}",
            "line 3: no input that fits was found: a generated input may have",
        ),
        (&deep_blocks, "line 9: blocks may nest 8 deep"),
        (&deep_brackets, "line 1: brackets may nest 8 deep"),
        (&"a\n".repeat(201), "line 201: a description may have 200 lines"),
    ]);
}
