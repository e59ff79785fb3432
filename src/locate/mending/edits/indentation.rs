//! Indentation, where it makes the blocks.

use std::ops::Range;

use itertools::Itertools;

use crate::check::SlipKind;
use crate::language::spec::Mending;
use crate::locate::mending::broken::Broken;
use crate::locate::mending::edit::{Edit, ranked_by_layout};
use crate::locate::mending::tokens::{by_line, indentation, tokens, width};

/// A block that was left unindented may end after any of its first few lines.
const MOST_MOVED_LINES: usize = 6;

/// A line that starts a statement.
struct Line {
    number: usize,
    indentation: Range<usize>,
    width: usize,
    opens_block: bool,
}

pub fn edits(file: &Broken) -> Vec<Edit> {
    if !file.spec.syntax.is_indented() {
        return Vec::new();
    }
    let lines = statements(file.text, file.rules);
    let usual = steps(&lines).counts().into_iter().max_by_key(|&(it, times)| (times, it == 4, it));
    let step = usual.map_or(4, |(step, _)| step);
    let faults = misindented(&lines, |it| it == step);
    let is_misindented = !misindented(&lines, |_| true).is_empty();
    let has_tab = |line: &&Line| file.text[line.indentation.clone()].contains('\t');
    let uses_tabs = lines.iter().filter(|line| line.width > 0).all(|line| has_tab(&line))
        && lines.iter().any(|line| has_tab(&line));
    let white_space =
        |width: usize| if uses_tabs { "\t".repeat(width / 4) } else { " ".repeat(width) };

    let mut edits = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let is_odd = faults.iter().take(3).any(|&fault| fault == index || fault == index + 1);
        let Some(distance) = file.distance(line.number).or(is_odd.then_some(1)) else { continue };
        let above = lines[..index].iter().map(|it| it.width + step * usize::from(it.opens_block));
        let run = lines[index..].iter().take_while(|it| it.width >= line.width).count();
        let lengths = (1..=run.min(if is_odd { MOST_MOVED_LINES } else { 1 })).chain([run]).dedup();
        let below = lines[index..].iter().take(MOST_MOVED_LINES * 2).map(|it| it.width);
        let widths =
            above.rev().chain(below).chain([0]).unique().filter(|&width| width != line.width);
        for (width, length) in widths.cartesian_product(lengths.collect_vec()) {
            let moved =
                |it: &Line| (it.indentation.clone(), white_space(it.width + width - line.width));
            let changes = lines[index..index + length].iter().map(moved).collect();
            let found = file.text[line.indentation.clone()].into();
            let kind = SlipKind::Indentation { found, meant: white_space(width) };
            let cost = u32::from(length > 1) + if is_misindented { 0 } else { 2 };
            let edit = Edit::of_several(changes, kind, cost).at_distance(distance);
            edits.push(Edit { is_beyond_grammar: is_misindented, ..edit });
        }
    }

    let mut edits = ranked_by_layout(file, edits, |text| {
        let lines = statements(text, file.rules);
        misindented(&lines, |_| true).len() + steps(&lines).unique().count()
    });
    let with_tabs = lines.iter().filter(has_tab).collect_vec();
    for tab in ["    ", "        ", "  "].iter().filter(|_| !uses_tabs && !with_tabs.is_empty()) {
        let spaced = |it: &&Line| {
            (it.indentation.clone(), file.text[it.indentation.clone()].replace('\t', tab))
        };
        let changes = with_tabs.iter().map(spaced).collect();
        edits.push(Edit::of_several(changes, SlipKind::TabsAndSpaces, 0));
    }
    edits
}

fn statements(text: &str, rules: &Mending) -> Vec<Line> {
    let (mut lines, mut depth, mut is_continued) = (Vec::<Line>::new(), 0_usize, false);
    for line in by_line(&tokens(text, rules)) {
        let indentation = indentation(text, &line[0]);
        if depth == 0 && !is_continued && indentation.end == line[0].start {
            let (number, width) = (line[0].line, width(&text[indentation.clone()]));
            lines.push(Line { number, indentation, width, opens_block: false });
        }
        for token in line {
            depth += usize::from(token.is_any("( [ {"));
            depth = depth.saturating_sub(usize::from(token.is_any(") ] }")));
        }
        let last = line[line.len() - 1].text;
        is_continued = last == "\\";
        lines.last_mut().into_iter().for_each(|line| line.opens_block = last == ":");
    }
    lines
}

/// By how much each block is indented.
fn steps(lines: &[Line]) -> impl Iterator<Item = usize> {
    let headers = lines.iter().tuple_windows().filter(|(above, _)| above.opens_block);
    headers.filter_map(|(above, line)| line.width.checked_sub(above.width)).filter(|&step| step > 0)
}

/// The indexes of the lines that fit no open block, or start one with a step that is not usual.
fn misindented(lines: &[Line], is_usual: impl Fn(usize) -> bool) -> Vec<usize> {
    let (mut open, mut faults) = (vec![0], Vec::new());
    for (index, line) in lines.iter().enumerate() {
        open.retain(|&width| width <= line.width);
        let fits = match index.checked_sub(1).map(|above| &lines[above]) {
            Some(above) if above.opens_block => {
                open.push(line.width);
                line.width > above.width && is_usual(line.width - above.width)
            }
            _ => open.contains(&line.width),
        };
        faults.extend((!fits).then_some(index));
    }
    faults
}
