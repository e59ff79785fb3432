//! From an input back to the choices that make it, or to the reason why none do.
//!
//! It follows every way to read the input at once, so `end` can be a word in one reading and the
//! last line in another.

mod input;
mod items;
mod rules;
mod trail;
mod values;

use std::collections::{HashMap, HashSet};

pub use input::Strictness;
use input::{Input, Next, quoted};
use rules::ItemsSoFar;
use rust_decimal::Decimal;
use trail::{Event, Known, Reading, Trails};

use super::choices::Choice;
use super::evaluate::{Atom, Scope};
use super::syntax::{Bounds, Expression, Item, Piece, Problem, Repeat, Rules, Statement, Value};

/// Events that may be recorded for any input, and for each of its bytes.
const EFFORT: usize = 3_000_000;
const EFFORT_PER_BYTE: usize = 12;

/// Readings that end alike can still differ in whether `distinct` or `sorted` will hold later.
const MOST_WAYS: usize = 16;

pub fn read(
    statements: &[Statement],
    text: &str,
    strictness: Strictness,
) -> Result<Vec<Choice>, Problem> {
    // One way is nearly always enough, and many can use up the effort on words with no separator.
    let read = |ways| read_in(ways, statements, Input::new(text, strictness));
    read(1).or_else(|_| read(MOST_WAYS))
}

