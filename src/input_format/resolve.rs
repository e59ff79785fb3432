//! Ties each use of a name to its value, and refuses a description that is too large or that
//! plainly allows no input.

use std::mem;

use super::limits::{MOST_DIGITS, MOST_NAMES, MOST_VALUES};
use super::syntax::{
    Bounds, Form, Item, NameSet, Numbers, Piece, Problem, Repeat, Span, Statement, Value,
};
use super::types::{Interval, Known, Names, Type};

/// What is learnt of the description as a whole.
#[derive(Default)]
pub struct Outline {
    /// How many names there are.
    pub names: usize,
    /// Those that say how many items, letters or lines there are.
    pub sizes: NameSet,
}

pub fn resolve(statements: &mut [Statement]) -> Result<Outline, Problem> {
    let mut resolver = Resolver::default();
    resolver.block(statements, 1.0)?;
    let Resolver { mut outline, uses, required, too_large, .. } = resolver;
    // A name that a size is made of is a size too.
    for (name, used) in uses.iter().enumerate().rev() {
        if outline.sizes >> name & 1 == 1 {
            outline.sizes |= used;
        }
    }
    // A condition such as `n * m <= 100` may keep the input far smaller than its ranges say.
    match too_large.filter(|_| required & outline.sizes == 0) {
        Some(span) => Err(too_many_values(&span)),
        None => Ok(outline),
    }
}

fn too_many_values(span: &Span) -> Problem {
    let message = format!("an input may have {MOST_VALUES} values, and this allows more");
    Problem::new(span, message)
}

#[derive(Default)]
struct Resolver {
    outline: Outline,
    names: Names,
    /// For each name, those that its range uses.
    uses: Vec<NameSet>,
    /// Those that a `require` uses.
    required: NameSet,
    /// The first count that, with the counts around it, allows too many values.
    too_large: Option<Span>,
}

impl Resolver {
    /// The block is written up to `times` times.
    fn block(&mut self, statements: &mut [Statement], times: f64) -> Result<(), Problem> {
        let mut next_line = None;
        for statement in statements.iter_mut().rev() {
            let after = mem::replace(&mut next_line, fixed_line(statement));
            if let Statement::Repeat(repeat) = statement {
                repeat.last_line = after.filter(|_| repeat.count.high.is_some());
            }
        }
        statements.iter_mut().try_for_each(|statement| self.statement(statement, times))
    }

    fn statement(&mut self, statement: &mut Statement, times: f64) -> Result<(), Problem> {
        match statement {
            Statement::Line(pieces) => pieces.iter_mut().try_for_each(|piece| match piece {
                Piece::Text(_) => Ok(()),
                Piece::Value(value) => self.value(value, times),
            }),
            Statement::Repeat(repeat) => self.repeat(repeat, times),
            Statement::OneOf(options) => options.iter_mut().try_for_each(|option| {
                if let Statement::Require(condition, _) = option {
                    let message =
                        "expected a line of input; `require` cannot be one of the options";
                    return Err(Problem::new(&condition.span, message));
                }
                // A name that is given in one option has no value if another is taken.
                let outer = self.names.0.len();
                self.statement(option, times)?;
                self.names.0.truncate(outer);
                Ok(())
            }),
            Statement::Require(condition, _) => {
                self.names.condition(condition)?;
                self.required |= condition.names();
                Ok(())
            }
        }
    }

    fn repeat(&mut self, repeat: &mut Repeat, times: f64) -> Result<(), Problem> {
        let count = self.count(&mut repeat.count, times)?;
        let outer = self.names.0.len();
        self.block(&mut repeat.body, times * count.high)?;
        for known in &mut self.names.0[outer..] {
            let each_time = known.count.unwrap_or(Interval::ONE);
            known.count = Some(each_time.combine(count, |each, times| each * times));
            repeat.names.push(known.number);
        }
        Ok(())
    }

    fn value(&mut self, value: &mut Value, times: f64) -> Result<(), Problem> {
        let count =
            value.list.as_mut().map(|list| self.count(&mut list.count, times)).transpose()?;
        let item = self.item(&mut value.item, times * count.map_or(1.0, |count| count.high))?;
        let Some(name) = &mut value.name else { return Ok(()) };
        if self.outline.names == MOST_NAMES {
            return Err(Problem::new(&name.span, format!("there may be {MOST_NAMES} names")));
        }
        name.number = self.outline.names;
        self.outline.names += 1;
        self.uses.push(match &value.item {
            Item::Number(numbers) => numbers.bounds.names(),
            _ => 0,
        });
        self.names.0.push(Known { text: name.text.clone(), number: name.number, item, count });
        Ok(())
    }

