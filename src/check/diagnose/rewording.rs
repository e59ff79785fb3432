//! Learns how a program words its messages, where its logic is known.

use std::collections::BTreeMap;

use crate::check::findings::Note;
use crate::exercise::{Message, Template, fits_between, pieces};

/// Wording that is at least this like another message is that message, printed in the wrong case.
const MISTAKEN_FOR_ANOTHER: f64 = 0.6;
/// Bounds the ways to find short values in a long line.
const MOST_READINGS: usize = 64;

/// The fixed words that a program prints in place of the right ones.
#[derive(Clone, Default)]
pub struct Rewording(BTreeMap<Template, Vec<String>>);

impl Rewording {
    /// The one wording under which each message reads as its line, if there is one and it differs
    /// from the right one. `kinds` are all of the exercise's messages.
    pub fn learn<'a>(
        lines: impl Iterator<Item = (Message, &'a str)>,
        kinds: &[Template],
    ) -> Option<Self> {
        let mut readings: BTreeMap<Template, Vec<Vec<String>>> = BTreeMap::new();
        for (message, line) in lines {
            let Message { template, values } = message;
            let possible = readings.entry(template).or_insert_with(|| readings_of(line, &values));
            possible.retain(|words| render(words, &values) == line);
            if possible.is_empty() {
                return None;
            }
        }
        let mut wording = Self::default();
        for (template, possible) in readings {
            let score = |words: &[String]| likeness(template, words);
            let words =
                possible.into_iter().max_by(|one, other| score(one).total_cmp(&score(other)))?;
            let threshold = score(&words).max(MISTAKEN_FOR_ANOTHER);
            if kinds.iter().any(|&other| likeness(other, &words) > threshold) {
                return None;
            }
            if words != template.0 {
                wording.0.insert(template, words);
            }
        }
        (!wording.0.is_empty()).then_some(wording)
    }

    /// The index of the first of `lines` that this wording changes.
    pub fn first_changed(&self, lines: &[Message]) -> Option<usize> {
        lines.iter().position(|line| self.0.contains_key(&line.template))
    }

    /// The message in this wording, with its line feed.
    pub fn line(&self, message: &Message) -> String {
        let changed = self.0.get(&message.template);
        changed.map_or_else(|| message.line(), |words| render(words, &message.values) + "\n")
    }

    pub fn matches(&self, template: Template, line: &str) -> bool {
        let changed = self.0.get(&template);
        changed.map_or_else(|| template.matches(line), |words| fits_between(words, line))
    }

    /// A note for each wrong message but the one that is `shown`.
    pub fn notes(&self, shown: Option<&Message>) -> impl Iterator<Item = Note> {
        let others = self.0.iter().filter(move |it| shown.is_none_or(|one| one.template != *it.0));
        others.map(|(template, words)| Note::AlsoMisworded {
            printed: words.join("…"),
            expected: template.0.join("…"),
        })
    }
}

fn render(words: &[String], values: &[String]) -> String {
    pieces(words, values).collect()
}

fn likeness(template: Template, words: &[String]) -> f64 {
    let [right, printed] = [template.0.join("\0"), words.join("\0")].map(|it| it.to_lowercase());
    strsim::normalized_levenshtein(&right, &printed)
}

/// Each way to cut `line` into fixed words around `values`.
fn readings_of(line: &str, values: &[String]) -> Vec<Vec<String>> {
    let Some((value, later_values)) = values.split_first() else {
        return vec![vec![line.to_owned()]];
    };
    let starts = line.char_indices().map(|(start, _)| start).chain([line.len()]);
    let cuts = starts
        .filter_map(|start| Some((&line[..start], line[start..].strip_prefix(value.as_str())?)));
    let readings = cuts.flat_map(|(before, after)| {
        let rests = readings_of(after, later_values).into_iter();
        rests.map(move |rest| [vec![before.to_owned()], rest].concat())
    });
    readings.take(MOST_READINGS).collect()
}
