//! Writes a shape as an `input.txt`, with a comment at all that a teacher should confirm.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use rust_decimal::Decimal;

use super::experiments::Findings;
use super::rules;
use super::shape::{Contents, Count, Field, Id, List, Part, Piece};
use super::values::{self, Range, Role, quoted};
use crate::exercise::Reach;
use crate::text::{list, regex};

const SIZE_NAMES: [&str; 3] = ["n", "m", "k"];

pub struct Evidence<'s, 'a> {
    pub parts: &'s [Part<'a>],
    pub contents: &'s Contents<'s, 'a>,
    pub examples: &'s [&'a str],
    pub findings: &'s HashMap<Id, Findings>,
    /// Those of the right program, if there is one.
    pub literals: Option<&'s HashSet<String>>,
}

pub fn write(evidence: &Evidence, reach: Reach) -> String {
    let mut writer =
        Writer { evidence, reach, named: Vec::new(), hidden: Vec::new(), to_confirm: Vec::new() };
    // The first pass finds out which values need a name.
    writer.block(evidence.parts);
    writer.hidden.clear();
    let lines = writer.block(evidence.parts);
    let hidden = writer.hidden.iter().enumerate().flat_map(|(index, lengths)| {
        [format!("# Confirm {lengths}."), format!("{{hidden width{}: {lengths}}}", index + 1)]
    });
    hidden.chain(lines).map(|line| line + "\n").collect()
}

struct Writer<'s, 'a> {
    evidence: &'s Evidence<'s, 'a>,
    reach: Reach,
    named: Vec<Id>,
    /// The lengths that are the same throughout an input.
    hidden: Vec<String>,
    /// The ranges and rules of the line that is being written.
    to_confirm: Vec<String>,
}

impl Writer<'_, '_> {
    fn block(&mut self, parts: &[Part]) -> Vec<String> {
        let mut lines = Vec::new();
        for part in parts {
            let (heading, body) = match part {
                Part::Line(pieces) => (self.line(pieces), Vec::new()),
                Part::Repeat(count, body) => {
                    let heading =
                        format!("repeat {}{}:", self.count(*count), self.distinct_lines(body));
                    lines.extend(self.comment());
                    (heading, self.block(body))
                }
                Part::OneOf(options) => {
                    ("one of:".into(), options.iter().flat_map(|it| self.option(it)).collect())
                }
            };
            lines.extend(self.comment().into_iter().chain([heading]).chain(indented(body)));
        }
        lines.extend(self.comparisons(parts));
        lines
    }

    fn option(&mut self, parts: &[Part]) -> Vec<String> {
        let lines = self.block(parts);
        match lines.iter().filter(|it| !it.starts_with(['#', ' '])).count() {
            1 => lines,
            _ => ["repeat 1:".into()].into_iter().chain(indented(lines)).collect(),
        }
    }

    fn comment(&mut self) -> Option<String> {
        let all = self.to_confirm.drain(..).unique().collect_vec();
        (!all.is_empty()).then(|| format!("# Confirm {}.", list(&all)))
    }

    fn confirm(&mut self, text: String) -> String {
        self.to_confirm.push(text.trim().into());
        text
    }

    fn line(&mut self, pieces: &[Piece]) -> String {
        let line = self.pieces(pieces);
        let is_syntax = regex!(r"^(repeat|one|require|if|elif|else|file)\b").captures(&line);
        match is_syntax {
            _ if line.is_empty() => "{\"\"}".into(),
            Some(found) => format!("{{{}}}{}", quoted(&found[1]), &line[found[1].len()..]),
            None => line,
        }
    }

