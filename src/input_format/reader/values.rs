//! Reads the pieces of a line or of a record, and the lists among them.

use itertools::Itertools;

use super::input::Next;
use super::items::Items;
use super::trail::{Event, Reading};
use super::{Reader, Step};
use crate::input_format::evaluate::Atom;
use crate::input_format::syntax::{Item, List, Piece, Value};

impl Reader<'_> {
    /// `after` is what follows the last piece.
    pub(super) fn pieces(
        &mut self,
        pieces: &[Piece],
        after: Next,
        mut readings: Vec<Reading>,
    ) -> Vec<Reading> {
        for (index, piece) in pieces.iter().enumerate() {
            let next = match pieces.get(index + 1) {
                Some(Piece::Text(text)) => Next::Text(text, &Next::Blank),
                Some(Piece::Value(_)) => Next::Value,
                None => after,
            };
            readings = self.advance(readings, |reader, from| match piece {
                Piece::Text(text) => reader.fixed(text, from).into_iter().collect(),
                Piece::Value(value) => reader.value(value, next, from),
            });
        }
        readings
    }

    fn value(&mut self, value: &Value, next: Next, from: Reading) -> Vec<Reading> {
        let mut readings = match &value.list {
            None => {
                self.item(value, next, &from).into_iter().map(|(reading, ..)| reading).collect()
            }
            Some(list) => self.list(value, list, next, &from),
        };
        let inner = value.list.iter().flat_map(|list| &list.names);
        for &name in inner.chain(value.name.as_ref().map(|name| &name.number)) {
            readings.iter_mut().for_each(|reading| reading.bind(name, from.end));
        }
        readings
    }

    fn list(&mut self, value: &Value, list: &List, next: Next, from: &Reading) -> Vec<Reading> {
        let [(_, after_one), (_, after_more)] = [1, 2].map(|items| list.brackets(items));
        let closing = Next::Text(after_one, &Next::Text(after_more, &Next::Blank));
        let next = Next::Text(&list.separator, if after_one.is_empty() { &next } else { &closing });
        let mut readings = Vec::new();
        for open in [1, 0].map(|items| list.brackets(items).0).into_iter().dedup() {
            let Some(opened) = self.fixed(open, from.clone()) else { continue };
            let ends =
                self.counted(&list.count, &list.rules, &opened, |reader, before, is_first| {
                    let before =
                        if is_first { Some(before) } else { reader.fixed(&list.separator, before) };
                    before.map(|before| reader.item(value, next, &before)).unwrap_or_default()
                });
            for (end, items) in ends.into_iter().filter(|end| list.brackets(end.1).0 == open) {
                // The comma that a tuple of one needs is allowed in a longer one.
                let has_comma = items > 1 && self.input.after_text(end.at, after_one).is_some();
                let close = if has_comma { after_one } else { list.brackets(items).1 };
                readings.extend(self.fixed(close, end));
            }
        }
        readings
    }

    fn item(&mut self, value: &Value, next: Next, from: &Reading) -> Vec<Step> {
        let found = match &value.item {
            Item::Record(pieces) => {
                let opened = self.record(from.clone(), Event::Open);
                let readings = self.pieces(pieces, next, vec![opened]).into_iter();
                let close = |reading: Reading| {
                    let text = &self.input.text[from.at..reading.at];
                    // A record may be read in very many ways, so its text is kept only if needed.
                    let has_rules = value.list.as_ref().is_some_and(|list| list.rules.exist());
                    let atom =
                        Atom::of_lines(if has_rules || value.name.is_some() { text } else { "" });
                    (self.record(reading, Event::Close(0)), atom)
                };
                readings.map(close).collect()
            }
            item => {
                Items { input: &mut self.input, trails: &mut self.trails, next }.read(item, from)
            }
        };
        let named = |(reading, atom): (Reading, Atom)| match &value.name {
            Some(name) => {
                (self.record(reading, Event::Named(name.number, atom.clone())), from.at, atom)
            }
            None => (reading, from.at, atom),
        };
        found.into_iter().map(named).collect()
    }
}