    fn item(&mut self, item: &mut Item, times: f64) -> Result<Type, Problem> {
        match item {
            Item::Number(numbers) => {
                // `{name}` says an earlier word again.
                if let (Form::Name(name), None) =
                    (&mut numbers.bounds.low.form, &numbers.bounds.high)
                    && let Known { item: text @ Type::Text { .. }, count: None, .. } =
                        *self.names.look_up(name)?
                {
                    *item = Item::ValueOf(name.clone());
                    return Ok(text);
                }
                self.numbers(numbers)
            }
            Item::Fixed(text) => {
                Ok(Type::Text { length: Interval::only(text.chars().count() as f64) })
            }
            Item::Letters { length, .. } => Ok(Type::Text { length: self.count(length, times)? }),
            Item::Options(options) => {
                let first = self.item(&mut options[0], times)?;
                let mut others = options[1..].iter_mut();
                others
                    .try_fold(first, |so_far, option| Ok(either(so_far, self.item(option, times)?)))
            }
            Item::IndexOf(name) => match *self.names.look_up(name)? {
                Known { count: Some(length), .. } | Known { item: Type::Text { length }, .. } => {
                    let values = Interval { low: 0.0, high: length.high - 1.0 };
                    Ok(Type::Number { values, places: 0 })
                }
                _ => Err(Problem::new(&name.span, "expected the name of a list or of a word")),
            },
            Item::ValueOf(name) => match *self.names.look_up(name)? {
                Known { count: Some(_), item, .. } => Ok(item),
                _ => Err(Problem::new(&name.span, "expected the name of a list")),
            },
        }
    }

    fn numbers(&self, numbers: &mut Numbers) -> Result<Type, Problem> {
        let (values, places) = self.bounds(&mut numbers.bounds)?;
        numbers.places = places.max(numbers.step.map_or(0, |step| step.scale()));
        let largest = 10_f64.powi((MOST_DIGITS - numbers.places) as i32);
        if values.low < -largest || values.high > largest {
            let message = format!("a number may have {MOST_DIGITS} digits, and this allows more");
            return Err(Problem::new(&numbers.bounds.span, message));
        }
        Ok(Type::Number { values, places: numbers.places })
    }

    fn count(&mut self, bounds: &mut Bounds, times: f64) -> Result<Interval, Problem> {
        let (count, places) = self.bounds(bounds)?;
        if places > 0 {
            return Err(Problem::new(&bounds.span, "expected a whole number as a count"));
        }
        if count.high > MOST_VALUES as f64 && self.required & bounds.names() == 0 {
            return Err(too_many_values(&bounds.span));
        }
        if times * count.high > MOST_VALUES as f64 {
            self.too_large.get_or_insert(bounds.span.clone());
        }
        self.outline.sizes |= bounds.names();
        Ok(Interval { low: count.low.max(0.0), high: count.high.max(0.0) })
    }

    fn bounds(&self, bounds: &mut Bounds) -> Result<(Interval, u32), Problem> {
        let (low, low_places) = self.names.number(&mut bounds.low)?;
        let (high, high_places) = match &mut bounds.high {
            Some(high) => self.names.number(high)?,
            None => (low, low_places),
        };
        if low.low > high.high {
            let message = "this range is empty; expected the lower end first";
            return Err(Problem::new(&bounds.span, message));
        }
        Ok((Interval { low: low.low, high: high.high }, low_places.max(high_places)))
    }
}

/// The type of a value that has one of two.
fn either(one: Type, other: Type) -> Type {
    let length = |of| match of {
        Type::Text { length } => length,
        _ => Interval { low: 1.0, high: f64::from(MOST_DIGITS) + 2.0 },
    };
    match (one, other) {
        (Type::Number { values, places }, Type::Number { values: more, places: also }) => {
            Type::Number { values: values.union(more), places: places.max(also) }
        }
        _ => Type::Text { length: length(one).union(length(other)) },
    }
}

/// The text of a line that has no choices in it.
fn fixed_line(statement: &Statement) -> Option<String> {
    let Statement::Line(pieces) = statement else { return None };
    let text = |piece: &Piece| match piece {
        Piece::Text(text) => Some(text.clone()),
        Piece::Value(value) => match &value.item {
            Item::Fixed(text) if value.list.is_none() => Some(text.clone()),
            _ => None,
        },
    };
    pieces.iter().map(text).collect()
}
