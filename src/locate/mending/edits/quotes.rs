//! Quotes, the placeholders between them, and characters that only look like those of code.

use std::collections::BTreeSet;

use crate::check::SlipKind;
use crate::language::spec::Typing;
use crate::locate::mending::broken::Broken;
use crate::locate::mending::edit::Edit;
use crate::locate::mending::tokens::{Kind, Token};
use crate::text::{is_invisible, is_word_character, regex};

/// A longer line has too many places for a quote.
const LONGEST_LINE: usize = 400;
/// Of those with a lone quote that the compiler does not name.
const MOST_FAR_LINES: usize = 4;

pub fn edits(file: &Broken) -> Vec<Edit> {
    let mut edits = Vec::from_iter(look_alikes(file));
    let lone = file.tokens.iter().filter(|token| token.kind == Kind::LoneQuote);
    let lone: BTreeSet<(usize, &str)> = lone.map(|token| (token.line, token.text)).collect();
    let mut lines_so_far = 0;
    for (number, start, line) in lines(file.text).filter(|(.., line)| line.len() <= LONGEST_LINE) {
        for quote in file.rules.quotes.split_inclusive(|_| true) {
            // One that may span lines has taken a partner from a later line.
            let is_odd =
                file.rules.long_quotes.contains(&quote) && line.matches(quote).count() % 2 == 1;
            let is_lone = is_odd || lone.contains(&(number, quote));
            lines_so_far += usize::from(is_lone);
            if is_lone && (lines_so_far <= MOST_FAR_LINES || file.distance(number).is_some()) {
                let distance = file.distance(number).unwrap_or(1).min(1);
                let here = lone_quote(file, line, start, quote);
                edits.extend(here.into_iter().map(|edit| edit.at_distance(distance)));
            }
        }
    }
    let has_characters = file.spec.semantics.typing != Typing::Dynamic;
    for text in file.tokens.iter().filter(|token| token.kind == Kind::Text) {
        let Some(distance) = file.distance(text.line) else { continue };
        let here =
            placeholders(text).into_iter().chain(single_quotes(text).filter(|_| has_characters));
        edits.extend(here.map(|edit| edit.at_distance(distance)));
    }
    edits
}

/// Each with its number and its start.
fn lines(text: &str) -> impl Iterator<Item = (usize, usize, &str)> {
    (1..).zip(text.split('\n')).scan(0, |start, (number, line)| {
        *start += line.len() + 1;
        Some((number, *start - line.len() - 1, line))
    })
}

/// The places in `line` that are not inside a word, each with what is before and after it.
fn places(line: &str) -> impl Iterator<Item = (&str, &str)> {
    let all = line.char_indices().map(|(at, _)| at).chain([line.len()]).map(|at| line.split_at(at));
    all.filter(|(left, right)| {
        !(left.ends_with(is_word_character) && right.starts_with(is_word_character))
    })
}

fn lone_quote(file: &Broken, line: &str, start: usize, quote: &str) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (at, other) in line.match_indices(|it| file.rules.quotes.contains(it)) {
        let (range, rest) = (start + at..start + at + 1, &line[at + 1..]);
        if other != quote {
            edits.push(Edit::replacement(file, range, quote, 0));
            continue;
        }
        // An apostrophe, as in `'it's'`.
        if line[..at].ends_with(char::is_alphabetic) && rest.starts_with(char::is_alphabetic) {
            edits.push(Edit::missing(range.start, "\\", 1));
        }
        // A backslash that was meant as itself, as in `'\'`.
        if line[..at].ends_with('\\') && !line[..at].ends_with("\\\\") {
            edits.push(Edit::missing(range.start, "\\", 0));
        }
        let cost = if line[..at].ends_with(quote) { 1 } else { 2 };
        edits.push(Edit::new(range, "", SlipKind::Stray(quote.into()), cost));
    }
    for (left, right) in places(line.trim_end()).filter(|(left, _)| !left.trim().is_empty()) {
        let quotes_before =
            left.matches(quote).count() - left.matches(&format!("\\{quote}")).count();
        let cost = match quotes_before % 2 {
            0 if regex!(r"([(\[{]|[,=+<:?>] |\b(case|return|in) )[f$]?$").is_match(left) => 0,
            0 if regex!(r"([,=+<:?]|\w )[f$]?$").is_match(left) => 1,
            1 if regex!(r"^($|[)\],;]|:$|\.\w+\(| ([-+*%<=!&|?:{}]|(and|or|if|else|in) ))")
                .is_match(right) =>
            {
                0
            }
            1 if regex!(r"^[+%<=!&|:}]").is_match(right) => 1,
            _ => 4,
        };
        edits.push(Edit::missing(start + left.len(), quote, cost));
    }
    edits
}

