//! The smallest parts of one line: symbols, words, numbers and quoted text.

use rust_decimal::Decimal;
use winnow::ascii::{digit1, space0};
use winnow::combinator::{opt, preceded};
use winnow::error::EmptyError;
use winnow::stream::{Location, Stream};
use winnow::token::{any, one_of, take_while};
use winnow::{LocatingSlice, Parser};

use crate::input_format::limits::{MOST_DECIMALS, MOST_DIGITS};
use crate::input_format::syntax::{Name, Problem, Span};
use crate::text::{elide, escape};

/// The rest of a line. Its positions count from the start of the description.
pub type Line<'a> = LocatingSlice<&'a str>;

pub type Parsed<T> = Result<T, Problem>;

/// What `parser` finds at once. If it finds nothing, the line stays as it was.
pub fn take<'a, T>(line: &mut Line<'a>, parser: impl Parser<Line<'a>, T, EmptyError>) -> Option<T> {
    opt(parser).parse_next(line).ok().flatten()
}

/// The same after any spaces.
pub fn token<'a, T>(
    line: &mut Line<'a>,
    parser: impl Parser<Line<'a>, T, EmptyError>,
) -> Option<T> {
    take(line, preceded(space0, parser))
}

/// Skips spaces, and gives the position of what follows them.
pub fn start(line: &mut Line) -> usize {
    take(line, space0);
    line.current_token_start()
}

pub fn since(start: usize, line: &Line) -> Span {
    start..line.current_token_start()
}

pub fn symbol(line: &mut Line, symbol: &str) -> bool {
    token(line, symbol).is_some()
}

pub fn keyword(line: &mut Line, keyword: &str) -> bool {
    token(line, word.verify(|found: &str| found == keyword)).is_some()
}

pub fn name(line: &mut Line) -> Option<Name> {
    let (text, span) = token(line, word.with_span())?;
    Some(Name { text: text.into(), span, number: 0, is_list: false })
}

fn word<'a>(line: &mut Line<'a>) -> Result<&'a str, EmptyError> {
    let first = one_of(|letter: char| letter.is_alphabetic() || letter == '_');
    let rest = take_while(0.., |letter: char| letter.is_alphanumeric() || letter == '_');
    (first, rest).take().parse_next(line)
}

/// Such as `12`, `0.50` or `10^9`, with no sign.
pub fn number(line: &mut Line) -> Parsed<Option<Decimal>> {
    let first = start(line);
    let Some(digits) = token(line, (digit1, opt(('.', digit1))).take()) else { return Ok(None) };
    if matches!(digits.as_bytes(), [b'0', b'0'..=b'9', ..]) {
        let message = "a number has no leading zero, except at an end of a padded range such as \
                       `{01..12}` or `{-5..05}`";
        return Err(Problem::new(&since(first, line), message));
    }
    let mut number = Decimal::from_str_exact(digits).ok();
    if let Some(power) = take(line, preceded('^', digit1)) {
        let power = power.parse::<u8>().ok();
        number = number.zip(power).and_then(|(base, power)| {
            (0..power).try_fold(Decimal::ONE, |product, _| product.checked_mul(base))
        });
    }
    let fits = |number: &Decimal| {
        number.mantissa() < 10_i128.pow(MOST_DIGITS) && number.scale() <= MOST_DECIMALS
    };
    let message = format!(
        "a number may have {MOST_DIGITS} digits, at most {MOST_DECIMALS} of them decimals; \
         write a longer one as letters, such as `{{[0-9] 1..100}}`"
    );
    number.filter(fits).map(Some).ok_or_else(|| Problem::new(&since(first, line), message))
}

/// Skips the leading zeros of a number such as `007`, and gives its width. It is 0 without any.
pub fn padding(line: &mut Line) -> usize {
    start(line);
    let digits = line.bytes().take_while(u8::is_ascii_digit).count();
    let zeros = line.bytes().take(digits.saturating_sub(1)).take_while(|&it| it == b'0').count();
    line.next_slice(zeros);
    if zeros == 0 { 0 } else { digits }
}

pub fn quoted(line: &mut Line) -> Parsed<Option<String>> {
    if !symbol(line, "\"") {
        return Ok(None);
    }
    let mut text = String::new();
    while take(line, '"').is_none() {
        text.push(character(line, "the closing `\"`")?);
    }
    Ok(Some(text))
}

/// One character in quotes or in `[…]`, where `\` makes the next one stand for itself.
pub fn character(line: &mut Line, or_else: &str) -> Parsed<char> {
    let first = line.current_token_start();
    let is_escaped = take(line, '\\').is_some();
    match take(line, any) {
        Some('t') if is_escaped => Ok('\t'),
        Some(letter) if is_escaped && letter.is_alphanumeric() => {
            let message = "expected `t` or a symbol after `\\`; for a new line, start a new line";
            Err(Problem::new(&since(first, line), message))
        }
        Some(character) => Ok(character),
        None => Err(expected(line, or_else)),
    }
}

pub fn expect(line: &mut Line, wanted: &str) -> Parsed<()> {
    if symbol(line, wanted) { Ok(()) } else { Err(expected(line, &format!("`{wanted}`"))) }
}

/// The problem that what comes next is not `wanted`.
pub fn expected(line: &mut Line, wanted: &str) -> Problem {
    let first = start(line);
    let found =
        take(line, take_while(1.., char::is_alphanumeric)).or_else(|| take(line, any.take()));
    let found = match found {
        Some(found) => format!("`{}`", escape(&elide(found, 30))),
        None => "the end of the line".into(),
    };
    Problem::new(&since(first, line), format!("expected {wanted}, found {found}"))
}
