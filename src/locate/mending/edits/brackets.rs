//! Brackets within a line. The braces of blocks are in `blocks`.

use crate::check::SlipKind;
use crate::locate::mending::broken::{Broken, Gap, gaps};
use crate::locate::mending::edit::Edit;
use crate::locate::mending::tokens::{Kind, Token};

type Pair = [&'static str; 2];

pub const ROUND: Pair = ["(", ")"];
pub const BRACES: Pair = ["{", "}"];
const PAIRS: [Pair; 3] = [ROUND, ["[", "]"], BRACES];

/// The brackets of one pair that have no partner.
pub fn unmatched<'t>(tokens: &[Token<'t>], [open, close]: Pair) -> Vec<Token<'t>> {
    let mut left: Vec<Token> = Vec::new();
    for token in tokens.iter().filter(|token| token.text == open || token.text == close) {
        if token.text == open || left.pop_if(|last| last.text == open).is_none() {
            left.push(*token);
        }
    }
    left
}

pub fn edits(file: &Broken) -> Vec<Edit> {
    let mut edits = Vec::new();
    let lone = PAIRS.map(|pair| unmatched(&file.tokens, pair));
    for (pair, lone_here) in PAIRS.into_iter().zip(&lone) {
        let is_block = pair == BRACES && !file.spec.syntax.is_indented();
        for line in file.lines().filter(|_| !lone_here.is_empty()) {
            let has_lone = !is_block && lone_here.iter().take(2).any(|it| it.line == line[0].line);
            let Some(distance) = has_lone.then_some(0).or(file.distance(line[0].line)) else {
                continue;
            };
            let is_balanced = unmatched(line, pair).is_empty();
            let distance = distance + 2 * u32::from(is_balanced) + u32::from(!has_lone);
            for side in (0..2).filter(|&side| lone_here.iter().any(|it| it.text == pair[side])) {
                let others = PAIRS.iter().zip(&lone).filter(|it| *it.0 != pair && !it.1.is_empty());
                let others: Vec<&str> = others.map(|(other, _)| other[side]).collect();
                let mut here = partners(file, line, pair, side, is_block);
                here.extend(surplus(file, line, pair[side], &others, is_block));
                edits.extend(here.into_iter().map(|edit| edit.at_distance(distance)));
            }
        }
    }
    for (line, distance) in file.suspect_lines() {
        edits.extend(bracketed(file, line).map(|edit| edit.at_distance(distance)));
    }
    edits
}

/// Inserts a partner for the bracket on one `side` of a pair.
fn partners(file: &Broken, line: &[Token], pair: Pair, side: usize, is_block: bool) -> Vec<Edit> {
    let partner = pair[1 - side];
    let cost =
        |gap| if side == 0 { closing_cost(file, gap, pair) } else { opening_cost(file, gap) };
    let gaps = gaps(line).filter(|gap| !is_block || gap.before.is_some());
    let mut edits: Vec<Edit> =
        gaps.filter_map(|gap| Some(Edit::insertion(gap, partner, cost(gap)?))).collect();
    if side == 1 {
        let seams = line.iter().flat_map(|token| file.seams(token));
        edits.extend(seams.map(|seam| Edit::insertion(seam, partner, 0)));

        edits.push(Edit::missing(line[0].start, partner, 3));
    }
    edits
}

fn closing_cost(file: &Broken, Gap { after, before, .. }: Gap, [open, close]: Pair) -> Option<u32> {
    if !file.ends_value(&after) && after.text != open && !after.is_any("++ -- ; : , > * ? ..") {
        // A type in a cast or a parameter list.
        return file.is_keyword(&after).then_some(1);
    }
    Some(match before {
        None if after.is_any("; : ,") => 3,
        None => 0,
        Some(next) if next.is_any("; { : ) ] }") => 0,
        Some(next) if after.text == open => 3 * u32::from(next.is_atom()),
        Some(next) if next.is_atom() && file.ends_value(&after) => 0,
        Some(next) if next.is_any(", = == != < > <= >= && || += -= << >>") => {
            u32::from(close != "]")
        }
        Some(_) => 2,
    })
}

fn opening_cost(file: &Broken, Gap { after, before, .. }: Gap) -> Option<u32> {
    let is_callable = after.kind == Kind::Word || after.is_any(") ] > !");
    Some(match before {
        None => 2,
        Some(next) if next.is_any(") ]") && is_callable => {
            u32::from(!file.library.contains(after.text))
        }
        Some(next) if next.is_atom() && is_callable && after.text != ">" => {
            // As in `return a + b)`, where nothing says that a bracket was meant.
            2 * u32::from(file.is_keyword(&after) && !after.is_any(file.rules.bracketed))
        }
        Some(next) if next.is_atom() || next.is_any("( ) [ ] { ! - + ++ -- & * $ | ;") => 2,
        Some(_) => return None,
    })
}

/// Removes each `bracket`, or makes it one of the `others`.
fn surplus(
    file: &Broken,
    line: &[Token],
    bracket: &str,
    others: &[&str],
    is_block: bool,
) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (index, token) in line.iter().enumerate().filter(|(_, token)| token.text == bracket) {
        edits.extend(others.iter().map(|other| Edit::replacement(file, token.range(), other, 0)));
        let is_doubled = index > 0 && line[index - 1].text == bracket;
        let is_last = line.get(index + 1).is_none_or(|next| next.is_any("; : {"));
        let cost = if is_doubled || is_last && token.is_any(") ] }") { 1 } else { 2 };
        edits.extend((!is_block).then(|| Edit::removal(file, token, cost)));
    }
    edits
}

/// Puts both brackets round the rest of the line, as in `if x > 0 {`.
fn bracketed(file: &Broken, line: &[Token]) -> Option<Edit> {
    let word = line.iter().position(|token| token.is_any(file.rules.bracketed))?;
    let inside = match &line[word + 1..] {
        [inside @ .., last] if last.text == "{" => inside,
        inside => inside,
    };
    let (first, last) = (inside.first()?, inside.last()?);
    // `if (a) && (b)` lacks them too.
    let is_bracketed = first.text == "("
        && (1..inside.len()).all(|end| {
            unmatched(&inside[..end], ROUND).first().is_some_and(|it| it.start == first.start)
        });
    let changes =
        vec![(first.start..first.start, "(".into()), (last.end()..last.end(), ")".into())];
    let edit = Edit::of_several(changes, SlipKind::NoBrackets(line[word].text.into()), 1);
    (!is_bracketed).then(|| Edit { marks: vec![first.start..last.end(); 1], ..edit })
}
