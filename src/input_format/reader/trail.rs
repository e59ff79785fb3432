//! What has been read so far. An input may fit its description in several ways for a while, so
//! there are many trails, which share their beginnings.

use std::cell::OnceCell;
use std::iter;
use std::rc::Rc;

use crate::input_format::choices::{Choice, Kind};
use crate::input_format::evaluate::{Atom, Scope};

pub enum Event {
    Choice(i128),
    /// The start of a choice that has others inside it, and its end with its value.
    Open,
    Close(i128),
    /// A value or a list's item that has this name.
    Named(usize, Atom),
}

/// The last event of a trail.
pub type End = Option<usize>;

/// Each event, with the one before it.
#[derive(Default)]
pub struct Trails(Vec<(End, Event)>);

impl Trails {
    pub fn add(&mut self, end: End, event: Event) -> End {
        self.0.push((end, event));
        Some(self.0.len() - 1)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// The events after `from`, up to `to`.
    fn between(&self, from: End, to: End) -> Vec<&Event> {
        let backwards = iter::successors(to, |&at| self.0[at].0).take_while(|&at| Some(at) != from);
        let mut events: Vec<&Event> = backwards.map(|at| &self.0[at].1).collect();
        events.reverse();
        events
    }

    /// Only their values and their nesting are known. Playing them gives the rest.
    pub fn choices(&self, end: End) -> Vec<Choice> {
        let (mut choices, mut open) = (Vec::new(), Vec::new());
        for event in self.between(None, end) {
            match *event {
                Event::Choice(value) => choices.push(Choice::new(Kind::Group, value)),
                Event::Open => {
                    open.push(choices.len());
                    choices.push(Choice::new(Kind::Group, 0));
                }
                Event::Close(value) => {
                    let at = open.pop().expect("each choice is opened before it is closed");
                    (choices[at].value, choices[at].inner) = (value, choices.len() - at - 1);
                }
                Event::Named(..) => {}
            }
        }
        choices
    }
}

/// One way to have read the input up to a point.
#[derive(Clone, Default)]
pub struct Reading {
    pub at: usize,
    pub end: End,
    pub names: Option<Rc<Binding>>,
}

/// A name, and the part of the trail that has its values.
pub struct Binding {
    name: usize,
    from: End,
    to: End,
    /// Gathered on demand, since most readings come to nothing.
    values: OnceCell<Vec<Atom>>,
    earlier: Option<Rc<Binding>>,
}

impl Reading {
    /// Gives `name` the values that were read for it since `from`.
    pub fn bind(&mut self, name: usize, from: End) {
        let (earlier, values) = (self.names.take(), OnceCell::new());
        self.names = Some(Rc::new(Binding { name, from, to: self.end, values, earlier }));
    }

    /// Two readings with one key go on in the same way.
    pub fn key(&self) -> (usize, Option<*const Binding>) {
        (self.at, self.names.as_ref().map(Rc::as_ptr))
    }
}

pub struct Known<'a>(pub &'a Trails, pub &'a Reading);

impl Scope for Known<'_> {
    fn values(&self, name: usize) -> &[Atom] {
        let Self(trails, reading) = self;
        let mut bindings =
            iter::successors(reading.names.as_deref(), |later| later.earlier.as_deref());
        let binding = bindings.find(|binding| binding.name == name);
        let binding = binding.expect("`resolve` has seen that the name has a value here");
        binding.values.get_or_init(|| {
            let value = |event: &Event| match event {
                Event::Named(own, atom) if *own == name => Some(atom.clone()),
                _ => None,
            };
            trails.between(binding.from, binding.to).into_iter().filter_map(value).collect()
        })
    }
}
