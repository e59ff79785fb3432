//! From an input back to the choices that make it, or to the reason why none do.
//!
//! It follows every way to read the input at once, so `end` can be a word in one reading and the
//! last line in another.

mod input;
mod items;
mod rules;
mod trail;

use std::collections::{HashMap, HashSet};

use input::{Input, quoted};
use items::Items;
use rules::{ItemsSoFar, Rules};
use trail::{Event, Known, Reading, Trails};

use super::choices::Choice;
use super::evaluate::{Atom, Scope};
use super::syntax::{Bounds, Expression, List, Piece, Problem, Repeat, Statement, Value};

/// Events that may be recorded for any input, and for each of its bytes.
const EFFORT: usize = 3_000_000;
const EFFORT_PER_BYTE: usize = 12;

/// Readings that end alike can still differ in whether `distinct` or `sorted` will hold later.
const MOST_WAYS: usize = 16;

pub fn read(statements: &[Statement], text: &str) -> Result<Vec<Choice>, Problem> {
    // One way is nearly always enough, and many can use up the effort on words with no separator.
    read_in(1, statements, text).or_else(|_| read_in(MOST_WAYS, statements, text))
}

fn read_in(ways: usize, statements: &[Statement], text: &str) -> Result<Vec<Choice>, Problem> {
    let effort = EFFORT + EFFORT_PER_BYTE * text.len();
    let mut reader = Reader { input: Input::new(text), trails: Trails::default(), effort, ways };
    let readings = reader.block(statements, vec![Reading::default()]);
    let (whole, partial): (Vec<_>, Vec<_>) =
        readings.into_iter().partition(|reading| text[reading.at..].trim_ascii().is_empty());
    if let Some(reading) = whole.iter().rev().max_by_key(|reading| reading.at) {
        return Ok(reader.trails.choices(reading.end));
    }
    if reader.is_exhausted() {
        let message = "this input can be read in too many ways; separate its values more clearly";
        return Err(Problem::new(&(0..0), message));
    }
    for reading in partial {
        reader.input.miss(reading.at, || "the end of the input".into());
    }
    Err(reader.input.problem())
}

struct Reader<'a> {
    input: Input<'a>,
    trails: Trails,
    effort: usize,
    /// How many readings that end alike are followed through a list with a rule.
    ways: usize,
}

/// A reading after one more item or repeat, with where that starts and what it is.
type Step = (Reading, usize, Atom);

