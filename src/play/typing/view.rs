//! A typing game in progress: the words in a box, the meters above it and a keyboard below.

use std::ops::Range;

use ratatui::prelude::{Buffer, Line, Rect, Span, Style, Text, Widget};
use ratatui::widgets::{Block, BorderType, Padding};

use super::attempt::Attempt;
use super::keys;
use super::letters::{self, lower};
use super::speed::{self, Stroke};
use crate::games::typing::rules::{Event, Game, Word};
use crate::play::input::Moment;
use crate::play::ui::{self, Column, Need, graphemes, theme};

const WIDEST: u16 = 72;
const LINES_SHOWN: usize = 3;
/// A speed over less time than this is mostly noise.
const SETTLING_TIME: Moment = Moment::from_secs(1);

pub fn draw(attempt: &Attempt, now: Moment, area: Rect, buffer: &mut Buffer) {
    let mistype = attempt.strokes().last().filter(|stroke| !stroke.is_hit());
    let mut column = Column::new(area);
    let width = column.width().min(WIDEST);
    let meters = [health_or_clock(attempt, now), allowance(attempt.game())];
    if width >= 56 {
        let [health, allowance] = meters;
        column.paint(Need::Vital, width - 4, 1, |area, buffer| {
            ui::spread(health, allowance, area, buffer);
        });
    } else {
        column.items(Need::Useful, meters);
    }
    if area.height >= 12 && width >= 30 {
        column.paint(Need::Vital, width, 9, move |area, buffer| {
            let (border, style) = match mistype {
                Some(_) => (BorderType::Thick, theme::BAD),
                None => (BorderType::Rounded, theme::FAINT),
            };
            let block = Block::bordered().border_type(border).border_style(style);
            let block = block.padding(Padding::new(3, 3, 1, 0));
            draw_words(attempt, block.inner(area), buffer);
            block.render(area, buffer);
        });
    } else {
        let height = area.height.saturating_sub(3).clamp(1, 6);
        column.paint(Need::Vital, width, height, |area, buffer| draw_words(attempt, area, buffer));
    }
    column.line(Need::Gap, progress_bar(attempt, now, width.saturating_sub(4)));
    if attempt.strokes().is_empty() {
        column.text(Need::Useful, attempt.greeting(), theme::PLAIN);
    } else {
        column.items(Need::Useful, running_scores(attempt));
    }
    column.paint(Need::Picture, 39, 6, move |area, buffer| {
        let mut lines = vec![Line::default(); 2];
        lines.extend(keyboard(attempt.game(), mistype));
        Text::from(lines).render(area, buffer);
    });
    column.render(buffer);
}

fn health_or_clock(attempt: &Attempt, now: Moment) -> Line<'static> {
    if let Some(left) = attempt.time_left(now) {
        return ui::labelled("seconds left", left.as_secs_f64().ceil());
    }
    let (left, full) = (attempt.game().health(), attempt.full_health());
    let mut health = Line::from(Span::styled("health ", theme::FAINT));
    health.extend(ui::meter(left.into(), full.into(), ["♥", "♡"], theme::BAD));
    health
}

fn allowance(game: &Game) -> Line<'static> {
    let Some(word) = game.word() else { return Line::default() };
    let allowed = u64::from(word.allowance());
    let left = allowed - game.word_mistypes();
    let mut allowance = Line::from(Span::styled("mistypes left ", theme::FAINT));
    let style = if left == 0 { theme::BAD } else { theme::STRONG };
    allowance.push_span(Span::styled(left.to_string(), style));
    if (1..=ui::LONGEST_METER).contains(&allowed) {
        allowance.push_span(" ");
        allowance.extend(ui::meter(left, allowed, ["●", "○"], theme::ACCENT));
    }
    allowance
}

fn progress_bar(attempt: &Attempt, now: Moment, width: u16) -> Line<'static> {
    let game = attempt.game();
    let (part, whole) = match attempt.time_limit().zip(attempt.time_left(now)) {
        Some((limit, left)) => ((limit - left).as_secs() as usize, limit.as_secs() as usize),
        None => (game.word_index(), game.words().len()),
    };
    let done = usize::from(width) * part / whole;
    Line::from_iter([
        Span::styled("━".repeat(done), theme::ACCENT),
        Span::styled("─".repeat(usize::from(width) - done), theme::FAINT),
    ])
}

fn running_scores(attempt: &Attempt) -> Vec<Line<'static>> {
    let game = attempt.game();
    let words = match attempt.time_limit() {
        Some(_) => game.word_index().to_string(),
        None => format!("{}/{}", game.word_index(), game.words().len()),
    };
    let mut scores =
        vec![ui::labelled("words", words), ui::labelled("rate", format!("{}%", game.rate()))];
    let elapsed = attempt.elapsed();
    let speeds =
        speed::net_and_raw(attempt.strokes(), elapsed).filter(|_| elapsed >= SETTLING_TIME);
    scores.extend(speeds.map(|(net, _)| ui::labelled("wpm", format!("{net:.0}"))));
    scores
}

