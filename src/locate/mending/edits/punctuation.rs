//! Signs that are missing, stray or mixed up.

use super::brackets::{ROUND, unmatched};
use crate::language::spec::{Operators, Terminator};
use crate::locate::mending::broken::{Broken, Gap, gaps, has_any};
use crate::locate::mending::edit::{Edit, GUESS};
use crate::locate::mending::tokens::{Kind, Token};
use crate::text::is_word_character;

/// In every language: what is written, what was meant, and the cost.
const MIX_UPS: &[(&str, &str, u32)] = &[
    ("=<", "<=", 0),
    ("=>", ">=", 1),
    ("=!", "!=", 1),
    ("<>", "!=", 0),
    ("= =", "==", 0),
    ("< =", "<=", 0),
    ("> =", ">=", 0),
    ("! =", "!=", 0),
    ("+ =", "+=", 0),
    ("- =", "-=", 0),
    ("::", ":", 1),
    (":", ";", 1),
    (";", ":", 1),
    (",", ";", 2),
    (";", ",", 2),
    ("==", "=", 3),
    (".", ",", 3),
    (",", ".", 3),
];
const CONDITIONS: &str = "if elif while";

pub fn edits(file: &Broken) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (line, distance) in file.suspect_lines() {
        let mut here: Vec<Edit> = gaps(line).flat_map(|gap| insertions(file, gap)).collect();
        for (index, token) in line.iter().enumerate() {
            here.extend(mix_ups(file, line, index));
            here.extend(stray_cost(line, index).map(|cost| Edit::removal(file, token, cost)));
            for seam in file.seams(token) {
                let costs = [(" ", if file.is_keyword(&seam.after) { 1 } else { 3 }), (",", 3)];
                here.extend(costs.map(|(text, cost)| Edit::insertion(seam, text, cost)));
            }
        }
        edits.extend(here.into_iter().map(|edit| edit.at_distance(distance)));
    }
    // After `if (…);` the compiler complains only at the `else`, and after `#define N 5;` at a use.
    for line in file.lines().filter(|line| file.distance(line[0].line).is_none()) {
        let is_above = Some(line[0].line) < file.rejection.first_line();
        let strays = (0..line.len()).filter(|&index| is_above && ends_a_header(line, index));
        edits.extend(strays.map(|index| Edit::removal(file, &line[index], 1).at_distance(2)));
    }
    edits
}

fn insertions(file: &Broken, gap: Gap) -> Vec<Edit> {
    let Gap { line, after, before } = gap;
    if is_lost_number(line, line.partition_point(|it| it.start < after.start)) {
        return Vec::new();
    }
    // A prefix, as in `f"…"`.
    if after.text.len() <= 2
        && after.kind == Kind::Word
        && before.is_some_and(|next| next.kind == Kind::Text && next.start == after.end())
    {
        return Vec::new();
    }
    let is_before = |texts| before.is_some_and(|next| next.is_any(texts));
    let follows_value = file.ends_value(&after);
    // Two values with nothing between them.
    let is_clash = follows_value && before.is_some_and(|next| next.is_atom());
    let has_text = after.kind == Kind::Text || before.is_some_and(|next| next.kind == Kind::Text);
    let is_indented = file.spec.syntax.is_indented();
    let needs_semicolons = matches!(file.spec.syntax.terminator, Terminator::Semicolon);
    let may_end = follows_value || after.is_any("++ -- ? > * break continue return");

    let semicolon = match before {
        _ if is_indented => None,
        Some(_) if has_any(line, "for") => {
            Some(if is_clash || follows_value && is_before("++ --") { 0 } else { GUESS })
        }
        _ if !may_end => None,
        None if line[0].is_any("if for while else") && after.text == ")" => Some(2),
        None => Some(if needs_semicolons { 0 } else { 3 }),
        _ if is_before("}") => Some(1),
        _ => is_clash.then_some(if needs_semicolons { 2 } else { 4 }),
    };
    let colon = match before {
        _ if !may_end && after.kind != Kind::Word => None,
        None if is_indented => Some(0),
        _ if has_any(line, "case default") => Some(1),
        _ => (is_clash || is_indented && file.is_keyword(&after) || is_before("[ ( - &"))
            .then_some(if is_clash { 2 } else { 3 }),
    };
    let is_in_condition = is_in_condition(line, &after);
    let comma = match before {
        _ if !follows_value => None,
        // C has a comma operator, which beginners never mean.
        _ if is_in_condition => None,
        None => Some(2),
        _ if is_clash || has_text && is_before("& * - $") => Some(1),
        _ => is_before("& * - ( [ { ! $ |").then_some(3),
    };
    let joiner = format!(" {}", file.spec.idioms.joiner);
    let is_joined = has_any(line, &joiner);
    let join = (is_clash && (has_text || is_joined)).then_some(if is_joined { 1 } else { 2 });
    let header = (line[0].text == "#" && before.is_none() && has_any(line, "<")).then_some(0);
    let rare = is_clash.then_some(GUESS);
    let Operators { and, or, .. } = file.spec.syntax.operators;
    let [and, or] = [and, or].map(|it| format!(" {it}"));
    let signs = [
        (";", semicolon),
        (":", colon),
        (&joiner, join),
        (",", comma),
        (">", header.or(rare)),
        (" =", rare),
        (".", rare),
        (&and, rare.filter(|_| is_in_condition)),
        (&or, rare.filter(|_| is_in_condition)),
    ];
    signs.into_iter().filter_map(|(text, cost)| Some(Edit::insertion(gap, text, cost?))).collect()
}

