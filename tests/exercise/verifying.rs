//! `turnwise new` and `turnwise verify`.

use std::fs;
use std::path::Path;

use walkdir::WalkDir;

use crate::common::has;
use crate::desk::*;

#[track_caller]
fn assert_finds(files: &[(&str, &str)], code: i32, words: &str) {
    let Some(desk) = Desk::with(files) else { return };
    let finished = desk.run(&["verify", "task"]);
    assert_eq!(finished.code, Some(code), "{finished:?}");
    assert_says(&finished.stdout, words);
}

#[test]
fn new_writes_the_whole_example_of_each_shape_which_only_a_handout_can_hold() {
    let Some(desk) = Desk::empty() else { return };
    let files = |folder: &Path| -> Vec<_> {
        let paths =
            WalkDir::new(folder).sort_by_file_name().into_iter().map(|it| it.unwrap().into_path());
        paths
            .map(|path| (path.strip_prefix(folder).unwrap().to_owned(), fs::read(&path).ok()))
            .collect()
    };
    for (shape, name) in [
        ("calls", "bus-card"),
        ("prompts", "stairs"),
        ("files", "pass-list"),
        ("driver", "digit-sum"),
    ] {
        assert_eq!(desk.run(&["new", name, "--shape", shape]).code, Some(0));
        assert_eq!(files(&desk.path(name)), files(sample(name).as_ref()));
        if shape != "driver" || has("cc") {
            let export =
                desk.run(&["export", "--exercise", name, "--format", "icpc", "--out", "out"]);
            assert_refused(&export, "use --format turnwise");
        }
    }
}

