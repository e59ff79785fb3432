//! Input as people really save it.

use crate::common::{Finished, GAMES, example, feed, finish, turnwise};

#[track_caller]
fn assert_same_as_clean(game: &str, input: impl AsRef<[u8]>) {
    let expected = Finished {
        code: Some(0),
        stdout: example(&format!("{game}-1.out")),
        stderr: String::new(),
    };
    assert_eq!(
        feed(&["run", game], &input),
        expected,
        "{:?}",
        String::from_utf8_lossy(input.as_ref())
    );
}

fn for_every_game<T: AsRef<[u8]>>(vary: impl Fn(&str) -> T) {
    GAMES
        .into_iter()
        .for_each(|game| assert_same_as_clean(game, vary(&example(&format!("{game}-1.in")))));
}

#[track_caller]
fn assert_refused(game: &str, input: impl AsRef<[u8]>, message: &str) -> Finished {
    let run = feed(&["run", game], input);
    assert!(run.code == Some(2) && run.stderr.contains(message), "{:?} {}", run.code, run.stderr);
    run
}

#[test]
fn line_ends_and_encodings() {
    for_every_game(|clean| clean.replace('\n', "\r\n"));
    for_every_game(|clean| clean.replace('\n', "\r"));
    for_every_game(|clean| clean.trim_end().to_owned());
    for_every_game(|clean| format!("\u{feff}{clean}"));
    for bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        for_every_game(|clean| {
            format!("\u{feff}{clean}").encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
        });
    }
}

#[test]
fn blank_lines_and_every_kind_of_space() {
    for_every_game(|clean| format!("\n \n{}", clean.replace('\n', "  \n\n\t ")));
    for space in ["   ", "\t", "\u{a0}", "\u{3000}"] {
        for_every_game(|clean| clean.replace(' ', space));
    }
}

#[test]
fn commas_and_other_spellings_of_numbers() {
    for comma in [",", ", ", ";", "，"] {
        for_every_game(|clean| clean.replace(' ', comma));
    }
    assert_same_as_clean("typing", "2 5\nICPC 2\nTsurai 5\ni,g;p, c,p,c,t,s,u,r,a,i");
    assert_same_as_clean("rps", "00\n+4\n２ ５ 0 02");
    for minus in ["−", "–"] {
        assert_same_as_clean(
            "memory",
            example("memory-1.in").replace('-', minus).replace("\n1 0", "\n+1 ００"),
        );
    }
}

#[test]
fn a_comma_stays_in_an_element_that_has_its_twin() {
    assert_eq!(feed(&["run", "memory"], "1,2 1,2\nend").stdout, "Sorry you lose :(\n1,2 1,2\n");
    let separated = feed(&["run", "memory"], "a, b, a, b\nend");
    assert!(
        separated.stdout.ends_with("\na b a b\n") && separated.stderr.contains("commas"),
        "{separated:?}"
    );
}

#[test]
fn typing_and_rps_in_any_layout() {
    for game in ["typing", "rps"] {
        let clean = example(&format!("{game}-1.in"));
        assert_same_as_clean(game, clean.replace('\n', " "));
        assert_same_as_clean(game, clean.replace(' ', "\n"));
    }
}

#[test]
fn keys_in_capitals_or_run_together() {
    assert_same_as_clean("typing", "2 5\nICPC 2\nTsurai 5\nIGPcpc\nTSURAI\n");
}

#[test]
fn end_in_any_case() {
    for end in ["END", "End"] {
        assert_same_as_clean("memory", example("memory-1.in").replace("end", end));
    }
}

