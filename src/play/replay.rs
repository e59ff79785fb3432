//! The screen that plays a recorded game by itself, with the rule and the output of each step.

use ratatui::prelude::{Buffer, Constraint, Layout, Line, Rect, Span, Widget};
use ratatui::widgets::{Block, Borders, Padding, Paragraph};

use super::input::{Input, Key, KeyCode, Moment};
use super::keeper::Keeper;
use super::playable::{Playable, Playback};
use super::screen::Screen;
use super::ui::theme;
use crate::exercise::Step;
use crate::text::{elide, escape};

const SPEEDS: [f64; 7] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0];
const NORMAL_SPEED: usize = 2;
/// A loss prints the whole board, which can be far longer than a screen.
const LONGEST_LINE: usize = 300;
const LABEL_WIDTH: usize = 8;

pub struct Replay<G: Playable> {
    record: G::Record,
    steps: Vec<Step>,
    playback: G::Playback,
    /// The number of steps played.
    position: usize,
    speed: usize,
    /// When the next step is due, unless the replay is paused or over.
    due: Option<Moment>,
}

impl<G: Playable> Replay<G> {
    pub fn new(record: G::Record) -> Self {
        let (steps, playback) = (G::NARRATE(&record).steps, G::Playback::new(&record));
        let due = Some(G::Playback::PACE);
        Self { record, steps, playback, position: 0, speed: NORMAL_SPEED, due }
    }

    fn is_over(&self) -> bool {
        self.position == self.steps.len()
    }

    /// Rules only run forwards, so going back means playing again from the start.
    fn seek(&mut self, position: usize) {
        if position < self.position {
            (self.playback, self.position) = (G::Playback::new(&self.record), 0);
        }
        while self.position < position && !self.is_over() {
            self.playback.step(&self.record, self.position);
            self.position += 1;
        }
        self.due = None;
    }

    fn play_on(&mut self, now: Moment) {
        self.due = (!self.is_over()).then(|| now + G::Playback::PACE.div_f64(SPEEDS[self.speed]));
    }

    fn set_speed(&mut self, speed: usize, now: Moment) {
        self.speed = speed.min(SPEEDS.len() - 1);
        if self.due.is_some() {
            self.play_on(now);
        }
    }

    /// What the step reads, what it prints, and the rule that it follows.
    fn commentary(&self, width: u16) -> Vec<Line<'static>> {
        let Some(step) = self.position.checked_sub(1).map(|index| &self.steps[index]) else {
            return Vec::new();
        };
        let mut lines = Vec::new();
        let mut add = |label: &str, text: &str, style| {
            let text: Vec<_> =
                text.lines().map(|line| escape(&elide(line, LONGEST_LINE))).collect();
            let room = usize::from(width).saturating_sub(LABEL_WIDTH).max(1);
            let labels = std::iter::once(label).chain(std::iter::repeat(""));
            for (label, row) in labels.zip(textwrap::wrap(&text.join("\n"), room)) {
                let label = Span::styled(format!("{label:<LABEL_WIDTH$}"), theme::FAINT);
                lines.push(Line::from_iter([label, Span::styled(row.into_owned(), style)]));
            }
        };
        add("reads", &step.input, theme::KEY);
        add("prints", &step.printed, theme::STRONG);
        add("why", &step.rule, theme::PLAIN);
        lines
    }
}

impl<G: Playable> Screen for Replay<G> {
    fn heading(&self) -> (String, String) {
        (format!("{} · replay", G::TITLE), format!("speed ×{}", SPEEDS[self.speed]))
    }

    fn keys(&self, _now: Moment) -> Vec<Key> {
        let space = match self.due {
            Some(_) => "pause",
            None if self.is_over() => "again",
            None => "play",
        };
        vec![("space", space), ("←→", "step"), ("↑↓", "speed"), ("home/end", "jump")]
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, now: Moment) {
        if self.due.is_some_and(|due| due <= now) {
            self.seek(self.position + 1);
            self.play_on(now);
        }
        let height = (area.height / 3).min(5);
        let [table, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(height)]).areas(area);
        self.playback.draw(table, buffer);
        let state = match self.due {
            Some(_) => "▸ playing",
            None if self.is_over() => "■ finished",
            None => "‖ paused",
        };
        let title = format!(" {state}, step {} of {} ", self.position, self.steps.len());
        let rule = Block::new().borders(Borders::TOP).border_style(theme::FAINT);
        let block = rule.title(Line::styled(title, theme::KEY)).padding(Padding::horizontal(1));
        let commentary = Paragraph::new(self.commentary(block.inner(below).width));
        commentary.block(block).render(below, buffer);
    }

    fn handle(&mut self, input: Input, now: Moment, _: &mut Keeper) -> Option<Box<dyn Screen>> {
        let Input::Key(key) = input else { return None };
        match key {
            KeyCode::Char(' ') if self.due.is_some() => self.due = None,
            KeyCode::Char(' ') => {
                self.seek(if self.is_over() { 0 } else { self.position });
                self.play_on(now);
            }
            KeyCode::Right | KeyCode::Char('l') => self.seek(self.position + 1),
            KeyCode::Left | KeyCode::Char('h') => self.seek(self.position.saturating_sub(1)),
            KeyCode::Home => self.seek(0),
            KeyCode::End => self.seek(self.steps.len()),
            KeyCode::Up | KeyCode::Char('+') => self.set_speed(self.speed + 1, now),
            KeyCode::Down | KeyCode::Char('-') => self.set_speed(self.speed.saturating_sub(1), now),
            _ => {}
        }
        None
    }

    fn next_frame(&self, _now: Moment) -> Option<Moment> {
        self.due
    }
}
