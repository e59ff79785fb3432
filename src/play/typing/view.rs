//! A typing game in progress: the words in a box, the meters above it and a keyboard below.

use std::ops::Range;

use ratatui::prelude::{Buffer, Line, Rect, Span, Style, Text, Widget};
use ratatui::widgets::{Block, BorderType, Padding};
use unicode_width::UnicodeWidthStr;

use super::attempt::{Attempt, Stroke};
use super::keys::{self, lower};
use crate::games::typing::rules::{Event, Game, Word};
use crate::play::input::Moment;
use crate::play::ui::{self, Column, Need, theme};

const WIDEST: u16 = 72;
const LINES_SHOWN: usize = 3;
/// A speed over less time than this is mostly noise.
const SETTLING_TIME: Moment = Moment::from_secs(1);

pub fn draw(attempt: &Attempt, area: Rect, buffer: &mut Buffer) {
    let mistype = attempt.strokes().last().filter(|stroke| !stroke.is_hit());
    let mut column = Column::new(area);
    let width = column.width().min(WIDEST);
    let meters = meters(attempt);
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
    column.line(Need::Gap, progress_bar(attempt.game(), width.saturating_sub(4)));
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

fn meters(attempt: &Attempt) -> [Line<'static>; 2] {
    let game = attempt.game();
    let mut health = Line::from(Span::styled("health ", theme::FAINT));
    health.extend(ui::meter(
        game.health().into(),
        attempt.full_health().into(),
        ["♥", "♡"],
        theme::BAD,
    ));
    let Some(word) = game.word() else { return [health, Line::default()] };
    let allowed = u64::from(word.allowance());
    let left = allowed - game.word_mistypes();
    let mut allowance = Line::from(Span::styled("mistypes left ", theme::FAINT));
    allowance.push_span(Span::styled(
        left.to_string(),
        if left == 0 { theme::BAD } else { theme::STRONG },
    ));
    if (1..=ui::LONGEST_METER).contains(&allowed) {
        allowance.push_span(" ");
        allowance.extend(ui::meter(left, allowed, ["●", "○"], theme::ACCENT));
    }
    [health, allowance]
}

fn progress_bar(game: &Game, width: u16) -> Line<'static> {
    let done = usize::from(width) * game.word_index() / game.words().len();
    Line::from_iter([
        Span::styled("━".repeat(done), theme::ACCENT),
        Span::styled("─".repeat(usize::from(width) - done), theme::FAINT),
    ])
}

fn running_scores(attempt: &Attempt) -> Vec<Line<'static>> {
    let game = attempt.game();
    let mut scores = vec![
        ui::labelled("words", format!("{}/{}", game.word_index(), game.words().len())),
        ui::labelled("rate", format!("{}%", game.rate())),
    ];
    let speeds = attempt.speeds().filter(|_| attempt.elapsed() >= SETTLING_TIME);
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
                marks = cursor_mark(attempt, line.width(), area.width.into());
                line.extend(rest);
            } else {
                line.push_span(Span::styled(
                    game.words()[index].text(),
                    word_style(attempt, index),
                ));
            }
            let has_failed = attempt.failed_words().contains(&index);
            line.push_span(Span::styled(if has_failed { "×" } else { " " }, theme::BAD));
        }
        for (line, row) in [line, marks].into_iter().zip(&mut rows) {
            line.render(row, buffer);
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

/// The masked part of the word, and the rest from the cursor on.
fn current_word(attempt: &Attempt, width: usize) -> (Span<'static>, [Span<'_>; 2]) {
    let game = attempt.game();
    let remaining = game.remaining();
    // A word longer than the line scrolls, by showing less of its mask.
    let room = width.saturating_sub(remaining.width()).max(width / 2);
    let masked = Span::styled("_".repeat(game.typed().width().min(room)), theme::KEY);
    let (cursor, rest) = remaining.split_at(remaining.ceil_char_boundary(1));
    let is_mistyped = attempt.strokes().last().is_some_and(|stroke| stroke.event == Event::Mistype);
    let style = if is_mistyped { theme::BAD } else { theme::KEY };
    (masked, [Span::styled(cursor, style.reversed()), Span::styled(rest, style)])
}

fn cursor_mark(attempt: &Attempt, column: usize, width: usize) -> Line<'static> {
    let (note, style) = match attempt.strokes().last() {
        Some(Stroke { event: Event::Mistype, key, .. }) => (format!("not {key}"), theme::BAD),
        Some(Stroke { event: Event::WordFailed, .. }) => ("−♥ next word".into(), theme::BAD),
        _ => (String::new(), theme::ACCENT),
    };
    let text = match column + 2 + note.width() <= width {
        true => format!("{:column$}▲ {note}", ""),
        false => format!("{:>column$}▲", format!("{note} ")),
    };
    Line::styled(text, style)
}

/// The indexes of the words on each line. Every word has a cell after it.
fn break_lines(words: &[Word], width: usize) -> Vec<Range<usize>> {
    let mut lines: Vec<Range<usize>> = Vec::new();
    let mut used = 0;
    for (index, word) in words.iter().enumerate() {
        let length = word.text().width() + 1;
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