#[test]
fn arrays_of_strings() {
    let json = example("memory-1.json");
    assert_same_as_clean("memory", json.replace('"', "'"));
    assert_same_as_clean("memory", json.replace("\"end\"", "\"end\","));
    assert_same_as_clean("memory", json.replace('\n', ""));
    let escaped = feed(&["run", "memory"], r#"["\u044f\" \ud83d\ude00 я\" 😀", "end"]"#);
    assert_eq!(escaped.stdout, "Sorry you lose :(\nя\" 😀 я\" 😀\n");
    assert_eq!(feed(&["run", "memory"], "[ [\nend").stdout, "Sorry you lose :(\n[ [\n");
    assert_refused("memory", "['a a' '0 1']", "expected `,` or `]`, found `'`");
    assert_refused("memory", "['a a',\n'0 1]\n", "line 2: expected the string's closing quote");
}

#[test]
fn an_index_too_large_for_any_integer_is_a_cheat() {
    for index in ["9".repeat(50), format!("-{}", "9".repeat(50)), "18446744073709551616".into()] {
        assert_same_as_clean("memory", example("memory-1.in").replace("-1", &index));
    }
}

#[test]
fn flaws_that_can_be_played_get_a_warning() {
    let cases = [
        ("memory", "a a\n", "Sorry you lose :(\na a\n", "without the line `end`"),
        ("memory", "a b a\n0 0\nend\n", "a -1a -1a b a\n", "`b` has no pair"),
        ("rps", "0\n1\n0 2\n5\n", "0 : Drew at round 1\n", "3 signs for 1 round"),
    ];
    for (game, input, output, cause) in cases {
        let run = feed(&["run", game], input);
        assert!(run.code == Some(0) && run.stdout.ends_with(output), "{run:?}");
        assert!(run.stderr.starts_with("warning") && run.stderr.contains(cause), "{run:?}");
    }
}

#[test]
fn anything_else_says_the_line_what_was_expected_and_what_was_found() {
    let cases: [(&str, &[u8]); 15] = [
        ("rps", b"Example 1\n0\n1\n0\n"),
        ("typing", b"Sample Input\n1 1\na 0\na\n"),
        ("memory", b"Input\na a\n0 1\nend\n"),
        ("memory", b"a a\r\n\r\n0\r\nend\r\n"),
        ("memory", b"a a\r0 1 2\rend\r"),
        ("rps", b"0\n3\n0 3 0\n"),
        ("rps", b"0\n3\n0 0\n"),
        ("typing", b"1 1\nab 0\na\n"),
        ("typing", b"2 1\nab 0\na\nb\n"),
        ("rps", b"0\n0\n"),
        ("typing", b"0 1\n"),
        ("typing", b"1 0\na 0\n"),
        ("memory", b" \n"),
        ("memory", b"a a\n0 \xff\n"),
        ("rps", b"0\0\n\x001\0"),
    ];
    let message = |(game, input)| assert_refused(game, input, "expected").stderr;
    insta::assert_snapshot!(cases.map(message).join("\n"));
}

#[test]
fn a_memory_game_on_one_line_is_told_that_its_line_breaks_are_missing() {
    let pasted = example("memory-1.in").replace('\n', " ");
    for input in [&pasted, "a a 0 1 END\n\n", "a,a,0,1,end", r"a a\n0 1\nend\n", "a a / 0 1 / end"]
    {
        let run = assert_refused("memory", input, "line 1: the line breaks are missing");
        assert!(run.stdout.is_empty() && !run.stderr.contains("warning"), "{run:?}");
    }
    // Here `end` is a card.
    for input in ["end a a end\n", "a a end\n0 1\nend\n"] {
        assert_eq!(feed(&["run", "memory"], input).code, Some(0), "{input}");
    }
}

#[test]
fn line_numbers_hold_far_into_a_file() {
    let input = format!("a b a b\r\n{}0 x\r\n", "0 1\r\n".repeat(50_000));
    assert_refused("memory", input, "line 50002: expected the move's second index, found `x`");
}

#[test]
fn replies_stay_printed_but_rps_prints_nothing_unless_all_is_valid() {
    assert_eq!(assert_refused("memory", "a b a b\n0 1\nx\n", "found `x`").stdout, "Try again!\n");
    assert_eq!(assert_refused("rps", "0\n3\n2 2 7\n", "found `7`").stdout, "");
    assert_eq!(assert_refused("rps", "0\n1\n2\nthanks\n", "found `thanks`").stdout, "");
}

#[test]
fn limits_are_named() {
    let longest = "a".repeat(1024);
    assert_eq!(feed(&["run", "memory"], format!("{longest} {longest}\n0 1\n")).code, Some(0));
    assert_refused("memory", format!("{longest}a {longest}a\nend\n"), "limit of 1024 bytes");
    assert_refused("rps", "0 10000001 0", "limit of 10 million rounds");
    assert_refused("typing", "99999999999999999999 1 a 0", "limit of 10 million words");
    assert_refused("typing", "10000000 1 a 0", "expected word 2 of 10000000");
    assert_refused("memory", "a ".repeat(10_000_001), "limit of 10 million cards");
}

#[test]
fn an_endless_set_up_is_refused() {
    assert_refused("typing", vec![b' '; 257 << 20], "limit of 256 MiB");
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for path in ["no such file", "."] {
        let run = finish(turnwise().args(["run", "rps", path]));
        assert!(
            run.code == Some(2) && run.stderr.contains(&format!("cannot read {path}")),
            "{run:?}"
        );
    }
}
