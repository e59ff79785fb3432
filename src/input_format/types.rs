//! What can be known of an expression before any input is made: its type, and how large it gets.

use super::limits::MOST_DECIMALS;
use super::syntax::{Expression, Form, Function, Name, Operator, Problem};

/// Holds every value that something can have, and perhaps more.
#[derive(Clone, Copy, Debug)]
pub struct Interval {
    pub low: f64,
    pub high: f64,
}

impl Interval {
    pub const ONE: Self = Self { low: 1.0, high: 1.0 };

    pub fn only(number: f64) -> Self {
        Self { low: number, high: number }
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// For an operation that is at its least and most where both operands are at an end.
    pub fn combine(self, other: Self, operation: fn(f64, f64) -> f64) -> Self {
        let corners = [self.low, self.high].into_iter().flat_map(|left| {
            [other.low, other.high].map(|right| Self::only(operation(left, right)))
        });
        corners.reduce(Self::union).unwrap_or(self)
    }

    fn magnitude(self) -> f64 {
        self.low.abs().max(self.high.abs())
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Type {
    Number { values: Interval, places: u32 },
    Text { length: Interval },
    Condition,
}

/// A name that can be used.
#[derive(Clone)]
pub struct Declared {
    pub text: String,
    pub number: usize,
    /// Of the value, or of each item.
    pub item: Type,
    /// For a list.
    pub count: Option<Interval>,
}

/// The names that can be used at one point. A later one hides an earlier one that reads the same.
#[derive(Default)]
pub struct Names(pub Vec<Declared>);

impl Names {
    /// Also fills in `name`.
    pub fn look_up(&self, name: &mut Name) -> Result<&Declared, Problem> {
        let Some(known) = self.0.iter().rfind(|known| known.text == name.text) else {
            let text = &name.text;
            let message = format!(
                "no earlier value is named `{text}`; name one as in `{{{text}: 1..10}}`, or write \
                 `{{word}}` for a word, or `{{[a-z] 1..10}}` for letters of your choice"
            );
            return Err(Problem::new(&name.span, message));
        };
        (name.number, name.is_list) = (known.number, known.count.is_some());
        Ok(known)
    }

    pub fn condition(&self, expression: &mut Expression) -> Result<(), Problem> {
        match self.type_of(expression)? {
            Type::Condition => Ok(()),
            _ => Err(Problem::new(&expression.span, "expected a comparison, such as `a < b`")),
        }
    }

    /// Its values and its most decimals.
    pub fn number(&self, expression: &mut Expression) -> Result<(Interval, u32), Problem> {
        match self.type_of(expression)? {
            Type::Number { values, places } => Ok((values, places)),
            _ => Err(Problem::new(&expression.span, "expected a number")),
        }
    }

    fn type_of(&self, expression: &mut Expression) -> Result<Type, Problem> {
        match &mut expression.form {
            Form::Number(number) => {
                Ok(Type::Number { values: Interval::only(number.as_f64()), places: number.scale() })
            }
            Form::Text(text) => {
                Ok(Type::Text { length: Interval::only(text.chars().count() as f64) })
            }
            Form::Name(name) => match self.look_up(name)? {
                Declared { count: None, item, .. } => Ok(*item),
                Declared { text, .. } => {
                    let message =
                        format!("`{text}` is a list; expected one value, such as `len({text})`");
                    Err(Problem::new(&expression.span, message))
                }
            },
            Form::Call(function @ (Function::Len | Function::Letters), arguments) => {
                let [argument] = &mut arguments[..] else {
                    return Err(Problem::new(&expression.span, "expected one list or word"));
                };
                self.length(function, argument)
            }
            Form::Call(function, arguments) => self.call(*function, arguments),
            Form::Arithmetic(operator, parts) => {
                let [left, right] = &mut **parts;
                Ok(arithmetic(operator, self.number(left)?, self.number(right)?))
            }
            Form::Compare(first, rest) => {
                const UNLIKE: &str = "compare two numbers or two words";
                let is_text = matches!(self.type_of(first)?, Type::Text { .. });
                for part in [&mut **first].into_iter().chain(rest.iter_mut().map(|it| &mut it.1)) {
                    match self.type_of(part)? {
                        Type::Text { .. } if is_text => {}
                        Type::Number { .. } if !is_text => {}
                        _ => return Err(Problem::new(&part.span, UNLIKE)),
                    }
                }
                Ok(Type::Condition)
            }
            Form::And(parts) | Form::Or(parts) => {
                parts.iter_mut().try_for_each(|part| self.condition(part))?;
                Ok(Type::Condition)
            }
            Form::Not(inner) => self.condition(inner).map(|()| Type::Condition),
        }
    }

    /// The list that `expression` names, if it does.
    fn list(&self, expression: &mut Expression) -> Result<Option<(Type, Interval)>, Problem> {
        let Form::Name(name) = &mut expression.form else { return Ok(None) };
        let known = self.look_up(name)?;
        Ok(known.count.map(|count| (known.item, count)))
    }

    fn length(&self, function: &mut Function, argument: &mut Expression) -> Result<Type, Problem> {
        if let Some((_, values)) = self.list(argument)? {
            return Ok(Type::Number { values, places: 0 });
        }
        *function = Function::Letters;
        match self.type_of(argument)? {
            Type::Text { length } => Ok(Type::Number { values: length, places: 0 }),
            _ => Err(Problem::new(&argument.span, "expected a list or a word")),
        }
    }

    fn call(&self, function: Function, arguments: &mut [Expression]) -> Result<Type, Problem> {
        let (mut result, mut most_places) = (None::<Interval>, 0);
        for argument in arguments {
            let (mut values, places, count) = match self.list(argument)? {
                Some((Type::Number { values, places }, count)) => (values, places, count),
                Some(_) => return Err(Problem::new(&argument.span, "expected numbers")),
                None => {
                    self.number(argument).map(|(values, places)| (values, places, Interval::ONE))?
                }
            };
            let operation: fn(f64, f64) -> f64 = match function {
                Function::Min => f64::min,
                Function::Max => f64::max,
                _ => {
                    values = values.combine(count, |value, count| value * count);
                    |left, right| left + right
                }
            };
            result = Some(result.map_or(values, |so_far| so_far.combine(values, operation)));
            most_places = most_places.max(places);
        }
        Ok(Type::Number { values: result.unwrap_or(Interval::ONE), places: most_places })
    }
}

fn arithmetic(operator: &mut Operator, left: (Interval, u32), right: (Interval, u32)) -> Type {
    let ((left, left_places), (right, right_places)) = (left, right);
    let mut places = left_places.max(right_places);
    let around_zero = |most: f64| Interval { low: -most, high: most };
    let values = match operator {
        Operator::Add => left.combine(right, |left, right| left + right),
        Operator::Subtract => left.combine(right, |left, right| left - right),
        Operator::Multiply => {
            places = (left_places + right_places).min(MOST_DECIMALS);
            left.combine(right, |left, right| left * right)
        }
        Operator::Remainder => around_zero(right.magnitude()),
        Operator::Divide | Operator::DivideWhole => {
            if places == 0 {
                *operator = Operator::DivideWhole;
            }
            if right.low <= 0.0 && right.high >= 0.0 {
                around_zero(left.magnitude() * 10_f64.powi(right_places as i32))
            } else if places == 0 {
                left.combine(right, |left, right| (left / right).floor())
            } else {
                left.combine(right, |left, right| left / right)
            }
        }
    };
    Type::Number { values, places }
}
