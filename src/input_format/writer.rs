//! Writes an input, either at random or by playing a sequence of choices again. All inputs are
//! written here, so all keep to the description.

use std::collections::HashSet;
use std::fmt::Write;

use rust_decimal::Decimal;

use super::choices::{Choice, Kind, Siblings};
use super::evaluate::{Allowed, Atom, Scope};
use super::limits::{LONGEST_GENERATED_INPUT, MOST_GENERATED_VALUES};
use super::resolve::Outline;
use super::size::rank;
use super::style::Style;
use super::syntax::{Bounds, Item, List, Piece, Problem, Repeat, Span, Statement, Value};

/// Values that a random input may draw in vain: to begin with, and for each that it keeps.
const SPARE_MISSES: usize = 200;
const MISSES_PER_VALUE: usize = 30;

pub struct Writer<'a> {
    outline: &'a Outline,
    /// Without one, the old choices are played.
    style: Option<Style<'a>>,
    pub text: String,
    pub choices: Vec<Choice>,
    /// For each name, every value that it has had, and where its current ones start.
    named: Vec<(Vec<Atom>, usize)>,
    /// Whether items of a list come before this one. They are written only once all are drawn.
    follows_an_item: bool,
    /// How many values were drawn and dropped.
    pub wasted: usize,
}

/// A point that the writer can go back to.
struct Mark {
    text: usize,
    choices: usize,
    named: Vec<usize>,
}

impl Scope for Writer<'_> {
    fn values(&self, name: usize) -> &[Atom] {
        let (all, current) = &self.named[name];
        &all[*current..]
    }
}

impl<'a> Writer<'a> {
    pub fn new(outline: &'a Outline, style: Option<Style<'a>>) -> Self {
        let named = vec![(Vec::new(), 0); outline.names];
        let (text, choices) = Default::default();
        Self { outline, style, text, choices, named, follows_an_item: false, wasted: 0 }
    }

    pub fn block(&mut self, block: &[Statement], mut old: Siblings) -> Result<(), Problem> {
        block.iter().try_for_each(|statement| self.statement(statement, &mut old))
    }

    fn statement(&mut self, statement: &Statement, old: &mut Siblings) -> Result<(), Problem> {
        match statement {
            Statement::Line(pieces) => {
                for piece in pieces {
                    match piece {
                        Piece::Text(text) => self.fixed(text),
                        Piece::Value(value) => self.value(value, old)?,
                    }
                }
                self.text.truncate(self.text.trim_end_matches([' ', '\t']).len());
                self.text.push('\n');
                Ok(())
            }
            Statement::Repeat(repeat) => self.repeat(repeat, old),
            Statement::OneOf(options) => {
                let (at, option, mut inner) = self.option(options.len(), old);
                self.statement(&options[option], &mut inner)?;
                self.close(at);
                Ok(())
            }
            Statement::Require(condition, _) => match self.holds(condition)? {
                true => Ok(()),
                false => Err(Problem::new(&condition.span, "this condition did not hold")),
            },
        }
    }

    /// A space around an empty list would be one too many.
    fn fixed(&mut self, text: &str) {
        let is_after_blank = self.text.is_empty() || self.text.ends_with([' ', '\n']);
        self.text += if is_after_blank { text.trim_start_matches(' ') } else { text };
    }

    fn repeat(&mut self, repeat: &Repeat, old: &mut Siblings) -> Result<(), Problem> {
        let (at, count, mut inner) = self.open_count(&repeat.count, old)?;
        let start = self.mark();
        let mut seen = HashSet::new();
        for _ in 0..count {
            let (_, group) = inner.take();
            self.until_valid(&repeat.count.span, |writer| {
                let (group_at, text_at) = (writer.choose(Kind::Group, 0), writer.text.len());
                writer.block(&repeat.body, group)?;
                writer.close(group_at);
                let lines = &writer.text[text_at..];
                let span = &repeat.count.span;
                if repeat.last_line.is_some() && lines.lines().next() == repeat.last_line.as_deref()
                {
                    return Err(Problem::new(span, "a repeat reads as the line after it"));
                }
                if repeat.is_distinct && !seen.insert(Atom::of_lines(lines)) {
                    return Err(too_few_different(span));
                }
                Ok(())
            })?;
        }
        for &name in &repeat.names {
            self.named[name].1 = start.named[name];
        }
        self.close(at);
        Ok(())
    }

