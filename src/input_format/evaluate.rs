//! The values of expressions, given the values that have names.

use std::fmt;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::limits::MOST_DIGITS;
use super::syntax::{
    Bounds, Branch, Expression, Fields, Form, Function, Name, Numbers, Operator, Problem, Relation,
    Rules, Statement,
};

/// One number or word of an input.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Atom {
    /// With the digits before the point that it is padded to.
    Number(Decimal, usize),
    Text(String),
}

impl Atom {
    /// Stands for one repeat or record. Spacing does not tell two of them apart.
    pub fn of_lines(lines: &str) -> Self {
        Self::Text(lines.split_ascii_whitespace().join(" "))
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number, 0) => number.fmt(f),
            Self::Number(number, width) => {
                let digits = number.abs().to_string();
                let zeros = width.saturating_sub(digits.find('.').unwrap_or(digits.len()));
                let sign = if *number < Decimal::ZERO { "-" } else { "" };
                write!(f, "{sign}{}{digits}", "0".repeat(zeros))
            }
            Self::Text(text) => f.write_str(text),
        }
    }
}

/// What `distinct` or `sorted` compares of one item.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Key {
    Whole(Atom),
    Fields(Vec<Vec<Atom>>),
}

/// An item's key for each of its list's rules.
pub struct Keys {
    /// Each with the rule's position.
    pub distinct: Vec<(usize, Key)>,
    pub sorted: Option<Key>,
}

/// The numbers that a range allows, as multiples of its last decimal place.
#[derive(Clone, Copy, Debug)]
pub struct Allowed {
    pub low: i128,
    /// A whole number of steps above `low`.
    pub high: i128,
    pub step: i128,
    pub places: u32,
}

impl Allowed {
    pub fn whole(low: usize, high: usize) -> Self {
        Self { low: low as i128, high: high as i128, step: 1, places: 0 }
    }

    pub fn nearest(self, value: i128) -> i128 {
        let above = value.clamp(self.low, self.high) - self.low;
        self.low + (above + self.step / 2) / self.step * self.step
    }

    pub fn contains(self, value: i128) -> bool {
        self.nearest(value) == value
    }
}

/// Whatever knows the named values so far.
pub trait Scope {
    /// One value, or those of a list.
    fn values(&self, name: usize) -> &[Atom];

    /// How many positions a list or a word has.
    fn positions(&self, name: &Name) -> usize {
        match self.values(name.number) {
            [Atom::Text(word)] if !name.is_list => word.chars().count(),
            values => values.len(),
        }
    }

    /// For the item that has just ended, which is `whole`.
    fn keys(&self, rules: &Rules, whole: &Atom) -> Keys {
        let key = |fields: &Fields| match &fields[..] {
            [] => Key::Whole(whole.clone()),
            names => Key::Fields(names.iter().map(|it| self.values(it.number).to_vec()).collect()),
        };
        let distinct = rules.distinct.iter().map(key).enumerate().collect();
        Keys { distinct, sorted: rules.sorted.as_ref().map(key) }
    }

