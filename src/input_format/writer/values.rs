//! Writes one value: a number, a word, or a list of items or records.

use std::collections::HashSet;
use std::fmt::Write;

use rust_decimal::Decimal;

use super::{Writer, keep_distinct};
use crate::input_format::choices::{Choice, Counted, Kind, Siblings};
use crate::input_format::evaluate::{Allowed, Atom, Key, Scope};
use crate::input_format::size::rank;
use crate::input_format::syntax::{Bounds, Item, List, Numbers, Piece, Problem, Span, Value, has};

impl Writer<'_> {
    pub(super) fn value(&mut self, value: &Value, old: &mut Siblings) -> Result<(), Problem> {
        let name = value.name.as_ref().map(|name| name.number);
        let is_size = name.is_some_and(|name| has(self.outline.sizes, name));
        let at = self.choices.len();
        self.follows_an_item = false;
        let mut atoms = match &value.list {
            Some(list) => self.list(value, list, old)?,
            None => vec![self.item(&value.item, is_size, old)?],
        };
        let (open, close) = value.list.as_ref().map_or(("", ""), |it| it.brackets(atoms.len()));
        self.text += open;
        for (index, atom) in atoms.iter_mut().enumerate() {
            if let (1.., Some(list)) = (index, &value.list) {
                self.fixed(&list.separator);
            }
            if let (Item::Record(_), Atom::Text(record)) = (&value.item, &mut *atom) {
                self.fixed(record);
                *atom = Atom::of_lines(record);
            } else {
                write!(self.text, "{atom}").expect("a String takes any write");
            }
        }
        self.text += close;
        if let Some(name) = name {
            self.choices[at].name = Some(name as u8);
            let (all, current) = &mut self.named[name];
            *current = all.len();
            all.extend(atoms);
        }
        self.check_size(0, &value.span)
    }

    fn list(
        &mut self,
        value: &Value,
        list: &List,
        old: &mut Siblings,
    ) -> Result<Vec<Atom>, Problem> {
        let keeps_order = list.collection.is_some() && list.rules.sorted.is_none();
        let of = if keeps_order { Counted::Records } else { Counted::Items };
        let (at, count, mut inner) = self.open_count(&list.count, of, old)?;
        let start = self.mark();
        self.follows_an_item = !list.brackets(0).0.is_empty();
        let mut seen = HashSet::new();
        let mut items = Vec::new();
        for _ in 0..count {
            let first = self.choices.len();
            let (key, atom) = self.until_valid(&value.span, |writer| {
                let atom = writer.item(&value.item, false, &mut inner)?;
                let keys = match (&value.item, &atom) {
                    (Item::Record(_), Atom::Text(text)) if list.rules.exist() => {
                        writer.keys(&list.rules, &Atom::of_lines(text))
                    }
                    _ => writer.keys(&list.rules, &atom),
                };
                keep_distinct(&mut seen, keys.distinct, &value.span)?;
                Ok((keys.sorted, atom))
            })?;
            if let (Item::Record(_), Atom::Text(text)) = (&value.item, &atom) {
                self.unwritten += text.len();
            }
            items.push((key, atom, first..self.choices.len()));
            self.follows_an_item = true;
        }
        if list.rules.sorted.is_some() {
            // Only the first word may start with a space, so it has to stay the first.
            if let [(first @ Some(Key::Whole(Atom::Text(word))), ..), rest @ ..] = &items[..]
                && word.starts_with([' ', '\t'])
                && rest.iter().any(|(other, ..)| list.rules.order(other, first).is_lt())
            {
                return Err(Problem::new(&value.span, "a word starts with a space"));
            }
            items.sort_by(|(one, ..), (other, ..)| list.rules.order(one, other));
            let sorted = items.iter().flat_map(|(.., range)| &self.choices[range.clone()]);
            let sorted: Vec<Choice> = sorted.copied().collect();
            self.choices[at + 1..].copy_from_slice(&sorted);
        }
        self.unwritten = start.unwritten;
        self.gather(&list.names, &start);
        self.close(at);
        Ok(items.into_iter().map(|(_, atom, _)| atom).collect())
    }

    /// Each item makes exactly one choice, with any others inside it.
    fn item(&mut self, item: &Item, is_size: bool, old: &mut Siblings) -> Result<Atom, Problem> {
        match item {
            Item::Number(numbers) => self.number_in(numbers, is_size, old),
            Item::Record(pieces) => self.record(pieces, old).map(Atom::Text),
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
                Ok(Atom::Number(self.index(self.positions(name), &name.span, old)?.into(), 0))
            }
            Item::ValueOf(name) => {
                let index = self.index(self.values(name.number).len(), &name.span, old)?;
                Ok(self.values(name.number)[index].clone())
            }
        }
    }

    /// Its text is taken out again, since a list is written only once it is sorted.
    fn record(&mut self, pieces: &[Piece], old: &mut Siblings) -> Result<String, Problem> {
        let (_, mut inner) = old.take();
        let at = self.choose(Kind::Group, 0);
        // Stands for what will be before the record, so that no space is dropped yet.
        self.text.push('_');
        let start = self.text.len();
        self.pieces(pieces, &mut inner)?;
        self.close(at);
        let record = self.text.split_off(start);
        self.text.pop();
        Ok(record)
    }

    fn number_in(
        &mut self,
        numbers: &Numbers,
        is_size: bool,
        old: &mut Siblings,
    ) -> Result<Atom, Problem> {
        let allowed = self.allowed(numbers)?;
        let (old_value, mut inner) = old.take();
        let places = allowed.places;
        let (value, zeros) = match &mut self.style {
            Some(style) if is_size => (style.count(allowed), 0),
            Some(style) => (style.number(allowed), style.zeros(places)),
            None => (allowed.nearest(old_value), inner.take().0.clamp(0, places.into())),
        };
        let at = self.choose(Kind::Number { places }, value);
        let mut number = Decimal::from_i128_with_scale(value, places).normalize();
        if numbers.spelling.is_fixed {
            number.rescale(places);
        } else if places > 0 {
            self.choose(Kind::Zeros, zeros);
            self.close(at);
            number.rescale(number.scale().max(zeros as u32));
        }
        Ok(Atom::Number(number, numbers.spelling.width))
    }

    fn word(
        &mut self,
        alphabet: &[char],
        length: &Bounds,
        old: &mut Siblings,
    ) -> Result<String, Problem> {
        let (old_length, mut inner) = old.take();
        let lengths = self.count(length)?;
        self.check_size(lengths.low, &length.span)?;
        let positions = Allowed::whole(0, alphabet.len() - 1);
        let mut old_letter = || alphabet[positions.nearest(inner.take().0) as usize];
        let starts_line = !self.follows_an_item && self.text.len() == self.line_start;
        let letters: Vec<char> = match &mut self.style {
            Some(style) => style.word(alphabet, lengths, starts_line),
            None => (0..lengths.nearest(old_length)).map(|_| old_letter()).collect(),
        };
        let kind = Kind::Count { names: length.names(), of: Counted::Letters };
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
}