/// The brackets in a text such as `f"{len(a)"`.
fn placeholders(text: &Token) -> Vec<Edit> {
    let mut edits = Vec::new();
    if !text.text.contains(['{', '}']) || text.text.len() > LONGEST_LINE {
        return edits;
    }
    for [open, close] in [["{", "}"], ["(", ")"], ["[", "]"]] {
        let [opened, closed] = [open, close].map(|it| text.text.matches(it).count());
        let is_inside = |(left, right): &(&str, &str)| !left.is_empty() && !right.is_empty();
        for (left, right) in places(text.text).filter(is_inside).filter(|_| opened != closed) {
            let is_open = left.matches(open).count() > left.matches(close).count();
            let ends_value = left.ends_with(|it| is_word_character(it) || ")]{(?".contains(it));
            let starts_value = right.starts_with(|it| is_word_character(it) || ")}:".contains(it));
            let at = text.start + left.len();
            if opened > closed && is_open && ends_value {
                let cost = if right.starts_with([':', '.', '(', '[']) { 2 } else { 1 };
                edits.push(Edit::missing(at, close, cost));
            } else if opened < closed && starts_value && right.contains(close) {
                let is_next = regex!(r"^[^\s{}]*[})\]]").is_match(right);
                edits.push(Edit::missing(at, open, if is_next { 1 } else { 2 }));
            }
        }
    }
    edits
}

fn single_quotes(text: &Token) -> Option<Edit> {
    let inside = text.text.strip_prefix('\'')?.strip_suffix('\'')?;
    let is_text = inside.trim_start_matches('\\').chars().count() != 1;
    is_text.then(|| Edit::new(text.range(), &format!("\"{inside}\""), SlipKind::SingleQuotes, 1))
}

/// What a word processor or another keyboard layout writes for a character of code.
fn plain(character: char) -> Option<Option<char>> {
    Some(Some(match character {
        '“' | '”' | '„' | '″' | '«' | '»' => '"',
        '‘' | '’' | '‚' | '′' | '´' => '\'',
        '–' | '—' | '−' => '-',
        '×' => '*',
        // The Greek question mark.
        '\u{37e}' => ';',
        // Full-width forms.
        '！'..='～' => char::from_u32(u32::from(character) - 0xfee0)?,
        _ if character.is_ascii() => return None,
        _ if character.is_whitespace() => ' ',
        _ => return is_invisible(character).then_some(None),
    }))
}

/// One edit for the whole file, since they come in together. Those inside a text stay.
fn look_alikes(file: &Broken) -> Option<Edit> {
    let mut found: Vec<(usize, char, Option<char>)> = Vec::new();
    for line in file.lines() {
        // The quote that is missing its partner may have made a text of the code after it.
        let is_unpaired = line.iter().any(|token| token.kind == Kind::LoneQuote);
        for token in line.iter().filter(|token| is_unpaired || token.kind == Kind::Sign) {
            let characters = token.text.char_indices();
            found
                .extend(characters.filter_map(|(at, it)| Some((token.start + at, it, plain(it)?))));
        }
    }
    let &(_, first, meant) = found.first()?;
    let change = |&(at, it, meant): &(usize, char, Option<char>)| {
        (at..at + it.len_utf8(), meant.map(String::from).unwrap_or_default())
    };
    let kind = SlipKind::LookAlike { found: first, meant };
    Some(Edit::of_several(found.iter().map(change).collect(), kind, 0))
}