    /// The lines under the first condition that holds.
    fn branch<'b>(&self, branches: &'b [Branch]) -> Result<&'b [Statement], Problem> {
        for Branch { condition, body } in branches {
            if condition.as_ref().map_or(Ok(true), |condition| self.holds(condition))? {
                return Ok(body);
            }
        }
        Ok(&[])
    }

    fn holds(&self, condition: &Expression) -> Result<bool, Problem> {
        Ok(match &condition.form {
            Form::Not(inner) => !self.holds(inner)?,
            // Later parts may divide by what an earlier part has shown not to be 0.
            Form::And(parts) => {
                parts.iter().try_fold(true, |all, part| Ok(all && self.holds(part)?))?
            }
            Form::Or(parts) => {
                parts.iter().try_fold(false, |any, part| Ok(any || self.holds(part)?))?
            }
            Form::Compare(first, rest) => {
                let mut left = self.atom(first)?;
                for (relation, right) in rest {
                    let right = self.atom(right)?;
                    if !relation.holds(&left, &right) {
                        return Ok(false);
                    }
                    left = right;
                }
                true
            }
            _ => unreachable!("`resolve` has seen that it is a condition"),
        })
    }

    fn atom(&self, expression: &Expression) -> Result<Atom, Problem> {
        match &expression.form {
            Form::Text(text) => Ok(Atom::Text(text.clone())),
            Form::Name(name) => Ok(match &self.values(name.number)[0] {
                Atom::Number(number, _) => Atom::Number(*number, 0),
                text => text.clone(),
            }),
            _ => self.number(expression).map(|number| Atom::Number(number, 0)),
        }
    }

    fn number(&self, expression: &Expression) -> Result<Decimal, Problem> {
        let number = match &expression.form {
            Form::Number(number) => Some(*number),
            Form::Arithmetic(operator, parts) => {
                operator.apply(self.number(&parts[0])?, self.number(&parts[1])?)
            }
            Form::Call(Function::Letters, word) => {
                Some(self.atom(&word[0])?.to_string().chars().count().into())
            }
            Form::Call(Function::Len, list) => match &list[0].form {
                Form::Name(name) => Some(self.values(name.number).len().into()),
                _ => None,
            },
            Form::Call(Function::Min, parts) => self.numbers(parts)?.into_iter().min(),
            Form::Call(Function::Max, parts) => self.numbers(parts)?.into_iter().max(),
            Form::Call(Function::Sum, parts) => {
                self.numbers(parts)?.into_iter().try_fold(Decimal::ZERO, Decimal::checked_add)
            }
            _ => self.numbers(std::slice::from_ref(expression))?.pop(),
        };
        let message = "this divides by 0, is too large, or needs an item of an empty list";
        number.ok_or_else(|| Problem::new(&expression.span, message))
    }

    /// A list among `parts` gives all its numbers.
    fn numbers(&self, parts: &[Expression]) -> Result<Vec<Decimal>, Problem> {
        let mut numbers = Vec::new();
        for part in parts {
            let Form::Name(name) = &part.form else {
                numbers.push(self.number(part)?);
                continue;
            };
            numbers.extend(self.values(name.number).iter().filter_map(|value| match value {
                Atom::Number(number, _) => Some(number),
                Atom::Text(_) => None,
            }));
        }
        Ok(numbers)
    }

    fn allowed(&self, numbers: &Numbers) -> Result<Allowed, Problem> {
        let Numbers { bounds, step, places, .. } = numbers;
        let [low, high] = bounds.ends();
        let (low, high) = (self.number(low)?, self.number(high)?);
        let too_large = || Problem::new(&bounds.span, "these numbers are too large");
        let units = |number| in_units(number, *places).ok_or_else(too_large);
        let step = step.map_or(Ok(Decimal::ONE), units)?.as_i128();
        let (first, last) = (units(low)?.ceil().as_i128(), units(high)?.floor().as_i128());
        if first > last {
            let message = format!("no number is at least {low} and at most {high}");
            return Err(Problem::new(&bounds.span, message));
        }
        Ok(Allowed { low: first, high: last - (last - first) % step, step, places: *places })
    }

    /// How many items or letters there may be.
    fn count(&self, bounds: &Bounds) -> Result<Allowed, Problem> {
        let [low, high] = bounds.ends();
        let (low, high) = (self.number(low)?.as_i128(), self.number(high)?.as_i128());
        if low.max(0) > high {
            let message = format!("no count is at least {} and at most {high}", low.max(0));
            return Err(Problem::new(&bounds.span, message));
        }
        Ok(Allowed { low: low.max(0), high, step: 1, places: 0 })
    }
}

/// `number` as a multiple of the last of its `places`.
pub fn in_units(number: Decimal, places: u32) -> Option<Decimal> {
    let largest = Decimal::from_i128_with_scale(10_i128.pow(MOST_DIGITS), 0);
    number.checked_mul(10_u64.pow(places).into()).filter(|units| units.abs() <= largest)
}

impl Operator {
    fn apply(self, left: Decimal, right: Decimal) -> Option<Decimal> {
        match self {
            Self::Add => left.checked_add(right),
            Self::Subtract => left.checked_sub(right),
            Self::Multiply => left.checked_mul(right),
            Self::Divide => left.checked_div(right),
            Self::DivideWhole => Some(left.checked_div(right)?.floor()),
            Self::Remainder => {
                left.checked_sub(Self::DivideWhole.apply(left, right)?.checked_mul(right)?)
            }
        }
    }
}

impl Relation {
    fn holds(self, left: &Atom, right: &Atom) -> bool {
        match self {
            Self::Less => left < right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
            Self::Unequal => left != right,
            Self::AtLeast => left >= right,
            Self::Greater => left > right,
        }
    }
}