fn keyboard(game: &Game, mistype: Option<&Stroke>) -> Vec<Line<'static>> {
    let next = game.remaining().chars().next().map(lower);
    keys::keyboard(|key| {
        if Some(key) == next {
            Span::styled(format!(" {key} "), theme::BADGE)
        } else if mistype.is_some_and(|stroke| lower(stroke.key) == key) {
            Span::styled(format!("×{key} "), theme::BAD)
        } else {
            Span::styled(format!(" {key} "), theme::FAINT)
        }
    })
}

/// Words stay where they are as they are typed, so that the eye can run ahead. Under each line is
/// a row for the cursor's mark.
fn draw_words(attempt: &Attempt, area: Rect, buffer: &mut Buffer) {
    let game = attempt.game();
    let current = game.word_index();
    let lines = break_lines(game.words(), area.width.into());
    let shown = usize::from(area.height.div_ceil(2)).min(LINES_SHOWN);
    let current_line = lines.partition_point(|line| line.end <= current);
    let first =
        current_line.saturating_sub(shown.saturating_sub(2)).min(lines.len().saturating_sub(shown));
    let mut rows = area.rows();
    for words in lines.into_iter().skip(first).take(shown) {
        let (mut line, mut marks) = (Line::default(), Line::default());
        for index in words {
            if index == current && game.outcome().is_none() {
                let (masked, rest) = current_word(attempt, area.width.into());
                line.push_span(masked);
                marks = cursor_mark(attempt, graphemes::line_width(&line), area.width.into());
                line.extend(rest);
            } else {
                let style = word_style(attempt, index);
                line.push_span(Span::styled(game.words()[index].text(), style));
            }
            let has_failed = attempt.failed_words().contains(&index);
            line.push_span(Span::styled(if has_failed { "×" } else { " " }, theme::BAD));
        }
        for (line, row) in [line, marks].into_iter().zip(&mut rows) {
            graphemes::draw(&line, row, buffer);
        }
    }
}

fn word_style(attempt: &Attempt, index: usize) -> Style {
    if attempt.failed_words().contains(&index) {
        theme::BAD.not_bold().crossed_out()
    } else if index < attempt.game().word_index() {
        theme::FAINT
    } else {
        theme::PLAIN
    }
}

/// The current word in three parts: before the cursor, under it and after it. A letter and its
/// marks stay under the cursor until all are typed.
fn around_cursor(game: &Game) -> [&str; 3] {
    graphemes::split_around(game.word().map_or("", Word::text), game.typed().len())
}

/// The masked part of the word, and the rest from the cursor on.
fn current_word(attempt: &Attempt, width: usize) -> (Span<'static>, [Span<'_>; 2]) {
    let [typed, cursor, rest] = around_cursor(attempt.game());
    // A word longer than the line scrolls, by showing less of its mask.
    let remaining = graphemes::width(cursor) + graphemes::width(rest);
    let room = width.saturating_sub(remaining).max(width / 2);
    let masked = Span::styled("_".repeat(graphemes::width(typed).min(room)), theme::KEY);
    let is_mistyped = attempt.strokes().last().is_some_and(|stroke| stroke.event == Event::Mistype);
    let style = if is_mistyped { theme::BAD } else { theme::KEY };
    (masked, [Span::styled(cursor, style.reversed()), Span::styled(rest, style)])
}

fn cursor_mark(attempt: &Attempt, column: usize, width: usize) -> Line<'static> {
    let (note, style) = cursor_note(attempt);
    let length = graphemes::width(&note);
    let fits_after = column + 2 + length <= width;
    let text = if !fits_after && length < column {
        format!("{}{note} ▲", " ".repeat(column - length - 1))
    } else {
        format!("{}▲ {note}", " ".repeat(column))
    };
    Line::styled(text, style)
}

fn cursor_note(attempt: &Attempt) -> (String, Style) {
    let game = attempt.game();
    let [before_cursor, ..] = around_cursor(game);
    let is_inside_grapheme = before_cursor.len() < game.typed().len();
    match attempt.strokes().last() {
        Some(Stroke { event: Event::Mistype, key, .. }) => {
            (format!("not {}", letters::shown(*key)), theme::BAD)
        }
        Some(Stroke { event: Event::WordFailed, .. }) => {
            let cost = if attempt.time_limit().is_some() { "" } else { "−♥ " };
            let advice = if attempt.is_ignoring_keys() { "press Space" } else { "next word" };
            (format!("{cost}{advice}"), theme::BAD)
        }
        _ if is_inside_grapheme => {
            (game.remaining().chars().take(1).map(letters::shown).collect(), theme::ACCENT)
        }
        _ => (String::new(), theme::ACCENT),
    }
}

/// The indexes of the words on each line. Every word has a cell after it.
fn break_lines(words: &[Word], width: usize) -> Vec<Range<usize>> {
    let mut lines: Vec<Range<usize>> = Vec::new();
    let mut used = 0;
    for (index, word) in words.iter().enumerate() {
        let length = graphemes::width(word.text()) + 1;
        match lines.last_mut() {
            Some(line) if used + length <= width => (line.end, used) = (index + 1, used + length),
            _ => {
                lines.push(index..index + 1);
                used = length;
            }
        }
    }
    lines
}