    fn pieces(&mut self, pieces: &[Piece]) -> String {
        let piece = |piece: &Piece| match piece {
            Piece::Text(text) => plain(text),
            Piece::Field(field) => match (self.label(field.id()), self.field(field)) {
                // A word that never changes is text.
                (label, value)
                    if label.is_empty() && regex!(r#"^"[A-Za-z]+"$"#).is_match(&value) =>
                {
                    value.trim_matches('"').into()
                }
                (label, value) => format!("{{{label}{value}}}"),
            },
            Piece::List(list) => self.list(list),
        };
        pieces.iter().map(piece).collect()
    }

    fn list(&mut self, list: &List) -> String {
        // Values often come in pairs.
        let is_even = list.seen.iter().all(|it| it.len() % 2 == 0)
            && list.seen.len() == self.evidence.examples.len();
        let count = match list.count {
            Count::Between(least, most)
                if is_even && least < most && self.reach != Reach::Smaller =>
            {
                self.hidden_width(values::lengths(least, most, self.reach) + " step 2")
            }
            count => self.count(count),
        };
        let label = self.label(list.id);
        let is_permutation = rules::is_permutation(list);
        let mut rules = rules::of_list(list, is_permutation);
        rules.retain(|it| it.is_firm || self.keeps_rules());
        let mut options: String =
            rules.iter().map(|it| self.confirm(format!(" {}", it.text))).collect();
        if list.separator != " " {
            options += &format!(" sep {}", quoted(&list.separator));
        }
        match &list.item[..] {
            _ if is_permutation && matches!(list.count, Count::Of(..)) => {
                format!("{{{label}1..{count} x {count}{options}}}")
            }
            [Piece::Field(field)] => format!("{{{label}{} x {count}{options}}}", self.field(field)),
            item => format!("{{repeat {count}{options}: {}}}", self.pieces(item)),
        }
    }

    fn distinct_lines(&mut self, body: &[Part]) -> String {
        let is_key = |it: &&Field| it.numbers().is_none() || self.role(it) == Role::Item;
        let rule = match rules::key(body).filter(is_key) {
            _ if !self.keeps_rules() => return String::new(),
            Some(field) => format!(" distinct {}", self.name(field.id())),
            None if rules::has_distinct_records(body) => " distinct".into(),
            None => return String::new(),
        };
        self.confirm(rule)
    }

    fn comparisons(&mut self, parts: &[Part]) -> Vec<String> {
        let mut lines = Vec::new();
        for (one, rule, other) in rules::comparisons(parts, &self.evidence.contents.sizes) {
            let [first, second] =
                [one, other].map(|it| self.range(it, &it.numbers().unwrap_or_default()));
            let overlap = first.low <= second.high && second.low <= first.high;
            let sign = match rule.text {
                _ if !overlap || other.limit.is_some_and(|it| it.ids() == [one.id()]) => continue,
                sign if rule.is_firm || self.keeps_rules() => sign,
                _ if rule.is_position && !self.findings(other).takes_large => ">=",
                _ => continue,
            };
            let rule = format!("{} {sign} {}", self.name(one.id()), self.name(other.id()));
            lines.extend([format!("# Confirm that {rule}."), format!("require {rule}")]);
        }
        lines
    }

    fn keeps_rules(&self) -> bool {
        self.reach != Reach::OtherRules
    }

    fn role(&self, field: &Field) -> Role {
        let Contents { sizes, items, .. } = self.evidence.contents;
        match field.limit {
            _ if sizes.contains(&field.id()) => Role::Size,
            _ if items.contains(&field.id()) => Role::Item,
            Some(_) if self.reach == Reach::Within || !self.findings(field).takes_large => {
                Role::Position
            }
            _ => Role::Other,
        }
    }

    fn findings(&self, field: &Field) -> Findings {
        self.evidence.findings.get(&field.id()).cloned().unwrap_or_default()
    }

    fn range(&self, field: &Field, numbers: &[Decimal]) -> Range {
        Range::of(field, numbers, self.role(field), &self.findings(field), self.reach)
    }

    fn field(&mut self, field: &Field) -> String {
        let Some(numbers) = field.numbers() else { return self.string(field) };
        let range = self.range(field, &numbers);
        let (low, mut high) = (range.spelled(range.low), range.spelled(range.high));
        // Small items are often below the count by chance.
        let keeps_limit = self.role(field) == Role::Position
            || self.role(field) == Role::Item && self.reach == Reach::Within;
        if let Some(limit) = field.limit.filter(|_| keeps_limit && field.padding().is_none()) {
            high = format!("min({high}, {})", self.count(limit));
        }
        // A list that ends with `0` has no other.
        let marker = self.evidence.contents.texts.iter().find_map(|it| it.parse::<Decimal>().ok());
        if let Some(marker) = marker.filter(|it| {
            self.role(field) == Role::Item
                && !numbers.contains(it)
                && (range.low..=range.high).contains(it)
        }) {
            let [below, above] = [marker - Decimal::ONE, marker + Decimal::ONE];
            let sides = [(range.low, below), (above, range.high)]
                .into_iter()
                .filter(|(low, high)| low <= high);
            let sides = sides.map(|(low, high)| {
                format!("{}..{}{}", range.spelled(low), range.spelled(high), range.options())
            });
            return self.confirm(sides.format("|").to_string());
        }
        self.confirm(format!("{low}..{high}{}", range.options()))
    }

    fn string(&mut self, field: &Field) -> String {
        let Evidence { examples, literals, contents, .. } = self.evidence;
        if let Some(words) = values::vocabulary(
            field,
            contents,
            &self.findings(field),
            examples,
            *literals,
            self.reach,
        ) {
            self.to_confirm.extend(words.contains('|').then(|| "the words".into()));
            return words;
        }
        let alphabet = self.confirm(values::alphabet(field));
        let length =
            field.length.unwrap_or(Count::between(field.cells.iter().map(|it| it.length())));
        // A single character is no short word.
        let length =
            if let Count::Between(1, 1) = length { "1".into() } else { self.count(length) };
        format!("{alphabet} {length}")
    }

    fn count(&mut self, count: Count) -> String {
        match count {
            Count::Of(id, 0) => self.number(id),
            Count::Of(id, offset) => format!(
                "{} {} {}",
                self.number(id),
                if offset < 0 { '-' } else { '+' },
                offset.abs()
            ),
            Count::Product(one, other) => format!("{} * {}", self.number(one), self.number(other)),
            Count::Between(0, 1) => "0..1".into(),
            // What is as long in several examples is so by the format.
            Count::Between(least, most) if least == most && self.evidence.examples.len() > 1 => {
                self.confirm(least.to_string())
            }
            Count::Between(least, most) => self.confirm(values::lengths(least, most, self.reach)),
            // Rows that are as long in every example are so by the format.
            Count::Shared(least, most) if least == most => self.confirm(least.to_string()),
            Count::Shared(least, most) => {
                self.hidden_width(values::lengths(least, most, self.reach))
            }
        }
    }

    fn hidden_width(&mut self, lengths: String) -> String {
        self.hidden.push(lengths);
        format!("width{}", self.hidden.len())
    }

    fn number(&mut self, id: Id) -> String {
        if let Id::LengthOf(_) = id { format!("len({})", self.name(id)) } else { self.name(id) }
    }

    fn name(&mut self, id: Id) -> String {
        if !self.named.contains(&id) {
            self.named.push(id);
        }
        let is_size =
            |id: &Id| matches!(id, Id::Value(_)) && self.evidence.contents.sizes.contains(id);
        let index = self
            .named
            .iter()
            .take_while(|&&it| it != id)
            .filter(|it| is_size(it) == is_size(&id))
            .count();
        match is_size(&id) {
            true => SIZE_NAMES.get(index).map_or_else(|| format!("n{index}"), ToString::to_string),
            false => ('a'..='j').nth(index).map_or_else(|| format!("a{index}"), String::from),
        }
    }

    fn label(&mut self, id: Id) -> String {
        if self.named.contains(&id) { format!("{}: ", self.name(id)) } else { String::new() }
    }
}

/// Text that stands for itself.
fn plain(text: &str) -> String {
    if text.contains(['{', '}', '#', '\t']) { format!("{{{}}}", quoted(text)) } else { text.into() }
}

fn indented(lines: Vec<String>) -> impl Iterator<Item = String> {
    lines.into_iter().map(|line| format!("  {line}"))
}
