//! From the text of a description to its tree: here, lines and their indentation.

mod expressions;
mod pieces;
mod tokens;
mod values;

use std::iter::Peekable;
use std::vec;

use pieces::{hidden, pieces};
use tokens::{Line, Parsed, expect, expected, keyword, start, take};
use winnow::combinator::alt;
use winnow::stream::Stream;

use super::files;
use super::limits::{DEEPEST, LONGEST_LINE, MOST_LINES};
use super::syntax::{Bounds, Branch, File, Problem, Repeat, Rules, Span, Statement};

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
        statements.push(statement(line, lines, indent, depth)?);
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
    let span = rest(&mut heading);
    if depth == DEEPEST {
        return Err(Problem::new(&span, format!("blocks may nest {DEEPEST} deep")));
    }
    if lines.peek().is_none_or(|&(column, _)| column <= indent) {
        return Err(Problem::new(&span, "expected indented lines under this one"));
    }
    block(lines, depth + 1)
}

fn misaligned(line: &mut Line) -> Problem {
    let message = "this line's indentation fits no `repeat …:`, `one of:`, `if …:` or `file …:` \
                   above it; if the input itself is indented, start the line with `{\"    \"}`";
    Problem::new(&rest(line), message)
}

fn rest(line: &mut Line) -> Span {
    let first = start(line);
    first..first + line.len()
}

/// The one that starts with `line`, which is indented by `indent`.
fn statement<'a>(
    mut line: Line<'a>,
    lines: &mut Lines<'a>,
    indent: usize,
    depth: usize,
) -> Parsed<Statement> {
    let (heading, span) = (line, rest(&mut line));
    // Without lines under it, `if …:` or `file …:` is a line of input like any other.
    let has_body = lines.peek().is_some_and(|&(column, _)| column > indent);
    let starts_with = |word| keyword(&mut heading.clone(), word);
    if has_body && starts_with("if") {
        return branches(line, lines, indent, depth).map(Statement::If);
    }
    if has_body && (starts_with("else") || starts_with("elif")) {
        return Err(Problem::new(&span, "expected an `if …:` above this, indented as far"));
    }
    let mut body = || indented(lines, heading, indent, depth);
    if has_body && starts_with("file") {
        let heading = pieces(&mut line)?;
        if !files::is_heading(&heading) {
            return Err(Problem::new(&span, "expected `file`, the file's name and `:`"));
        }
        return Ok(Statement::File(File { heading, body: body()?, span }));
    }
    let is_call = !has_body && line.starts_with("repeat(") && !line.ends_with(':');
    if !is_call && keyword(&mut line, "repeat") {
        let (count, rules) = repeat_heading(&mut line)?;
        let repeat = Repeat { count, rules, body: body()?, names: Vec::new(), last_line: None };
        return Ok(Statement::Repeat(Box::new(repeat)));
    }
    let mut ahead = line;
    if keyword(&mut ahead, "one") && keyword(&mut ahead, "of") {
        expect(&mut ahead, ":").map_err(|problem| or_quote(problem, "one of"))?;
        end(&mut ahead, "the end of the line, and the options indented under it")?;
        return Ok(Statement::OneOf(body()?));
    }
    if keyword(&mut line, "require") {
        let written: &str = line.trim_ascii_start();
        let condition = expressions::condition(&mut line, 0);
        let condition = condition.map_err(|problem| or_quote(problem, "require"))?;
        end(&mut line, "an operator or the end of the line")?;
        let written = written[..condition.span.len()].to_owned();
        return Ok(Statement::Require(condition, written));
    }
    if let Some(value) = hidden(&mut line)? {
        end(&mut line, "the end of the line, since a hidden number has a line of its own")?;
        return Ok(Statement::Hidden(Box::new(value)));
    }
    Ok(Statement::Line(pieces(&mut line)?, span))
}

/// From after `repeat`.
fn repeat_heading(line: &mut Line) -> Parsed<(Bounds, Rules)> {
    let count = expressions::bounds(line).map_err(|problem| or_quote(problem, "repeat"))?;
    let mut rules = Rules::default();
    while keyword(line, "distinct") {
        rules.distinct.push(values::field(line));
    }
    expect(line, ":").map_err(|problem| or_quote(problem, "repeat"))?;
    end(line, "the end of the line, and the repeated lines indented under it")?;
    Ok((count, rules))
}

/// An `if`, which is `line`, and each `elif` or `else` that follows it.
fn branches<'a>(
    mut line: Line<'a>,
    lines: &mut Lines<'a>,
    indent: usize,
    depth: usize,
) -> Parsed<Vec<Branch>> {
    let goes_on = |&(column, mut line): &(usize, Line)| {
        column == indent && (keyword(&mut line, "else") || keyword(&mut line, "elif"))
    };
    let mut branches = Vec::new();
    loop {
        let heading = line;
        keyword(&mut line, "else");
        let has_condition = keyword(&mut line, "if") || keyword(&mut line, "elif");
        let condition = has_condition.then(|| expressions::condition(&mut line, 0)).transpose()?;
        expect(&mut line, ":")?;
        end(&mut line, "the end of the line, and the lines indented under it")?;
        branches.push(Branch { condition, body: indented(lines, heading, indent, depth)? });
        match lines.next_if(|next| has_condition && goes_on(next)) {
            Some((_, next)) => line = next,
            None => return Ok(branches),
        }
    }
}

fn or_quote(mut problem: Problem, word: &str) -> Problem {
    problem.message += &format!("; if the input itself says `{word}`, write `{{\"{word}\"}}`");
    problem
}

fn end(line: &mut Line, wanted: &str) -> Parsed<()> {
    start(line);
    if line.is_empty() || line.starts_with('#') { Ok(()) } else { Err(expected(line, wanted)) }
}
