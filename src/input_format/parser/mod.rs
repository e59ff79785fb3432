//! From the text of a description to its tree: here, lines and their indentation.

mod expressions;
mod tokens;
mod values;

use std::iter::Peekable;
use std::vec;

use tokens::{Line, Parsed, expect, expected, keyword, since, start, take};
use winnow::Parser;
use winnow::ascii::space1;
use winnow::combinator::{alt, eof, not};
use winnow::stream::Stream;
use winnow::token::any;

use super::limits::{DEEPEST, LONGEST_LINE, MOST_LINES};
use super::syntax::{Piece, Problem, Repeat, Statement};

const TAB_WIDTH: usize = 4;

/// Those that are neither empty nor comments, each after its indentation.
type Lines<'a> = Peekable<vec::IntoIter<(usize, Line<'a>)>>;

pub fn parse(text: &str) -> Parsed<Vec<Statement>> {
    let mut lines = lines(text)?;
    let statements = block(&mut lines, 0)?;
    if let Some((_, mut line)) = lines.next() {
        return Err(misaligned(&mut line));
    }
    if statements.is_empty() {
        return Err(Problem::new(&(0..0), "expected a line of input, such as `{1..100}`"));
    }
    Ok(statements)
}

fn lines(text: &str) -> Parsed<Lines<'_>> {
    let (mut lines, mut first) = (Vec::new(), 0);
    for whole in text.split_inclusive('\n') {
        let span = first..first + whole.trim_ascii_end().len();
        first += whole.len();
        let content = whole.trim_ascii();
        // `#{1..9}` is a number after a hash.
        if content.is_empty() || content.starts_with('#') && !content.starts_with("#{") {
            continue;
        }
        if lines.len() == MOST_LINES || content.chars().count() > LONGEST_LINE {
            let limit = format!("{MOST_LINES} lines of {LONGEST_LINE} characters");
            return Err(Problem::new(&span, format!("a description may have {limit}")));
        }
        let mut line = Line::new(&text[..span.end]);
        line.next_slice(span.start);
        let mut column = 0;
        while let Some(blank) = take(&mut line, alt((' ', '\t'))) {
            column += if blank == ' ' { 1 } else { TAB_WIDTH - column % TAB_WIDTH };
        }
        lines.push((column, line));
    }
    Ok(lines.into_iter().peekable())
}

/// The lines that are indented as the next one is.
fn block(lines: &mut Lines, depth: usize) -> Parsed<Vec<Statement>> {
    let Some(&(indent, _)) = lines.peek() else { return Ok(Vec::new()) };
    let mut statements = Vec::new();
    while let Some((column, mut line)) = lines.next_if(|&(column, _)| column >= indent) {
        if column > indent {
            return Err(misaligned(&mut line));
        }
        let heading = line;
        let mut body = || indented(lines, heading, indent, depth);
        statements.push(statement(&mut line, &mut body)?);
    }
    Ok(statements)
}

/// The block under `heading`.
fn indented(
    lines: &mut Lines,
    mut heading: Line,
    indent: usize,
    depth: usize,
) -> Parsed<Vec<Statement>> {
    let first = start(&mut heading);
    let span = first..first + heading.len();
    if depth == DEEPEST {
        return Err(Problem::new(&span, format!("blocks may nest {DEEPEST} deep")));
    }
    if lines.peek().is_none_or(|&(column, _)| column <= indent) {
        return Err(Problem::new(&span, "expected indented lines under this one"));
    }
    block(lines, depth + 1)
}

fn misaligned(line: &mut Line) -> Problem {
    let first = start(line);
    let message = "this line's indentation fits no `repeat …:` or `one of:` above it";
    Problem::new(&(first..first + line.len()), message)
}

fn statement(
    line: &mut Line,
    body: &mut dyn FnMut() -> Parsed<Vec<Statement>>,
) -> Parsed<Statement> {
    if keyword(line, "repeat") {
        let count = expressions::bounds(line).map_err(|problem| or_quote(problem, "repeat"))?;
        let is_distinct = keyword(line, "distinct");
        expect(line, ":").map_err(|problem| or_quote(problem, "repeat"))?;
        end(line, "the end of the line, and the repeated lines indented under it")?;
        let (body, names) = (body()?, Vec::new());
        let repeat = Repeat { count, is_distinct, body, names, last_line: None };
        return Ok(Statement::Repeat(Box::new(repeat)));
    }
    let mut ahead = *line;
    if keyword(&mut ahead, "one") && keyword(&mut ahead, "of") {
        expect(&mut ahead, ":").map_err(|problem| or_quote(problem, "one of"))?;
        end(&mut ahead, "the end of the line, and the options indented under it")?;
        return Ok(Statement::OneOf(body()?));
    }
    if keyword(line, "require") {
        let written: &str = line.trim_ascii_start();
        let condition = expressions::condition(line, 0)?;
        end(line, "an operator or the end of the line")?;
        let written = written[..condition.span.len()].to_owned();
        return Ok(Statement::Require(condition, written));
    }
    pieces(line).map(Statement::Line)
}

fn or_quote(mut problem: Problem, word: &str) -> Problem {
    problem.message += &format!("; if the input itself says `{word}`, write `{{\"{word}\"}}`");
    problem
}

fn end(line: &mut Line, wanted: &str) -> Parsed<()> {
    start(line);
    if line.is_empty() || line.starts_with('#') { Ok(()) } else { Err(expected(line, wanted)) }
}

fn pieces(line: &mut Line) -> Parsed<Vec<Piece>> {
    let mut pieces = Vec::new();
    // The space after the hash tells a comment from `Player #1`.
    let comment = || (space1, '#', alt((space1, eof)));
    while let Some(((), character)) = take(line, (not(comment()), alt((space1.value(' '), any)))) {
        match (character, pieces.last_mut()) {
            ('{', _) => pieces.push(Piece::Value(Box::new(values::value(line)?))),
            ('}', _) => {
                let end = since(0, line).end;
                let message = "this `}` has no `{`; for the character itself, write `{\"}\"}`";
                return Err(Problem::new(&(end - 1..end), message));
            }
            (_, Some(Piece::Text(text))) => text.push(character),
            _ => pieces.push(Piece::Text(character.into())),
        }
    }
    Ok(pieces)
}
