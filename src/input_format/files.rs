//! Files in an input. Its text has the `arguments:` line first, then each file as a line
//! `file NAME:` and its own lines after a margin, and then standard input.

use std::mem;

use itertools::Itertools;
use rust_decimal::Decimal;

use super::limits::MOST_FILES;
use super::syntax::{File, Form, Piece, Problem, Statement};
use crate::interface::files::{self, ARGUMENTS};
use crate::text::is_device;

pub const MARGIN: &str = "| ";
/// Enough for every order of four files.
const MOST_ORDERS: usize = 24;

/// The name in a line `file NAME:`.
pub fn name_in(line: &str) -> Option<&str> {
    files::name_in_heading(line.trim_ascii_end())
}

/// What follows the margin, if `text` starts with one. An empty line's has no space.
pub fn content(text: &str) -> Option<&str> {
    let is_line_end = |rest: &&str| rest.is_empty() || rest.starts_with('\n');
    text.strip_prefix(MARGIN).or_else(|| text.strip_prefix('|').filter(is_line_end))
}

/// Where an input's files would start.
pub fn start(input: &str) -> usize {
    let first_line = input.split_inclusive('\n').next().unwrap_or_default();
    if first_line.starts_with(ARGUMENTS) { first_line.len() } else { 0 }
}

/// `input` itself, and then the same with its files in other orders.
pub fn orders(input: &str) -> Vec<String> {
    let (arguments, rest) = input.split_at(start(input));
    let (mut files, mut length) = (Vec::<String>::new(), 0);
    for line in rest.split_inclusive('\n') {
        match files.last_mut() {
            Some(file) if content(line).is_some() => file.push_str(line),
            _ if name_in(line).is_some() => files.push(line.into()),
            _ => break,
        }
        length += line.len();
    }
    if let Some(last) = files.last_mut().filter(|last| !last.ends_with('\n')) {
        last.push('\n');
    }
    let orders = files.iter().permutations(files.len()).take(MOST_ORDERS);
    orders.map(|files| format!("{arguments}{}{}", files.iter().join(""), &rest[length..])).collect()
}

/// Whether a file of this name can be put in a program's folder on any system, beside the `earlier`.
pub fn check_name<'a>(
    name: &str,
    earlier: impl ExactSizeIterator<Item = &'a str>,
) -> Result<(), String> {
    let is_absolute = name.starts_with(['/', '\\']) || name.get(1..2) == Some(":");
    if is_absolute || name.contains("..") {
        return Err(format!(
            "a file has to be in the program's folder, so its name `{name}` cannot be absolute or \
             have `..`"
        ));
    }
    let is_awkward = |part: &str| part.starts_with(' ') || is_device(part);
    if files::check_name(name).is_err() || name.split('/').any(is_awkward) {
        return Err(format!(
            "expected a file's name that any system allows, such as `data.txt`, found `{name}`"
        ));
    }
    if earlier.len() == MOST_FILES {
        return Err(format!("an input may have {MOST_FILES} files"));
    }
    // Some systems ignore case, and none lets a file be a folder too.
    let path = |name: &str| name.to_lowercase() + "/";
    let own = path(name);
    match earlier.into_iter().find(|it| path(it).starts_with(&own) || own.starts_with(&path(it))) {
        Some(other) => Err(format!("the files `{other}` and `{name}` cannot both exist")),
        None => Ok(()),
    }
}

/// Whether a line of a description reads `file NAME:`.
pub fn is_heading(line: &[Piece]) -> bool {
    matches!(line.first(), Some(Piece::Text(text)) if text.starts_with("file "))
        && matches!(line.last(), Some(Piece::Text(text)) if text.ends_with(':'))
}

/// Whether there are files. Refuses one that could not be told from the rest of an input.
pub fn resolve(statements: &mut [Statement]) -> Result<bool, Problem> {
    let has_files = first_file(statements).is_some();
    if has_files {
        check_order(statements, Part::Arguments)?;
    }
    Ok(has_files)
}

fn first_file(block: &[Statement]) -> Option<&File> {
    block.iter().find_map(|statement| match statement {
        Statement::File(file) => Some(file),
        Statement::Repeat(repeat) => first_file(&repeat.body),
        Statement::OneOf(options) => first_file(options),
        Statement::If(branches) => branches.iter().find_map(|branch| first_file(&branch.body)),
        Statement::Line(..) | Statement::Hidden(_) | Statement::Require(..) => None,
    })
}

/// The parts of an input, in their order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Arguments,
    Files,
    StandardInput,
}

/// Takes the latest part that an input can be in before `block`, and gives the same after it.
fn check_order(block: &mut [Statement], mut part: Part) -> Result<Part, Problem> {
    for statement in block {
        // Beside other files, a heading with no lines under it is an empty file.
        if let Statement::Line(pieces, span) = statement
            && is_heading(pieces)
        {
            let (heading, span) = (mem::take(pieces), span.clone());
            *statement = Statement::File(File { heading, body: Vec::new(), span });
        }
        let before = part;
        let latest = |so_far: Part, block| check_order(block, before).map(|it| it.max(so_far));
        part = match statement {
            Statement::Line(pieces, span) => match pieces.first() {
                Some(Piece::Text(text)) if text.starts_with(ARGUMENTS) => {
                    if part > Part::Arguments {
                        let message = "the `arguments:` line has to be the first, and the only one";
                        return Err(Problem::new(span, message));
                    }
                    Part::Files
                }
                _ => Part::StandardInput,
            },
            Statement::File(file) => check_file(file, part).map(|()| Part::Files)?,
            Statement::Repeat(repeat) => {
                let after = check_order(&mut repeat.body, part)?;
                match repeat.count.ends()[1].form {
                    Form::Number(most) if most <= Decimal::ONE => after,
                    // The second repeat follows the end of the first.
                    _ => check_order(&mut repeat.body, after)?,
                }
            }
            Statement::OneOf(options) => options.chunks_mut(1).try_fold(part, latest)?,
            Statement::If(branches) => {
                branches.iter_mut().map(|branch| &mut branch.body[..]).try_fold(part, latest)?
            }
            Statement::Hidden(_) | Statement::Require(..) => part,
        };
    }
    Ok(part)
}

fn check_file(file: &File, part: Part) -> Result<(), Problem> {
    if part == Part::StandardInput {
        let message = "this file could come after a line of standard input; put the `arguments:` \
                       line first, then the files, and then standard input";
        return Err(Problem::new(&file.span, message));
    }
    if let Some(inner) = first_file(&file.body) {
        return Err(Problem::new(&inner.span, "a file cannot be inside another file"));
    }
    let heading: String = file.heading.iter().map(|piece| piece.fixed().unwrap_or("…")).collect();
    check_name(name_in(&heading).unwrap_or_default(), [].into_iter())
        .map_err(|message| Problem::new(&file.span, message))
}
