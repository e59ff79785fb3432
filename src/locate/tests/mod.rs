//! Snapshots of what the search makes of a sample in each language. Nothing is built or run.

mod fixes;
pub mod samples;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use insta::assert_snapshot;

use super::allowed::{Review, first_not_allowed};
use super::code::Code;
use super::mutation::{Change, Mutation};
use super::mutations::{self, FailedTest, Symptoms};
use super::schemata::Schemata;
use crate::language::Language;
use crate::language::spec::Costs;

fn failed(input: &str, expected: &str, actual: &str) -> FailedTest {
    FailedTest { input: input.into(), expected: expected.into(), actual: actual.into() }
}

fn missing_lines() -> Symptoms {
    let failed_tests = vec![
        failed("3 Yes", "Total: 3\nBest is 1.50 points\n", "Total: 3\n"),
        failed("4", "Total: 4\nBest is 7.25 points\n", "Total: 4\n"),
    ];
    Symptoms { failed_tests, crash_line: None }
}

/// These cannot join [`missing_lines`], whose mutations need every failed test to lack a line.
fn wrong_texts_and_a_crash(text: &str) -> Symptoms {
    let failed_tests = vec![
        failed("3", "Total: 3!\n", "Total: 3\n"),
        failed("5000000000", "Totals = 4\n", "Total: 4\n"),
        failed("0", "Nothing found\n", "7\n"),
        failed("5", "Total: 5\n2.5\n", "Total: 52.5\n"),
    ];
    let crash_line = text.lines().position(|line| line.ends_with("crashes here")).map(|it| it + 1);
    Symptoms { failed_tests, crash_line }
}

fn checksum(text: &str) -> String {
    format!("{:08x}", crc32fast::hash(text.as_bytes()))
}

fn place(text: &str, offset: usize) -> String {
    let lines: Vec<&str> = text[..offset].split('\n').collect();
    format!("{}:{}", lines.len(), lines[lines.len() - 1].len() + 1)
}

/// Its place, kind, cost and changes. Marks are shown where they are not what is changed.
fn described(code: &Code, mutation: &Mutation) -> String {
    let at = |range: &Range<usize>| place(code.text, range.start);
    let listed = |changes: &[Change]| {
        let one = |(index, it): (usize, &Change)| {
            let place = if index > 0 { at(&it.range) + " " } else { String::new() };
            format!("{place}`{}` → `{}`", &code.text[it.range.clone()], it.text)
        };
        changes.iter().enumerate().map(one).collect::<Vec<_>>().join(", ")
    };
    let Mutation { category, cost, changes, highlights, .. } = mutation;
    let mut line = format!("{} {category:?} {cost} {}", at(&changes[0].range), listed(changes));
    if !highlights.iter().eq(changes.iter().map(|it| &it.range)) {
        line.extend(highlights.iter().map(|it| format!(" ^{}+{}", at(it), it.len())));
    }
    let tidy = mutation.clone().tidied(code).changes;
    if tidy != *changes {
        line += &format!(" (tidied {} {})", at(&tidy[0].range), listed(&tidy));
    }
    line.replace('\n', "⏎") + "\n"
}

fn schemata_with<'c, 't>(code: &'c Code<'t>, mutations: &[Mutation]) -> Schemata<'c, 't> {
    let mut schemata = Schemata::new(code);
    mutations.iter().for_each(|mutation| schemata.add(mutation, &HashSet::new()));
    schemata
}

/// Two mutations for each sort of place that has a site, since the last branch has a form of its own.
fn few_of(code: &Code, whole: &Schemata, mutations: &[Mutation]) -> Vec<Mutation> {
    let mut chosen = HashMap::new();
    let is_wanted = |mutation: &&Mutation| {
        let Some(&[(site, _)]) = whole.selection(mutation).as_deref() else { return false };
        let range = whole.range_of(site).unwrap();
        let node = code.root.descendants().find(|node| node.range() == range);
        let parent = node.and_then(|node| node.parent());
        let is_inferred =
            parent.and_then(|it| it.parent()?.field("type")).map(|it| it.text() == "var");
        let place = (
            parent.map(|it| it.kind().to_owned()),
            is_inferred,
            mutation.changes[0].text.starts_with('\n'),
        );
        let (first, count) = chosen.entry(place).or_insert((site, 0));
        *count += usize::from(*first == site);
        *first == site && *count <= 2
    };
    mutations.iter().filter(is_wanted).cloned().collect()
}

#[test]
fn the_mutations_of_each_sample() {
    for language in Language::ALL {
        let tree = samples::tree(language);
        let code = Code::read(&tree, language.spec()).unwrap();
        let lines = |symptoms: Symptoms| -> Vec<String> {
            mutations::all(&code, &symptoms)
                .iter()
                .map(|mutation| described(&code, mutation))
                .collect()
        };
        let (first, second) = (lines(missing_lines()), lines(wrong_texts_and_a_crash(code.text)));
        let known: HashSet<&String> = first.iter().collect();
        let new: String = second.iter().filter(|it| !known.contains(it)).cloned().collect();
        let text = format!(
            "# With missing lines: {} edits\n{}\n\
             # With wrong texts and a crash: {} edits, checksum {}. These are new:\n{new}",
            first.len(),
            first.concat(),
            second.len(),
            checksum(&second.concat()),
        );
        assert_snapshot!(format!("mutations_{}", language.id()), text);
    }
}

#[test]
fn the_schemata_of_each_sample() {
    for language in Language::ALL {
        let tree = samples::tree(language);
        let code = Code::read(&tree, language.spec()).unwrap();
        let mutations = mutations::all(&code, &missing_lines());
        let whole = schemata_with(&code, &mutations);
        let choices: Vec<_> = mutations.iter().map(|mutation| whole.selection(mutation)).collect();
        let few = schemata_with(&code, &few_of(&code, &whole, &mutations));
        let written = few.write();
        let blamed = (1..=written.origins.len()).map(|line| few.blame(&written, &[vec![line]]));
        let text = format!(
            "# All edits: {} held, size {}, checksum {}, of the choices {}\n\
             # A few edits: checksum of the blame for each line {}\n{}",
            choices.iter().flatten().count(),
            whole.size(),
            checksum(&whole.write().text),
            checksum(&format!("{choices:?}")),
            checksum(&format!("{:?}", blamed.collect::<Vec<_>>())),
            written.text,
        );
        assert_snapshot!(format!("schemata_{}", language.id()), text);
    }
}

#[test]
fn what_is_not_allowed_in_each_sample() {
    let mut text = String::new();
    for language in Language::ALL {
        let tree = samples::tree(language);
        text += &format!("{}: {:?}\n", language.id(), first_not_allowed(language, &tree, &[]));
        let review = Review::of(language, &tree, &[]);
        for it in review.not_allowed {
            let name = it.name.as_deref().unwrap_or("?");
            text += &format!("  {} {name}\n", place(tree.text(), it.offset));
        }
        text.extend(
            review.phrases.into_iter().map(|it| format!("  phrase {}\n", &tree.text()[it])),
        );
    }
    assert_snapshot!("not_allowed", text);
}

#[test]
fn the_costs_of_each_language() {
    let costs = Language::ALL.map(|language| {
        let Costs { schemata_build, plain_build, fresh_run, steps_in_a_run } =
            language.spec().costs;
        format!(
            "{}: build {schemata_build}, plain build {plain_build}, \
             fresh run {fresh_run}, steps in a run {steps_in_a_run}",
            language.id()
        )
    });
    assert_snapshot!("costs", costs.join("\n"));
}
