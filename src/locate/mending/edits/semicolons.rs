//! Several semicolons that are missing for one reason, and so count as one slip.

use itertools::Itertools;

use super::brackets::{ROUND, unmatched};
use crate::check::SlipKind;
use crate::language::spec::{Blocks, Terminator};
use crate::locate::mending::broken::{Broken, has_any};
use crate::locate::mending::edit::Edit;
use crate::locate::mending::tokens::{Kind, Token};

/// Fewer than this are mended one by one, so that the compiler proves each of them.
const FEWEST_FOR_A_HABIT: usize = 5;

pub fn edits(file: &Broken) -> Vec<Edit> {
    let in_a_loop = |(line, distance)| Some(commas_in_a_loop(file, line)?.at_distance(distance));
    habit(file).into_iter().chain(file.suspect_lines().filter_map(in_a_loop)).collect()
}

/// For a student who is used to a language without them.
fn habit(file: &Broken) -> Option<Edit> {
    let syntax = &file.spec.syntax;
    let lacks_one = |&(line, next): &(&[Token], &[Token])| {
        let last = &line[line.len() - 1];
        let ends_block = next[0].text == "}" && syntax.blocks != Blocks::Expressions;
        (file.ends_value(last) && last.text != "}" || last.is_any("++ -- break continue return"))
            && (next[0].kind == Kind::Word || ends_block)
            && !line[0].is_any("# @ [")
            && unmatched(line, ROUND).is_empty()
            && !is_header(file, line)
    };
    let ends = file.lines().tuple_windows().filter(lacks_one).map(|(it, _)| it[it.len() - 1].end());
    let changes = ends.map(|end| (end..end, ";".into())).collect_vec();
    let is_habit =
        changes.len() >= FEWEST_FOR_A_HABIT && matches!(syntax.terminator, Terminator::Semicolon);
    is_habit
        .then(|| Edit::of_several(changes, SlipKind::Missing { text: ";".into(), before: None }, 0))
}

/// Whether the line ends with the brackets of an `if` or a loop.
fn is_header(file: &Broken, line: &[Token]) -> bool {
    let open = unmatched(&line[..line.len() - 1], ROUND).pop();
    let word = open.and_then(|open| line.iter().rfind(|it| it.start < open.start));
    word.is_some_and(|word| word.is_any(file.rules.bracketed))
}

/// As in `for (i = 0, i < n, i++)`.
fn commas_in_a_loop(file: &Broken, line: &[Token]) -> Option<Edit> {
    let header = &line[line.iter().position(|token| token.text == "for")?..];
    let depth = |end: usize| unmatched(&header[..end], ROUND).len();
    let header = &header[..(3..=header.len()).find(|&end| depth(end) == 0)?];
    let commas = (0..header.len()).filter(|&at| header[at].text == "," && depth(at) == 1);
    let changes: Vec<_> = commas.map(|at| (header[at].range(), ";".into())).collect();
    let kind = SlipKind::MixedUp { found: ",".into(), meant: ";".into() };
    let is_slip = changes.len() == 2 && !has_any(header, ";") && !file.spec.syntax.is_indented();
    is_slip.then(|| Edit::of_several(changes, kind, 0))
}