impl Reader<'_> {
    fn is_exhausted(&self) -> bool {
        self.trails.len() > self.effort
    }

    fn record(&mut self, mut reading: Reading, event: Event) -> Reading {
        reading.end = self.trails.add(reading.end, event);
        reading
    }

    /// Takes each of `readings` further, and keeps one of those that then are alike.
    fn advance(
        &mut self,
        readings: Vec<Reading>,
        mut read: impl FnMut(&mut Self, Reading) -> Vec<Reading>,
    ) -> Vec<Reading> {
        let mut further = Vec::new();
        for reading in readings {
            if self.is_exhausted() {
                return Vec::new();
            }
            further.extend(read(self, reading));
        }
        if further.len() > 1 {
            let mut seen = HashSet::new();
            further.retain(|reading| seen.insert(reading.key()));
        }
        further
    }

    fn block(&mut self, block: &[Statement], readings: Vec<Reading>) -> Vec<Reading> {
        block.iter().fold(readings, |readings, statement| {
            self.advance(readings, |reader, from| reader.statement(statement, from))
        })
    }

    fn statement(&mut self, statement: &Statement, from: Reading) -> Vec<Reading> {
        match statement {
            Statement::Line(pieces) => self.line(pieces, from),
            Statement::Repeat(repeat) => self.repeat(repeat, from),
            Statement::Require(condition, written) => self.require(condition, written, from),
            Statement::OneOf(options) => {
                let opened = self.record(from, Event::Open);
                let mut readings = Vec::new();
                for (index, option) in options.iter().enumerate() {
                    for reading in self.statement(option, opened.clone()) {
                        let reading = Reading { names: opened.names.clone(), ..reading };
                        readings.push(self.record(reading, Event::Close(index as i128)));
                    }
                }
                readings
            }
        }
    }

    fn require(&mut self, condition: &Expression, written: &str, from: Reading) -> Vec<Reading> {
        if Known(&self.trails, &from).holds(condition) == Ok(true) {
            return vec![from];
        }
        let before = self.input.text[..from.at].trim_ascii_end();
        let line = before.rfind('\n').map_or(0, |end| end + 1);
        self.input.refuse(line, from.at, || {
            format!("expected values for which {} holds", quoted(written))
        });
        Vec::new()
    }

    fn line(&mut self, pieces: &[Piece], from: Reading) -> Vec<Reading> {
        let indented = Reading { at: self.input.after_blanks(from.at), ..from.clone() };
        // Spaces at the start are skipped, unless a word may have them.
        let mut readings = if indented.at == from.at { vec![from] } else { vec![from, indented] };
        for (index, piece) in pieces.iter().enumerate() {
            readings = self.advance(readings, |reader, from| match piece {
                Piece::Text(text) => reader.fixed(text, from).into_iter().collect(),
                Piece::Value(value) => reader.value(value, pieces.get(index + 1), from),
            });
        }
        self.advance(readings, |reader, from| match reader.input.after_line(from.at) {
            Some(at) => vec![Reading { at, ..from }],
            None => {
                reader.input.miss(from.at, || "the end of the line".into());
                Vec::new()
            }
        })
    }

    fn fixed(&mut self, text: &str, from: Reading) -> Option<Reading> {
        let at = self.input.after_text(from.at, text);
        if at.is_none() {
            self.input.miss(from.at, || quoted(text));
        }
        Some(Reading { at: at?, ..from })
    }

    fn repeat(&mut self, repeat: &Repeat, from: Reading) -> Vec<Reading> {
        let rules = Rules { is_distinct: repeat.is_distinct, is_sorted: false };
        let mut readings = self.counted(&repeat.count, rules, &from, |reader, before, _| {
            let (start, input) = (before.at, &reader.input);
            let last_line = repeat.last_line.as_ref();
            let after_last =
                last_line.and_then(|line| input.after_text(input.after_blanks(start), line));
            if after_last.is_some_and(|at| input.after_line(at).is_some()) {
                return Vec::new();
            }
            let opened = reader.record(before, Event::Open);
            let mut steps = Vec::new();
            for reading in reader.block(&repeat.body, vec![opened]) {
                let text = reader.input.text;
                let lines = if repeat.is_distinct { &text[start..reading.at] } else { "" };
                let reading = Reading { names: from.names.clone(), ..reading };
                steps.push((reader.record(reading, Event::Close(0)), start, Atom::of_lines(lines)));
            }
            steps
        });
        for reading in &mut readings {
            repeat.names.iter().for_each(|&name| reading.bind(name, from.end));
        }
        readings
    }

    /// `next` is what follows it on its line.
    fn value(&mut self, value: &Value, next: Option<&Piece>, from: Reading) -> Vec<Reading> {
        let mut readings = match &value.list {
            None => {
                self.item(value, next, &from).into_iter().map(|(reading, ..)| reading).collect()
            }
            Some(List { count, is_distinct, is_sorted, separator }) => {
                let rules = Rules { is_distinct: *is_distinct, is_sorted: *is_sorted };
                self.counted(count, rules, &from, |reader, before, is_first| {
                    let before =
                        if is_first { Some(before) } else { reader.fixed(separator, before) };
                    before.map(|before| reader.item(value, next, &before)).unwrap_or_default()
                })
            }
        };
        if let Some(name) = &value.name {
            readings.iter_mut().for_each(|reading| reading.bind(name.number, from.end));
        }
        readings
    }

    fn item(&mut self, value: &Value, next: Option<&Piece>, from: &Reading) -> Vec<Step> {
        // So that 1000 is refused as a whole, and not read as 100 before a stray 0.
        let may_end = |input: &Input, at: usize| {
            let is_before = |text: &str| input.after_text(at, text).is_some();
            let is_before_next = match next {
                Some(Piece::Text(text)) => is_before(text),
                Some(Piece::Value(_)) => true,
                None => false,
            };
            let is_before_item = value.list.as_ref().is_some_and(|list| is_before(&list.separator));
            is_before_next
                || is_before_item
                || input.after_blanks(at) > at
                || input.after_line(at).is_some()
        };
        let mut items =
            Items { input: &mut self.input, trails: &mut self.trails, may_end: &may_end };
        let found = items.read(&value.item, from);
        let named = |(reading, atom): (Reading, Atom)| match &value.name {
            Some(name) => {
                (self.record(reading, Event::Named(name.number, atom.clone())), from.at, atom)
            }
            None => (reading, from.at, atom),
        };
        found.into_iter().map(named).collect()
    }

    /// The readings after each allowed number of steps. `step` is told whether it is the first.
    fn counted(
        &mut self,
        count: &Bounds,
        rules: Rules,
        from: &Reading,
        mut step: impl FnMut(&mut Self, Reading, bool) -> Vec<Step>,
    ) -> Vec<Reading> {
        let allowed = match Known(&self.trails, from).count(count) {
            Ok(allowed) => allowed,
            Err(Problem { message, .. }) => {
                self.input.rule_out(from.at, &message);
                return Vec::new();
            }
        };
        let mut finished = Vec::new();
        let mut items = ItemsSoFar::new(rules);
        // Each with its last item.
        let mut readings = vec![(self.record(from.clone(), Event::Open), None)];
        for steps in 0..=allowed.high {
            let mut further = Vec::new();
            let mut reached: HashMap<usize, usize> = HashMap::new();
            for (before, last) in readings {
                if steps >= allowed.low {
                    finished.push(self.record(before.clone(), Event::Close(steps)));
                }
                if steps == allowed.high || self.is_exhausted() {
                    continue;
                }
                for (after, start, atom) in step(self, before.clone(), steps == 0) {
                    if let Some(message) = items.broken_rule(last, &atom) {
                        self.input.refuse(start, after.at, || message.into());
                        continue;
                    }
                    // Steps that read nothing could go on for ever.
                    let is_idle = after.at == before.at && steps >= allowed.low.max(1);
                    let times = reached.entry(after.at).or_default();
                    if !is_idle && *times < if rules.exist() { self.ways } else { 1 } {
                        *times += 1;
                        further.push((after, items.add(last, atom)));
                    }
                }
            }
            readings = further;
            if readings.is_empty() {
                break;
            }
        }
        finished
    }
}