fn read_in(ways: usize, statements: &[Statement], input: Input) -> Result<Vec<Choice>, Problem> {
    let text = input.text;
    let effort = EFFORT + EFFORT_PER_BYTE * text.len();
    let mut reader = Reader { input, trails: Trails::default(), effort, ways, is_in_sorted: false };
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
    /// Whether this is inside a record whose fields are sorted, so that it matters where each ends.
    is_in_sorted: bool,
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
            Statement::Line(pieces, _) => self.line(pieces, from),
            Statement::Repeat(repeat) => self.repeat(repeat, from),
            Statement::Require(condition, written) => self.require(condition, written, from),
            Statement::Hidden(value) => self.hidden(value, from),
            Statement::OneOf(options) => {
                let options = options.chunks(1).enumerate();
                options.flat_map(|(index, option)| self.inside(option, index, &from)).collect()
            }
            Statement::If(branches) => match self.known(&from, |known| known.branch(branches)) {
                Some(body) => self.inside(body, 0, &from),
                None => Vec::new(),
            },
            Statement::File(file) => {
                let readings = self.line(&file.heading, from);
                self.input.is_in_file = true;
                let readings = self.block(&file.body, readings);
                self.input.is_in_file = false;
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

    fn hidden(&mut self, value: &Value, from: Reading) -> Vec<Reading> {
        let (Item::Number(numbers), Some(name)) = (&value.item, &value.name) else {
            unreachable!("`resolve` has seen that it is a named number")
        };
        let Some(allowed) = self.known(&from, |known| known.allowed(numbers)) else {
            return Vec::new();
        };
        let reading = |number: i128| {
            let atom =
                Atom::Number(Decimal::from_i128_with_scale(number, 0), numbers.spelling.width);
            let chosen = self.record(from.clone(), Event::Choice(number));
            let mut named = self.record(chosen, Event::Named(name.number, atom));
            named.bind(name.number, from.end);
            named
        };
        (allowed.low..=allowed.high).filter(|&it| allowed.contains(it)).map(reading).collect()
    }

    /// Works something out from the values so far. If that fails, nothing can fit here.
    fn known<T>(
        &mut self,
        from: &Reading,
        work_out: impl FnOnce(Known) -> Result<T, Problem>,
    ) -> Option<T> {
        let result = work_out(Known(&self.trails, from));
        result.map_err(|problem| self.input.rule_out(from.at, &problem.message)).ok()
    }

    /// Reads `block` as the inside of one choice. The names that it gives end with it.
    fn inside(&mut self, block: &[Statement], choice: usize, from: &Reading) -> Vec<Reading> {
        let opened = self.record(from.clone(), Event::Open);
        let readings = self.block(block, vec![opened]).into_iter();
        let close = |reading| {
            let reading = Reading { names: from.names.clone(), ..reading };
            self.record(reading, Event::Close(choice as i128))
        };
        readings.map(close).collect()
    }

    fn line(&mut self, pieces: &[Piece], mut from: Reading) -> Vec<Reading> {
        let Some(start) = self.input.after_margin(from.at) else {
            self.input.miss(from.at, || "another line of the file".into());
            return Vec::new();
        };
        from.at = start;
        let indented = Reading { at: self.input.after_blanks(from.at), ..from.clone() };
        // Spaces at the start are skipped, unless a word may have them.
        let readings = if indented.at == from.at { vec![from] } else { vec![from, indented] };
        let readings = self.pieces(pieces, Next::Blank, readings);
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
        let ends = self.counted(&repeat.count, &repeat.rules, &from, |reader, before, _| {
            let (start, input) = (before.at, &reader.input);
            let after_last = repeat.last_line.as_ref().and_then(|line| {
                input.after_text(input.after_blanks(input.after_margin(start)?), line)
            });
            if after_last.is_some_and(|at| input.after_line(at).is_some()) {
                return Vec::new();
            }
            let opened = reader.record(before, Event::Open);
            let mut steps = Vec::new();
            for reading in reader.block(&repeat.body, vec![opened]) {
                let text = reader.input.text;
                let lines = if repeat.rules.exist() { &text[start..reading.at] } else { "" };
                steps.push((reader.record(reading, Event::Close(0)), start, Atom::of_lines(lines)));
            }
            steps
        });
        let bind = |(mut reading, _): (Reading, usize)| {
            repeat.names.iter().for_each(|&name| reading.bind(name, from.end));
            reading
        };
        ends.into_iter().map(bind).collect()
    }

    /// The readings after each allowed number of steps, each with that number. `step` is told
    /// whether it is the first.
    fn counted(
        &mut self,
        count: &Bounds,
        rules: &Rules,
        from: &Reading,
        mut step: impl FnMut(&mut Self, Reading, bool) -> Vec<Step>,
    ) -> Vec<(Reading, usize)> {
        let Some(allowed) = self.known(from, |known| known.count(count)) else { return Vec::new() };
        let was_in_sorted = self.is_in_sorted;
        self.is_in_sorted |= rules.sorted.as_ref().is_some_and(|fields| !fields.is_empty());
        let ways = if rules.exist() || was_in_sorted { self.ways } else { 1 };
        let mut finished = Vec::new();
        let mut items = ItemsSoFar::new(rules);
        // Each with its last item.
        let mut readings = vec![(self.record(from.clone(), Event::Open), None)];
        for steps in 0..=allowed.high {
            let mut further = Vec::new();
            let mut reached: HashMap<usize, usize> = HashMap::new();
            for (before, last) in readings {
                if steps >= allowed.low {
                    finished
                        .push((self.record(before.clone(), Event::Close(steps)), steps as usize));
                }
                if steps == allowed.high || self.is_exhausted() {
                    continue;
                }
                for (mut after, start, atom) in step(self, before.clone(), steps == 0) {
                    let keys = Known(&self.trails, &after).keys(rules, &atom);
                    after.names = from.names.clone();
                    if let Some(message) = items.broken_rule(last, &keys) {
                        self.input.refuse(start, after.at, || message);
                        continue;
                    }
                    // Steps that read nothing could go on for ever.
                    let is_idle = after.at == before.at && steps >= allowed.low.max(1);
                    let times = reached.entry(after.at).or_default();
                    if !is_idle && *times < ways {
                        *times += 1;
                        further.push((after, items.add(last, keys)));
                    }
                }
            }
            readings = further;
            if readings.is_empty() {
                break;
            }
        }
        self.is_in_sorted = was_in_sorted;
        finished
    }
}