#[test]
fn a_new_exercise_works_as_it_is_and_nothing_is_overwritten() {
    let Some(desk) = Desk::empty() else { return };
    assert_eq!(desk.run(&["new", "task"]).code, Some(0));
    let verified = desk.run(&["verify", "task"]);
    assert_eq!(verified.code, Some(0), "{verified:?}");
    assert_eq!(desk.report(STARTS_AT_ZERO)["failures"][0]["mistakes"][0], "starts-at-zero");

    desk.write("task/input.txt", "mine");
    assert_refused(&desk.run(&["new", "task"]), "it is not empty");
    assert_eq!(desk.read("task/input.txt"), "mine");
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn the_sample_exercises_are_sound() {
    let Some(desk) = Desk::empty() else { return };
    // The docs show the third.
    for (name, mistakes) in [("second-largest", 3), ("two-coins", 2)] {
        let finished = desk.run(&["verify", &sample(name)]);
        let unwrapped = finished.stdout.replace("\n ", "");
        let told_apart = unwrapped.matches("and told apart").count();
        assert_eq!((finished.code, told_apart), (Some(0), mistakes), "{finished:?}");
    }
}

#[test]
#[ignore = "slow, so .ci/full runs it"]
fn faults_in_the_description_and_the_reference_are_exit_1() {
    assert_finds(&[("input.txt", "{1..9}\n")], 1, "examples/1.in does not fit input.txt");
    assert_finds(&[("reference.py", "print(8)")], 1, "reference.py fails the example");
    let flaky = "import os\nprint(7 if input() == '3' else os.urandom(8).hex())";
    assert_finds(&[DESCRIPTION, ("reference.py", flaky)], 1, "gives two answers");
}

#[test]
fn the_share_of_refused_inputs_is_shown_with_the_reason() {
    let reference = RIGHT.replacen("input()", "assert input() != '2', 'never two'", 1);
    let words = "× AssertionError: never two (line 1), as for the input `2 / 0 0`";
    assert_finds(&[DESCRIPTION, ("reference.py", &reference)], 0, words);
    assert_finds(
        &[DESCRIPTION, ("reference.py", NEEDS_TWO)],
        1,
        "fails on the input `1 / 0`: TypeError",
    );
}

#[test]
fn a_mistake_that_is_not_caught_or_has_a_twin_is_a_fault() {
    let finds = |mistakes: &[(&str, &str)], words| {
        assert_finds(&[&[DESCRIPTION, REFERENCE], mistakes].concat(), 1, words)
    };
    finds(&[("mistakes/none.py", RIGHT)], "mistakes/none.py is not caught");
    let twins = [("mistakes/a.py", STARTS_AT_ZERO), ("mistakes/b.py", STARTS_AT_ZERO)];
    finds(&twins, "mistakes/a.py cannot be told apart from mistakes/b.py");
}

#[test]
fn a_checker_that_takes_anything_and_a_generator_without_its_seed_are_faults() {
    assert_finds(&[("checker.py", "print('ok')")], 1, "accepts an empty output");
    assert_finds(&[("checker.py", "print('wrong: no')")], 1, "rejects the right answer");
    let generator = "import os\nprint(1)\nprint(os.urandom(1)[0])";
    assert_finds(&[("generator.py", generator)], 1, "different inputs for one seed");
}

#[test]
fn a_folder_that_is_not_there_is_the_calls_fault() {
    let Some(desk) = Desk::empty() else { return };
    assert_refused(&desk.run(&["verify", "task"]), "cannot read the exercise");
}

#[test]
fn a_reference_that_prints_a_set_is_flaky() {
    let files = [
        ("examples/1.in", "a"),
        ("examples/1.out", "a"),
        ("input.txt", "{[a-e] x 1..3}"),
        ("reference.py", "print(*set(input().split()))"),
    ];
    assert_finds(&files, 1, "If it goes through a set, sort that");
    let any_order = ("exercise.toml", "compare = 'words'\nany_order = true");
    assert_finds(&[&files[..], &[any_order]].concat(), 0, "reference.py is deterministic");
}

#[test]
fn a_misnamed_part_is_pointed_out() {
    let files = [("solution.py", RIGHT), ("mistake/two.py", NEEDS_TWO), ("notes.txt", "")];
    assert_finds(&files, 0, "of this name: mistake, solution.py.");
}

#[test]
fn a_handout_cannot_be_verified() {
    let Some(desk) = Desk::empty() else { return };
    let handout = crate::common::repo("tests/exercise/handout-format-1");
    assert_refused(&desk.run(&["verify", handout.to_str().unwrap()]), "this is a handout");
}

const CAPPED: [(&str, &str); 3] =
    [("examples/1.in", "3\n"), ("examples/1.out", "3\n"), ("input.txt", "{0..20}\n")];

#[test]
fn the_mutants_that_no_test_catches_are_shown() {
    let reference = "n = int(input())\nassert n != 5\nif n > 9:\n    n = 9\nprint(n)";
    let words = "Not caught: line 3: `if n >= 9:` in place of `if n > 9:` \
        line 3: `if n > 8:` in place of `if n > 9:` Such a change may make no difference";
    assert_finds(&[&CAPPED[..], &[("reference.py", reference)]].concat(), 0, words);
}

#[test]
fn without_a_sandbox_a_reference_that_could_do_harm_gets_no_mutants() {
    let reference = ("reference.py", "import shutil\nprint(min(int(input()), 9))");
    let Some(desk) = Desk::with(&[&CAPPED[..], &[reference]].concat()) else { return };
    let finished = desk.run(&["verify", "task", "--no-sandbox"]);
    assert_eq!(finished.code, Some(0), "{finished:?}");
    assert_says(&finished.stdout, "cannot try the tests on mutants of reference.py");
}

#[test]
fn numbers_beyond_32_bits_are_pointed_out_unless_an_example_has_one() {
    let reference = ("reference.py", "print(3 ** int(input()) // 9)");
    let files = [&CAPPED[..], &[reference, ("input.txt", "{2..22}\n")]].concat();
    let Some(desk) = Desk::with(&files) else { return };
    let words =
        "occur in 1 test, but in no example: 3486784401 is in the answer for the input `22`";
    assert_says(&desk.run(&["verify", "task"]).stdout, words);
    desk.write("task/examples/2.in", "22\n");
    desk.write("task/examples/2.out", "3486784401\n");
    assert!(!desk.run(&["verify", "task"]).stdout.contains("32 bits"));
}