    fn value(&mut self, value: &Value, old: &mut Siblings) -> Result<(), Problem> {
        let name = value.name.as_ref().map(|name| name.number);
        let is_size = name.is_some_and(|name| self.outline.sizes >> name & 1 == 1);
        let at = self.choices.len();
        self.follows_an_item = false;
        let atoms = match &value.list {
            Some(list) => self.list(value, list, old)?,
            None => vec![self.item(&value.item, is_size, old)?],
        };
        for (index, atom) in atoms.iter().enumerate() {
            if let (1.., Some(list)) = (index, &value.list) {
                self.fixed(&list.separator);
            }
            write!(self.text, "{atom}").expect("a String takes any write");
        }
        if let Some(name) = name {
            self.choices[at].name = Some(name as u8);
            let (all, current) = &mut self.named[name];
            *current = all.len();
            all.extend(atoms);
        }
        self.check_size(&value.span)
    }

    fn list(
        &mut self,
        value: &Value,
        list: &List,
        old: &mut Siblings,
    ) -> Result<Vec<Atom>, Problem> {
        let (at, count, mut inner) = self.open_count(&list.count, old)?;
        let mut seen = HashSet::new();
        let mut items = Vec::new();
        for _ in 0..count {
            let first = self.choices.len();
            let atom = self.until_valid(&value.span, |writer| {
                let atom = writer.item(&value.item, false, &mut inner)?;
                if list.is_distinct && !seen.insert(atom.clone()) {
                    return Err(too_few_different(&value.span));
                }
                Ok(atom)
            })?;
            items.push((atom, first..self.choices.len()));
            self.follows_an_item = true;
        }
        if list.is_sorted {
            // Only the first word may start with a space, so it has to stay the first.
            if let [(first @ Atom::Text(word), _), rest @ ..] = &items[..]
                && word.starts_with([' ', '\t'])
                && rest.iter().any(|(other, _)| other < first)
            {
                return Err(Problem::new(&value.span, "a word starts with a space"));
            }
            items.sort_by(|(one, _), (other, _)| one.cmp(other));
            let sorted = items.iter().flat_map(|(_, range)| &self.choices[range.clone()]);
            let sorted: Vec<Choice> = sorted.copied().collect();
            self.choices[at + 1..].copy_from_slice(&sorted);
        }
        self.close(at);
        Ok(items.into_iter().map(|(atom, _)| atom).collect())
    }

    /// Each item makes exactly one choice, with any others inside it.
    fn item(&mut self, item: &Item, is_size: bool, old: &mut Siblings) -> Result<Atom, Problem> {
        match item {
            Item::Number(numbers) => Ok(self.number_in(self.allowed(numbers)?, is_size, old)),
            Item::Fixed(text) => {
                old.take();
                self.choose(Kind::Group, 0);
                Ok(Atom::Text(text.clone()))
            }
            Item::Options(options) => {
                let (at, option, mut inner) = self.option(options.len(), old);
                let atom = self.item(&options[option], is_size, &mut inner)?;
                self.close(at);
                Ok(atom)
            }
            Item::Letters { alphabet, length } => self.word(alphabet, length, old).map(Atom::Text),
            Item::IndexOf(name) => {
                Ok(Atom::Number(self.index(self.positions(name), &name.span, old)?.into()))
            }
            Item::ValueOf(name) => {
                let index = self.index(self.values(name.number).len(), &name.span, old)?;
                Ok(self.values(name.number)[index].clone())
            }
        }
    }

    fn number_in(&mut self, allowed: Allowed, is_size: bool, old: &mut Siblings) -> Atom {
        let (old_value, mut inner) = old.take();
        let places = allowed.places;
        let (value, zeros) = match &mut self.style {
            Some(style) if is_size => (style.count(allowed), 0),
            Some(style) => (style.number(allowed), style.zeros(places)),
            None => (allowed.nearest(old_value), inner.take().0.clamp(0, places.into())),
        };
        let at = self.choose(Kind::Number { places }, value);
        let mut number = Decimal::from_i128_with_scale(value, places).normalize();
        if places > 0 {
            self.choose(Kind::Zeros, zeros);
            self.close(at);
            number.rescale(number.scale().max(zeros as u32));
        }
        Atom::Number(number)
    }

    fn word(
        &mut self,
        alphabet: &[char],
        length: &Bounds,
        old: &mut Siblings,
    ) -> Result<String, Problem> {
        let (old_length, mut inner) = old.take();
        let lengths = self.count(length)?;
        let positions = Allowed::whole(0, alphabet.len() - 1);
        let mut old_letter = || alphabet[positions.nearest(inner.take().0) as usize];
        let starts_line =
            !self.follows_an_item && (self.text.is_empty() || self.text.ends_with('\n'));
        let letters: Vec<char> = match &mut self.style {
            Some(style) => style.word(alphabet, lengths, starts_line),
            None => (0..lengths.nearest(old_length)).map(|_| old_letter()).collect(),
        };
        let kind = Kind::Count { names: length.names(), of_letters: true };
        let at = self.choose(kind, letters.len() as i128);
        for &letter in &letters {
            let position = alphabet.partition_point(|&other| rank(other) < rank(letter));
            self.choose(Kind::Letter, position as i128);
        }
        self.close(at);
        let word: String = letters.into_iter().collect();
        // Nobody could see such a space in a report, or tell it from the one between two values.
        if word.ends_with([' ', '\t']) || word.starts_with([' ', '\t']) && !starts_line {
            return Err(Problem::new(&length.span, "a word starts or ends with a space"));
        }
        Ok(word)
    }

