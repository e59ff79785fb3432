//! Arithmetic and conditions. Each function reads what binds more tightly than the one before it.

use rust_decimal::Decimal;
use winnow::Parser;
use winnow::combinator::alt;

use super::tokens::{self, Line, Parsed, expect, expected, keyword, since, start, symbol, token};
use crate::input_format::limits::DEEPEST;
use crate::input_format::syntax::{
    Bounds, Expression, Form, Function, Operator, Problem, Relation,
};

/// `LOW..HIGH`, or one expression for both.
pub fn bounds(line: &mut Line) -> Parsed<Bounds> {
    ends(line, |line| sum(line, 0))
}

/// The same where the ends may have leading zeros, with the width that they ask for.
pub fn padded_bounds(line: &mut Line) -> Parsed<(Bounds, usize)> {
    let mut width = 0;
    let bounds = ends(line, |line| {
        width = width.max(tokens::padding(line));
        sum(line, 0)
    })?;
    Ok((bounds, width))
}

fn ends(line: &mut Line, mut end: impl FnMut(&mut Line) -> Parsed<Expression>) -> Parsed<Bounds> {
    let low = end(line)?;
    let high = if symbol(line, "..") { Some(end(line)?) } else { None };
    if let Some((from, to)) = range_with_a_dash(&low).filter(|_| high.is_none()) {
        let message = format!("this subtracts; a range is written `{from}..{to}`");
        return Err(Problem::new(&low.span, message));
    }
    Ok(Bounds { span: since(low.span.start, line), low, high })
}

/// The ends of `1-10` or `-5-5`, which nobody means as a subtraction.
fn range_with_a_dash(expression: &Expression) -> Option<(Decimal, Decimal)> {
    let Form::Arithmetic(Operator::Subtract, sides) = &expression.form else { return None };
    let [from, to] = &**sides;
    let ends = (written_number(from)?, written_number(to)?);
    (ends.0 < ends.1).then_some(ends)
}

/// A minus sign is a subtraction from a 0 that is not written.
fn written_number(expression: &Expression) -> Option<Decimal> {
    match &expression.form {
        Form::Number(number) if !expression.span.is_empty() => Some(*number),
        Form::Arithmetic(Operator::Subtract, sides) if sides[0].span.is_empty() => {
            written_number(&sides[1]).map(|number| -number)
        }
        _ => None,
    }
}

/// `depth` is how many brackets are open.
pub fn condition(line: &mut Line, depth: usize) -> Parsed<Expression> {
    joined(line, "or", Form::Or, |line| {
        joined(line, "and", Form::And, |line| negation(line, depth))
    })
}

fn joined(
    line: &mut Line,
    joint: &str,
    form: fn(Vec<Expression>) -> Form,
    part: impl Fn(&mut Line) -> Parsed<Expression>,
) -> Parsed<Expression> {
    let first = start(line);
    let mut parts = vec![part(line)?];
    while keyword(line, joint) {
        parts.push(part(line)?);
    }
    if parts.len() == 1 {
        return Ok(parts.remove(0));
    }
    Ok(Expression { form: form(parts), span: since(first, line) })
}

fn negation(line: &mut Line, depth: usize) -> Parsed<Expression> {
    let first = start(line);
    if !keyword(line, "not") {
        return comparison(line, depth);
    }
    let form = Form::Not(Box::new(comparison(line, depth)?));
    Ok(Expression { form, span: since(first, line) })
}

fn comparison(line: &mut Line, depth: usize) -> Parsed<Expression> {
    let first = sum(line, depth)?;
    let mut rest = Vec::new();
    while let Some(relation) = relation(line) {
        rest.push((relation, sum(line, depth)?));
    }
    if rest.is_empty() {
        return Ok(first);
    }
    let span = since(first.span.start, line);
    Ok(Expression { form: Form::Compare(Box::new(first), rest), span })
}

fn relation(line: &mut Line) -> Option<Relation> {
    let relations = alt((
        alt(("<=", "≤")).value(Relation::AtMost),
        alt((">=", "≥")).value(Relation::AtLeast),
        alt(("==", "=")).value(Relation::Equal),
        alt(("!=", "≠")).value(Relation::Unequal),
        "<".value(Relation::Less),
        ">".value(Relation::Greater),
    ));
    token(line, relations)
}

fn sum(line: &mut Line, depth: usize) -> Parsed<Expression> {
    let mut left = product(line, depth)?;
    let operators = || alt(('+'.value(Operator::Add), '-'.value(Operator::Subtract)));
    while let Some(operator) = token(line, operators()) {
        left = arithmetic(operator, left, product(line, depth)?);
    }
    Ok(left)
}

fn product(line: &mut Line, depth: usize) -> Parsed<Expression> {
    let mut left = signed(line, depth)?;
    let operators = || {
        let (times, over) = ('*'.value(Operator::Multiply), '/'.value(Operator::Divide));
        alt((times, over, '%'.value(Operator::Remainder)))
    };
    while let Some(operator) = token(line, operators()) {
        left = arithmetic(operator, left, signed(line, depth)?);
    }
    Ok(left)
}

fn signed(line: &mut Line, depth: usize) -> Parsed<Expression> {
    let first = start(line);
    if !symbol(line, "-") {
        return operand(line, depth);
    }
    let zero = Expression { form: Form::Number(Decimal::ZERO), span: first..first };
    Ok(arithmetic(Operator::Subtract, zero, operand(line, depth)?))
}

fn arithmetic(operator: Operator, left: Expression, right: Expression) -> Expression {
    let span = left.span.start..right.span.end;
    Expression { form: Form::Arithmetic(operator, Box::new([left, right])), span }
}

fn operand(line: &mut Line, depth: usize) -> Parsed<Expression> {
    let first = start(line);
    if depth > DEEPEST {
        return Err(Problem::new(&(first..first), format!("brackets may nest {DEEPEST} deep")));
    }
    let form = if let Some(number) = tokens::number(line)? {
        Form::Number(number)
    } else if let Some(text) = tokens::quoted(line)? {
        Form::Text(text)
    } else if symbol(line, "(") {
        let inner = condition(line, depth + 1)?;
        expect(line, ")")?;
        inner.form
    } else {
        name_or_call(line, depth)?
    };
    Ok(Expression { form, span: since(first, line) })
}

fn name_or_call(line: &mut Line, depth: usize) -> Parsed<Form> {
    let has_brace = line.starts_with('{');
    let wanted = if has_brace { "a number or a name without braces" } else { "a number or a name" };
    let name = tokens::name(line).ok_or_else(|| expected(line, wanted))?;
    if !symbol(line, "(") {
        return Ok(Form::Name(name));
    }
    let function = match name.text.as_str() {
        "min" => Function::Min,
        "max" => Function::Max,
        "sum" => Function::Sum,
        "len" => Function::Len,
        _ => return Err(Problem::new(&name.span, "expected `min`, `max`, `len` or `sum`")),
    };
    let mut arguments = vec![sum(line, depth + 1)?];
    while symbol(line, ",") {
        arguments.push(sum(line, depth + 1)?);
    }
    expect(line, ")")?;
    Ok(Form::Call(function, arguments))
}
