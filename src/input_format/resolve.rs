//! Ties each use of a name to its value, and refuses a description that is too large or that
//! plainly allows no input.

use std::mem;

use itertools::Itertools;

use super::files;
use super::limits::{MOST_DIGITS, MOST_HIDDEN_VALUES, MOST_NAMES, MOST_VALUES};
use super::syntax::{
    Bounds, Branch, Expression, Form, Item, NameSet, Numbers, Piece, Problem, Relation, Repeat,
    Rules, Span, Spelling, Statement, Value, has,
};
use super::types::{Declared, Interval, Names, Type};

/// What is learnt of the description as a whole.
#[derive(Default)]
pub struct Outline {
    /// How many names there are.
    pub names: usize,
    /// Those that say how many items, letters or lines there are.
    pub sizes: NameSet,
    pub has_files: bool,
}

pub fn resolve(statements: &mut [Statement]) -> Result<Outline, Problem> {
    let mut resolver = Resolver::default();
    resolver.outline.has_files = files::resolve(statements)?;
    resolver.block(statements, 1.0)?;
    let Resolver { mut outline, uses, required, too_large, .. } = resolver;
    // A name that a size is made of is a size too.
    for (name, used) in uses.iter().enumerate().rev() {
        if has(outline.sizes, name) {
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
    /// For each name, the texts that it is one of. There are none if it can be anything else.
    options: Vec<Vec<String>>,
    /// Numbers that are padded or have fixed decimals.
    spelled: NameSet,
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
            Statement::Line(pieces, _) => self.pieces(pieces, times),
            Statement::Hidden(value) => self.hidden(value, times),
            Statement::If(branches) => {
                branches.iter_mut().try_for_each(|it| self.branch(it, times))
            }
            Statement::File(file) => {
                self.pieces(&mut file.heading, times)?;
                self.block(&mut file.body, times)
            }
            Statement::Repeat(repeat) => self.repeat(repeat, times),
            Statement::OneOf(options) => options.iter_mut().try_for_each(|option| {
                if let Statement::Require(condition, _) = option {
                    let message =
                        "expected a line of input; `require` cannot be one of the options";
                    return Err(Problem::new(&condition.span, message));
                }
                if let Statement::Hidden(value) = option {
                    let message =
                        "expected a line of input; a hidden number cannot be one of the options";
                    return Err(Problem::new(&value.span, message));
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
        repeat.names = self.gather(outer, count, &mut repeat.rules)?;
        Ok(())
    }

    /// Ends a repeat or a list. The names after the first `outer` were given in it, and become lists.
    fn gather(
        &mut self,
        outer: usize,
        count: Interval,
        rules: &mut Rules,
    ) -> Result<Vec<usize>, Problem> {
        let inner = &mut self.names.0[outer..];
        for field in rules.fields().flatten() {
            let Some(known) = inner.iter().rfind(|known| known.text == field.text) else {
                let text = &field.text;
                let message = format!(
                    "no value that is repeated here is named `{text}`; name one as in \
                     `{{{text}: 1..10}}`"
                );
                return Err(Problem::new(&field.span, message));
            };
            field.number = known.number;
        }
        for known in &mut *inner {
            let each_time = known.count.unwrap_or(Interval::ONE);
            known.count = Some(each_time.combine(count, |each, times| each * times));
        }
        Ok(inner.iter().map(|known| known.number).collect())
    }

    fn branch(&mut self, branch: &mut Branch, times: f64) -> Result<(), Problem> {
        if let Some(condition) = &mut branch.condition {
            self.names.condition(condition).map_err(|problem| self.unquoted(problem, condition))?;
            self.check_options(condition)?;
        }
        let outer = self.names.0.len();
        self.block(&mut branch.body, times)?;
        self.names.0.truncate(outer);
        Ok(())
    }

    /// Explains `shape == square`, where `square` is an option and not a name.
    fn unquoted(&self, problem: Problem, condition: &Expression) -> Problem {
        let mut sides = equalities(condition).into_iter().flatten();
        match sides.find(|side| side.span == problem.span).map(|side| &side.form) {
            Some(Form::Name(name)) if self.options.iter().flatten().contains(&name.text) => {
                let message = format!("text needs quotes here: write `\"{}\"`", name.text);
                Problem { message, ..problem }
            }
            _ => problem,
        }
    }

    /// A misspelt option would silently leave a branch untested.
    fn check_options(&self, condition: &Expression) -> Result<(), Problem> {
        for [one, other] in equalities(condition) {
            let ((Form::Name(name), Form::Text(text)) | (Form::Text(text), Form::Name(name))) =
                (&one.form, &other.form)
            else {
                continue;
            };
            let options = &self.options[name.number];
            if !options.is_empty() && !options.contains(text) {
                let (name, options) = (&name.text, options.join("|"));
                let message = format!("`{name}` is never `{text}`; it is one of `{options}`");
                return Err(Problem::new(&(one.span.start..other.span.end), message));
            }
        }
        Ok(())
    }

    fn hidden(&mut self, value: &mut Value, times: f64) -> Result<(), Problem> {
        self.value(value, times)?;
        match (&value.item, self.names.0.last()) {
            (
                Item::Number(_),
                Some(Declared { item: Type::Number { values, places: 0 }, count: None, .. }),
            ) if values.high - values.low < MOST_HIDDEN_VALUES as f64 => Ok(()),
            _ => {
                let message = format!(
                    "a hidden number is one whole number from a range of at most \
                     {MOST_HIDDEN_VALUES}, as in `{{hidden n: 1..10}}`"
                );
                Err(Problem::new(&value.span, message))
            }
        }
    }

    fn pieces(&mut self, pieces: &mut [Piece], times: f64) -> Result<(), Problem> {
        pieces.iter_mut().try_for_each(|piece| match piece {
            Piece::Text(_) => Ok(()),
            Piece::Value(value) => self.value(value, times),
        })
    }

    fn value(&mut self, value: &mut Value, times: f64) -> Result<(), Problem> {
        let count =
            value.list.as_mut().map(|list| self.count(&mut list.count, times)).transpose()?;
        let outer = self.names.0.len();
        let item = self.item(&mut value.item, times * count.map_or(1.0, |count| count.high))?;
        if let (Some(list), Some(count)) = (&mut value.list, count) {
            list.names = self.gather(outer, count, &mut list.rules)?;
        }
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
        self.options.push(texts(&value.item).unwrap_or_default());
        self.spelled |= NameSet::from(self.is_spelled(&value.item)) << name.number;
        self.names.0.push(Declared { text: name.text.clone(), number: name.number, item, count });
        Ok(())
    }

    fn is_spelled(&self, item: &Item) -> bool {
        match item {
            Item::Number(numbers) => numbers.spelling != Spelling::default(),
            Item::Options(options) => options.iter().any(|option| self.is_spelled(option)),
            Item::ValueOf(name) => has(self.spelled, name.number),
            _ => false,
        }
    }

    fn item(&mut self, item: &mut Item, times: f64) -> Result<Type, Problem> {
        match item {
            Item::Number(numbers) => {
                // `{name}` says an earlier word again, or a number as it was written.
                if let (Form::Name(name), None) =
                    (&mut numbers.bounds.low.form, &numbers.bounds.high)
                    && numbers.spelling == Spelling::default()
                    && let Declared { item: earlier, count: None, number, .. } =
                        *self.names.look_up(name)?
                    && (matches!(earlier, Type::Text { .. }) || has(self.spelled, number))
                {
                    *item = Item::ValueOf(name.clone());
                    return Ok(earlier);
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
            Item::Record(pieces) => {
                self.pieces(pieces, times)?;
                Ok(Type::Text { length: Interval { low: 0.0, high: MOST_VALUES as f64 } })
            }
            Item::IndexOf(name) => match *self.names.look_up(name)? {
                Declared { count: Some(length), .. }
                | Declared { item: Type::Text { length }, .. } => {
                    let values = Interval { low: 0.0, high: length.high - 1.0 };
                    Ok(Type::Number { values, places: 0 })
                }
                _ => Err(Problem::new(&name.span, "expected the name of a list or of a word")),
            },
            Item::ValueOf(name) => match *self.names.look_up(name)? {
                Declared { count: Some(_), item, .. } => Ok(item),
                _ => Err(Problem::new(&name.span, "expected the name of a list")),
            },
        }
    }

    fn numbers(&self, numbers: &mut Numbers) -> Result<Type, Problem> {
        let (values, places) = self.bounds(&mut numbers.bounds)?;
        numbers.places = places.max(numbers.step.map_or(0, |step| step.scale()));
        if numbers.spelling.is_fixed && numbers.places == 0 {
            let message = "`fixed` needs a range with decimals, as in `{0.00..9.99 fixed}`";
            return Err(Problem::new(&numbers.bounds.span, message));
        }
        let digits = MOST_DIGITS - numbers.places;
        let largest = 10_f64.powi(digits as i32);
        if values.low < -largest
            || values.high > largest
            || numbers.spelling.width > digits as usize
        {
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
    let Statement::Line(pieces, _) = statement else { return None };
    pieces.iter().map(Piece::fixed).collect()
}

/// All that `item` can be, if it is one of some fixed texts.
fn texts(item: &Item) -> Option<Vec<String>> {
    match item {
        Item::Fixed(text) => Some(vec![text.clone()]),
        Item::Options(options) => options.iter().map(|option| texts(option)?.pop()).collect(),
        _ => None,
    }
}

/// The two sides of each `==` and `!=`.
fn equalities(condition: &Expression) -> Vec<[&Expression; 2]> {
    match &condition.form {
        Form::And(parts) | Form::Or(parts) => parts.iter().flat_map(equalities).collect(),
        Form::Not(inner) => equalities(inner),
        Form::Compare(left, rest) => match &rest[..] {
            [(Relation::Equal | Relation::Unequal, right)] => vec![[left, right]],
            _ => Vec::new(),
        },
        _ => Vec::new(),
    }
}