    fn index(&mut self, length: usize, span: &Span, old: &mut Siblings) -> Result<usize, Problem> {
        if length == 0 {
            return Err(Problem::new(span, "this list is empty"));
        }
        let index = match &mut self.style {
            Some(style) => style.index(length),
            None => Allowed::whole(0, length - 1).nearest(old.take().0),
        };
        self.choose(Kind::Index, index);
        Ok(index as usize)
    }

    /// Where the choice is, what it is, and the old choices inside it.
    fn option<'o>(
        &mut self,
        options: usize,
        old: &mut Siblings<'o>,
    ) -> (usize, usize, Siblings<'o>) {
        let (old_option, inner) = old.take();
        let option = match &mut self.style {
            Some(style) => style.option(options),
            None => Allowed::whole(0, options - 1).nearest(old_option),
        };
        (self.choose(Kind::Option, option), option as usize, inner)
    }

    /// As [`Self::option`], for a count.
    fn open_count<'o>(
        &mut self,
        bounds: &Bounds,
        old: &mut Siblings<'o>,
    ) -> Result<(usize, i128, Siblings<'o>), Problem> {
        let (old_count, inner) = old.take();
        let allowed = self.count(bounds)?;
        let count = match &mut self.style {
            Some(style) => style.count(allowed),
            None => allowed.nearest(old_count),
        };
        let kind = Kind::Count { names: bounds.names(), of_letters: false };
        Ok((self.choose(kind, count), count, inner))
    }

    /// Records a choice, and gives its position.
    fn choose(&mut self, kind: Kind, value: i128) -> usize {
        self.choices.push(Choice::new(kind, value));
        if let Some(style) = &mut self.style {
            style.values_so_far = self.choices.len();
        }
        self.choices.len() - 1
    }

    /// All choices since the one at `at` belong to it.
    fn close(&mut self, at: usize) {
        self.choices[at].inner = self.choices.len() - at - 1;
    }

    /// Writes one item or one repeat. Random choices are drawn again if they break a rule.
    fn until_valid<T>(
        &mut self,
        span: &Span,
        mut write: impl FnMut(&mut Self) -> Result<T, Problem>,
    ) -> Result<T, Problem> {
        let start = self.mark();
        let outer_misses = self.style.as_ref().map_or(0, |style| style.misses);
        let mut misses = outer_misses;
        let written = loop {
            let result = write(self);
            self.check_size(span)?;
            let may_retry = self.wasted < SPARE_MISSES + MISSES_PER_VALUE * start.choices;
            match (result, &mut self.style) {
                (Err(_), Some(style)) if may_retry => {
                    misses += 1;
                    style.misses = misses;
                    self.go_back_to(&start);
                }
                (result, _) => break result?,
            }
        };
        if let Some(style) = &mut self.style {
            style.misses = outer_misses;
        }
        Ok(written)
    }

    fn mark(&self) -> Mark {
        let named = self.named.iter().map(|(all, _)| all.len()).collect();
        Mark { text: self.text.len(), choices: self.choices.len(), named }
    }

    fn go_back_to(&mut self, mark: &Mark) {
        self.wasted += (self.choices.len() - mark.choices).max(1);
        self.text.truncate(mark.text);
        self.choices.truncate(mark.choices);
        for ((all, _), &length) in self.named.iter_mut().zip(&mark.named) {
            all.truncate(length);
        }
    }

    fn check_size(&self, span: &Span) -> Result<(), Problem> {
        let is_too_large =
            self.choices.len() > MOST_GENERATED_VALUES || self.text.len() > LONGEST_GENERATED_INPUT;
        if is_too_large && self.style.is_some() {
            let message = format!(
                "a generated input may have {MOST_GENERATED_VALUES} values and {} MiB",
                LONGEST_GENERATED_INPUT >> 20
            );
            return Err(Problem::new(span, message));
        }
        Ok(())
    }
}

fn too_few_different(span: &Span) -> Problem {
    Problem::new(span, "there are too few different values for this many")
}
