//! Misspelt keywords and names, and names that lack their import.

use itertools::Itertools;

use crate::check::SlipKind;
use crate::language::spec::{fill, lists};
use crate::locate::mending::broken::Broken;
use crate::locate::mending::edit::{Edit, GUESS};
use crate::locate::mending::tokens::{Kind, Token};

/// Of the words that are close to an unknown one.
const MOST_SPELLINGS: usize = 5;

pub fn edits(file: &Broken) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (rank, name) in (0..).zip(&file.rejection.unknown_names) {
        let uses = uses(file, name);
        let mut here = uses.first().map(|first| imports(file, first)).unwrap_or_default();
        here.extend(spellings(file, name, &uses));
        edits.extend(
            here.into_iter().map(|it| Edit { is_beyond_grammar: true, ..it.at_distance(rank) }),
        );
    }
    for (line, distance) in file.suspect_lines() {
        let words = line.iter().filter(|it| it.kind == Kind::Word && !file.is_keyword(it));
        edits
            .extend(words.flat_map(|word| keywords(file, word)).map(|it| it.at_distance(distance)));
    }
    edits
}

/// How unlikely it is that `found` was typed for `meant`.
fn typo_cost(found: &str, meant: &str) -> Option<u32> {
    if found == meant || found.len().abs_diff(meant.len()) > 2 {
        return None;
    }
    let (found, meant) = (found.to_lowercase(), meant.to_lowercase());
    let length = found.chars().count().max(meant.chars().count());
    let is_swap = found.chars().sorted().eq(meant.chars().sorted());
    match strsim::osa_distance(&found, &meant) {
        0 => Some(0),
        1 if is_swap || length > 3 || length == 3 && found.len() != meant.len() => Some(0),
        1 if length > 1 => Some(2),
        2 if length > 5 => Some(2),
        _ => None,
    }
}

fn respelt(uses: &[Token], meant: &str, cost: u32) -> Edit {
    let changes = uses.iter().map(|word| (word.range(), meant.into())).collect();
    let kind = SlipKind::Misspelt { found: uses[0].text.into(), meant: meant.into() };
    Edit::of_several(changes, kind, cost)
}

fn keywords(file: &Broken, word: &Token) -> Vec<Edit> {
    // A word that is used again, or that the library has, is more likely a name.
    let is_name = file.count(word.text) > 1 || file.library.contains(word.text);
    let edit = |keyword: &str| {
        let is_name = is_name && !word.text.eq_ignore_ascii_case(keyword);
        Some(respelt(&[*word], keyword, typo_cost(word.text, keyword)? + 2 * u32::from(is_name)))
    };
    file.rules.keywords.split_whitespace().filter_map(edit).collect()
}

/// The places where `name` is unknown. A name that is first used without an error is right there.
fn uses<'t>(file: &Broken<'t>, name: &str) -> Vec<Token<'t>> {
    let has_error = |word: &Token| file.rejection.errors.iter().any(|lines| lines[0] == word.line);
    let mut uses = file.words.iter().copied().filter(|word| word.text == name).collect_vec();
    if uses.iter().position(has_error).is_some_and(|first| first > 0) {
        uses.retain(has_error);
    }
    uses
}

fn spellings(file: &Broken, name: &str, uses: &[Token]) -> Vec<Edit> {
    let is_known = |word: &&str| !file.rejection.unknown_names.iter().any(|it| it == word);
    let known = file.counts.keys().chain(&file.library).copied().unique().filter(is_known);
    let is_in_library = file.library.contains(name);
    let mut edits = Vec::new();
    for other in known {
        let Some(mut cost) = typo_cost(name, other) else { continue };
        let (count, is_own) = (file.count(other), !file.library.contains(other));
        // `x2` beside `x1`, or `sum` beside `num`, is more likely a variable that was never declared.
        let is_sibling =
            name.trim_end_matches(char::is_numeric) == other.trim_end_matches(char::is_numeric);
        if is_sibling || cost > 0 && name.len() <= 3 && !lists(file.rules.keywords, other) {
            cost = GUESS;
        }
        // If the rarer spelling comes first, it is the declaration that is misspelt.
        let is_rarer = count < uses.len() || uses.is_empty() || is_in_library;
        let first = file.words.iter().find(|word| word.text == other);
        let declaration = first.filter(|_| count == 1 && is_own && is_rarer);
        edits.extend(declaration.map(|word| respelt(&[*word], name, cost)));
        let doubts = [declaration.is_some(), is_in_library, count == 0];
        let doubt = doubts.into_iter().map(u32::from).sum();
        let Some(mut edit) = (!uses.is_empty()).then(|| respelt(uses, other, cost)) else {
            continue;
        };
        // Nothing tells which of the student's two spellings is the slip.
        if is_own && count == uses.len() {
            edit.kind = SlipKind::TwoSpellings { found: name.into(), other: other.into() };
        }
        edits.push(edit.at_distance(doubt));
    }
    edits.into_iter().sorted_by_key(|edit| edit.cost).take(MOST_SPELLINGS).collect()
}

fn imports(file: &Broken, name: &Token) -> Vec<Edit> {
    let (mut at, mut start) = (0, 0);
    for line in file.text[..name.start].split_inclusive('\n').filter(|it| it.ends_with('\n')) {
        start += line.len();
        if file.rules.above_imports.split_whitespace().any(|it| line.starts_with(it)) {
            at = start;
        }
    }
    let imports = file.rules.imports.iter().filter(|(_, names)| lists(names, name.text));
    let lines = imports.map(|(line, _)| fill(line, name.text, ""));
    let edit = |line: String| {
        let text = format!("{line}\n");
        let edit = Edit::new(at..at, &text, SlipKind::NoImport { name: name.text.into(), line }, 0);
        Edit { marks: vec![name.range(); 1], ..edit }
    };
    lines.filter(|line| !file.text.lines().any(|it| it.trim() == line)).map(edit).collect()
}
