//! Finds the pieces of code that are allowed only as a whole, such as `open(0)`.

use std::ops::Range;

use crate::language::Language;
use crate::language::syntax::Node;

/// For each token, whether a phrase allows it; and where in the text the phrases are.
pub fn find(language: Language, tokens: &[Node]) -> (Vec<bool>, Vec<Range<usize>>) {
    let prefix = language.spec().switch.prefix;
    let switch = format!("{prefix}pick(|{prefix}picked(|{prefix}Like(");
    let phrases = language.spec().allowlist.phrases.iter().copied().chain([switch.as_str()]);
    let phrases: Vec<Vec<Vec<&str>>> = phrases
        .map(|phrase| phrase.split_whitespace().map(|part| part.split('|').collect()).collect())
        .collect();
    let texts: Vec<&str> = tokens.iter().map(|token| plain(token.text())).collect();
    let (mut is_allowed, mut places) = (vec![false; tokens.len()], Vec::new());
    for start in 0..tokens.len() {
        for phrase in &phrases {
            let mut any_names = Vec::new();
            let end = phrase.iter().try_fold(start, |at, choices| match choices[..] {
                ["$"] => tokens.get(at).filter(|token| token.is_name()).map(|_| {
                    any_names.push(at);
                    at + 1
                }),
                _ => choices.iter().find_map(|choice| end_of(choice, &texts, at)),
            });
            let Some(end) = end.filter(|&end| end > start) else { continue };
            (start..end).filter(|at| !any_names.contains(at)).for_each(|at| is_allowed[at] = true);
            places.push(tokens[start].start()..tokens[end - 1].end());
        }
    }
    (is_allowed, places)
}

/// The index after the tokens from `at` on that spell `text`.
fn end_of(mut text: &str, tokens: &[&str], mut at: usize) -> Option<usize> {
    while !text.is_empty() {
        text = text.strip_prefix(tokens.get(at)?)?;
        at += 1;
    }
    Some(at)
}

/// One spelling for all quotes, and for `fs` and `node:fs`.
fn plain(token: &str) -> &str {
    match token {
        "'" | "`" => "\"",
        _ => token.strip_prefix("node:").unwrap_or(token),
    }
}
