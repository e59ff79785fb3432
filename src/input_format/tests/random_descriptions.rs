//! Descriptions that are put together at random, from every form.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

/// Lines of values that may or may not make a description.
fn descriptions() -> impl Strategy<Value = String> {
    let item = prop::sample::select(vec![
        "0..3",
        "-5..n",
        "n..9 step 2",
        "0.0..1.5",
        "a|b c",
        "word",
        "[ab ] 0..3",
        "[0-9] n",
        "n",
        "index of l",
        "item of l",
        "len(l)",
        "\"\"",
        "1|20..22|x",
        "08..11",
        "-1.0..1.0 fixed",
        "h",
    ]);
    let list = prop::sample::select(vec![
        "",
        "",
        "",
        " x n",
        " x 0..3",
        " x 2 distinct",
        " x 1..3 sorted sep \",\"",
        " x len(l) sep \"\"",
    ]);
    let value = (item, list).prop_map(|(item, list)| format!("{{{item}{list}}}"));
    let joint = || prop::sample::select(vec![" ", " ", "", "-", " end "]);
    let value = value.prop_recursive(2, 4, 2, move |inner| {
        let heading = prop::sample::select(vec![
            "repeat 0..3:",
            "repeat h sep \";\":",
            "list 0..3:",
            "list n distinct:",
            "list 0..2 sorted:",
            "list 0..3 distinct k: {k: 1..4}/",
            "tuple 0..2:",
            "set 0..2:",
            "dict 0..2: \"{word 1..2}\":",
        ]);
        (heading, prop::collection::vec(inner, 1..3), joint())
            .prop_map(|(heading, fields, joint)| format!("{{{heading} {}}}", fields.join(joint)))
    });
    let line = (prop::collection::vec(value, 1..3), joint())
        .prop_map(|(values, joint)| values.join(joint));
    let heading = prop::sample::select(vec![
        "repeat n:",
        "repeat 0..3:",
        "repeat 2 distinct:",
        "one of:",
        "if n > h:",
        "if n == 1:\n  one\nelse:",
    ]);
    let statement = line.prop_recursive(2, 6, 2, move |inner| {
        (heading.clone(), prop::collection::vec(inner, 1..3)).prop_map(|(heading, body)| {
            format!("{heading}\n{}", textwrap::indent(&body.join("\n"), "  "))
        })
    });
    (prop::collection::vec(statement, 1..4), any::<bool>()).prop_map(|(mut body, has_file)| {
        if has_file {
            body[0] = format!("file {{n}}.txt:\n{}", textwrap::indent(&body[0], "  "));
        }
        let start = if has_file { "arguments: " } else { "" };
        format!("{{hidden h: 1..2}}\n{start}{{n: 0..3}} {{l: 1..9 x 0..3}}\n{}", body.join("\n"))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_a_description_writes_or_shrinks_to_it_reads(text in descriptions(), seed: u64) {
        let description = Description::parse(&text);
        prop_assume!(description.is_ok());
        let description = description.unwrap();
        // Long inputs with no separators can be read in very many ways, which takes long.
        for input in random_inputs(&description, seed).take(5).filter(|input| input.len() < 150) {
            let shrink_candidates = description.shrink_candidates(&input);
            for input in shrink_candidates.iter().step_by(11).map(TestCase::input).chain([&*input]) {
                let read = description.read(input).map_err(|invalid| invalid.to_string());
                prop_assert!(read.is_ok(), "{input:?} {read:?}");
            }
        }
    }
}