/// Whether the place after `token` is in the brackets of an `if` or a `while`, and in no others.
fn is_in_condition(line: &[Token], token: &Token) -> bool {
    let start = &line[..line.partition_point(|it| it.start <= token.start)];
    let Some(bracket) = unmatched(start, ROUND).pop().filter(|it| it.text == "(") else {
        return false;
    };
    start.iter().rfind(|it| it.start < bracket.start).is_some_and(|it| it.is_any(CONDITIONS))
}

/// `None` for brackets and quotes, which have their own families.
fn stray_cost(line: &[Token], index: usize) -> Option<u32> {
    let token = &line[index];
    let is_doubled = index > 0 && line[index - 1].text == token.text;
    Some(match token.kind {
        Kind::Text | Kind::LoneQuote => return None,
        Kind::Number if is_lost_number(line, index) => 1,
        Kind::Word | Kind::Number => GUESS + u32::from(!is_doubled),
        _ if token.is_any("( ) [ ] { }") => return None,
        _ if is_doubled || ends_a_header(line, index) => 1,
        _ if token.is_any("; , : \\ ` @") || !token.text.is_ascii() => 2,
        _ if token.text == "=" && line[0].text == "#" => 2,
        _ if token.text == "." || index + 1 == line.len() => 4,
        _ => GUESS,
    })
}

/// Whether the token is a number that was typed by accident, before a statement or after one. A `,`
/// or a `;` would make that compile too.
fn is_lost_number(line: &[Token], index: usize) -> bool {
    line[index].kind == Kind::Number
        && match line {
            [_, next, .., last] if index == 0 => next.kind == Kind::Word && last.text == ";",
            [.., previous, _] => index + 1 == line.len() && previous.text == ";",
            _ => false,
        }
}

/// Whether the token is a `;` that cuts off a block, or that ends a line for the preprocessor.
fn ends_a_header(line: &[Token], index: usize) -> bool {
    let next = line.get(index + 1).map(|next| next.text);
    let is_last_of_header = next.is_none()
        && (line[0].text == "#"
            || has_any(line, "if for while else") && line[index.max(1) - 1].is_any(") else"));
    line[index].text == ";" && (next == Some("{") || is_last_of_header)
}

fn mix_ups(file: &Broken, line: &[Token], index: usize) -> Vec<Edit> {
    let token = &line[index];
    let rest = &file.text[token.start..];
    let is_condition = has_any(&line[..index], CONDITIONS);
    let else_if = file.spec.syntax.else_if();
    let has_condition = line.get(index + 1).is_some_and(|next| !next.is_any(": { if"));
    let in_context = [("=", "==", if is_condition { 0 } else { GUESS })]
        .into_iter()
        .chain(has_condition.then_some(("else", else_if, 1)));
    let own = file.rules.mix_ups.iter().map(|&(found, meant)| (found, meant, 1));
    let is_written = |&(found, meant, _): &(&str, &str, u32)| {
        rest.starts_with(found)
            && (meant != ";" || !file.spec.syntax.is_indented())
            && line[index..].iter().any(|it| it.end() == token.start + found.len())
            && !(meant.len() > found.len() && rest.starts_with(meant))
    };
    let edit = |(found, meant, cost): (&str, &str, u32)| {
        let end = token.start + found.len();
        // `a&&b` must not become `aandb`.
        let pad = |touches: bool, is_word: bool| if touches && is_word { " " } else { "" };
        let left = file.text[..token.start].ends_with(is_word_character);
        let right = file.text[end..].starts_with(is_word_character);
        let mut edit = Edit::replacement(file, token.start..end, meant, cost);
        edit.changes[0].1 = [
            pad(left, meant.starts_with(is_word_character)),
            meant,
            pad(right, meant.ends_with(is_word_character)),
        ]
        .concat();
        edit
    };
    own.chain(in_context).chain(MIX_UPS.iter().copied()).filter(is_written).map(edit).collect()
}
