//! The screen that offers each game in its ready-made modes.

use std::cell::Cell;

use ratatui::prelude::{Buffer, Constraint, Layout, Line, Position, Rect, Span, Text, Widget};
use ratatui::widgets::{Block, BorderType, Padding};

use super::game_screen::GameScreen;
use super::history;
use super::input::{Input, Key, KeyCode, Moment};
use super::keeper::Keeper;
use super::playable::Playable;
use super::screen::Screen;
use super::ui::{self, Column, Need, theme};
use crate::games::GameId;
use crate::play::with_game;

const LOGO: [&str; 3] = [
    "▀█▀ █ █ █▀▄ █▄ █ █   █ ▀█▀ ▄▀▀ █▀▀",
    " █  █ █ █▀▄ █ ▀█ █▄▀▄█  █   ▀▄ █▀ ",
    " ▀  ▀▀▀ ▀ ▀ ▀  ▀ ▀   ▀ ▀▀▀ ▀▀  ▀▀▀",
];
const CARD_WIDTH: u16 = 70;
const CARD_HEIGHT: u16 = 4;
const NARROW_CARD_HEIGHT: u16 = 6;

pub struct Menu {
    games: Vec<Offer>,
    selected: usize,
    seed: Option<u64>,
}

struct Offer {
    title: &'static str,
    pitch: &'static str,
    modes: Vec<Mode>,
    chosen: usize,
    areas: Cell<Areas>,
}

/// Where an offer was last drawn, which is what a click refers to.
#[derive(Clone, Copy, Default)]
struct Areas {
    card: Rect,
    mode: Rect,
}

struct Mode {
    name: String,
    best: Option<String>,
    /// Takes the seed.
    start: Box<dyn Fn(u64) -> Box<dyn Screen>>,
}

impl Menu {
    pub fn new(seed: Option<u64>, keeper: &Keeper) -> Self {
        let offers = GameId::ALL.iter().map(|&id| with_game!(id, G => offer::<G>(keeper)));
        Self { games: offers.filter(|offer| !offer.modes.is_empty()).collect(), selected: 0, seed }
    }
}

fn offer<G: Playable>(keeper: &Keeper) -> Offer {
    let past = keeper.history().of::<G>();
    let presets = G::presets(&past).into_iter();
    let modes =
        presets.filter(|preset| G::is_exercise(preset) || !keeper.is_saving()).map(|preset| {
            let name = preset.to_string();
            let best = history::best(&past, &name).map(|best| format!("★ {}", best.score));
            Mode {
                name,
                best,
                start: Box::new(move |seed| Box::new(GameScreen::<G>::new(preset.clone(), seed))),
            }
        });
    Offer {
        title: G::TITLE,
        pitch: G::PITCH,
        modes: modes.collect(),
        chosen: 0,
        areas: Cell::default(),
    }
}

impl Offer {
    fn start(&self, seed: u64) -> Box<dyn Screen> {
        (self.modes[self.chosen].start)(seed)
    }

    /// To the next mode, or with -1 to the one before.
    fn turn(&mut self, by: isize) {
        self.chosen = (self.chosen + self.modes.len()).wrapping_add_signed(by) % self.modes.len();
    }

    fn mode_line(&self, is_selected: bool) -> Line<'_> {
        let style = if is_selected { theme::KEY } else { theme::FAINT };
        Line::styled(format!("◂ {} ▸", self.modes[self.chosen].name), style)
    }

    fn title(&self, number: usize, is_selected: bool) -> Span<'_> {
        let style = if is_selected { theme::BADGE } else { theme::STRONG };
        Span::styled(format!(" {number} {} ", self.title), style)
    }

    /// The last rows have the mode and its best: one row, or on a tall card one each.
    fn draw_card(&self, number: usize, is_selected: bool, area: Rect, buffer: &mut Buffer) {
        let (border, style) = match is_selected {
            true => (BorderType::Thick, theme::ACCENT),
            false => (BorderType::Rounded, theme::PLAIN),
        };
        let block = Block::bordered().border_type(border).border_style(style);
        let block = block.title(self.title(number, is_selected)).padding(Padding::horizontal(1));
        let inside = block.inner(area);
        block.render(area, buffer);
        let best_rows = u16::from(area.height > CARD_HEIGHT);
        let heights = [Constraint::Fill(1), Constraint::Length(1), Constraint::Length(best_rows)];
        let [pitch, mode, below] = Layout::vertical(heights).areas(inside);
        Text::from(textwrap::fill(self.pitch, usize::from(inside.width.max(1))))
            .render(pitch, buffer);
        let best = self.modes[self.chosen].best.as_deref().unwrap_or_default();
        let line = self.mode_line(is_selected);
        self.areas.set(Areas { card: area, mode: Rect { width: ui::cells(line.width()), ..mode } });
        ui::spread(line, if below.is_empty() { best } else { "" }.into(), mode, buffer);
        best.render(below, buffer);
    }
}

impl Menu {
    /// A mode's arrows change it, and the rest of a card starts its game.
    fn click(&mut self, at: Position, keeper: &mut Keeper) -> Option<Box<dyn Screen>> {
        self.selected = self.games.iter().position(|game| game.areas.get().card.contains(at))?;
        let game = &mut self.games[self.selected];
        let Areas { mode, .. } = game.areas.get();
        // A finger is wider than a cell.
        let is_near = |x: u16| at.x.abs_diff(x) <= 2 && at.y.abs_diff(mode.y) <= 1;
        match [mode.x, mode.right().saturating_sub(1)].map(is_near) {
            [true, _] => game.turn(-1),
            [_, true] => game.turn(1),
            _ => return Some(game.start(keeper.seed(self.seed))),
        }
        None
    }
}

impl Screen for Menu {
    fn heading(&self) -> (String, String) {
        ("Pick a game".into(), self.seed.map(|seed| format!("seed {seed}")).unwrap_or_default())
    }

    fn keys(&self, _now: Moment) -> Vec<Key> {
        vec![("↑↓", "game"), ("←→", "mode"), ("enter", "play")]
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, _now: Moment) {
        let mut column = Column::new(area);
        column.lines(Need::Picture, LOGO.map(|row| Line::styled(row, theme::ACCENT)));
        let height = if area.width >= 62 { CARD_HEIGHT } else { NARROW_CARD_HEIGHT };
        let has_room = area.height >= height * ui::cells(self.games.len()) && area.width >= 34;
        for (index, game) in self.games.iter().enumerate() {
            let is_selected = index == self.selected;
            game.areas.take();
            if has_room {
                column.gap();
                column.paint(Need::Vital, CARD_WIDTH, height, move |area, buffer| {
                    game.draw_card(index + 1, is_selected, area, buffer);
                });
            } else if is_selected {
                column
                    .lines(Need::Vital, [game.title(index + 1, true).into(), game.mode_line(true)]);
            } else {
                column.line(Need::Useful, game.title(index + 1, false));
            }
        }
        column.render(buffer);
    }

    fn handle(&mut self, input: Input, _: Moment, keeper: &mut Keeper) -> Option<Box<dyn Screen>> {
        let key = match input {
            Input::Key(key) => key,
            Input::Click(position) => return self.click(position, keeper),
        };
        let games = self.games.len();
        let game = &mut self.games[self.selected];
        match key {
            KeyCode::Up | KeyCode::Char('k') => self.selected = (self.selected + games - 1) % games,
            KeyCode::Down | KeyCode::Char('j') => self.selected = (self.selected + 1) % games,
            KeyCode::Left | KeyCode::Char('h') => game.turn(-1),
            KeyCode::Right | KeyCode::Char('l') => game.turn(1),
            KeyCode::Enter | KeyCode::Char(' ') => return Some(game.start(keeper.seed(self.seed))),
            KeyCode::Char(digit) => {
                let index = (digit.to_digit(10)? as usize).checked_sub(1)?;
                let game = self.games.get(index)?;
                self.selected = index;
                return Some(game.start(keeper.seed(self.seed)));
            }
            _ => {}
        }
        None
    }

    /// A game may have set a best, or opened a mode.
    fn resume(&mut self, keeper: &Keeper) {
        for (game, fresh) in self.games.iter_mut().zip(Self::new(self.seed, keeper).games) {
            let name = &game.modes[game.chosen].name;
            let chosen = fresh.modes.iter().position(|mode| mode.name == *name).unwrap_or(0);
            (game.modes, game.chosen) = (fresh.modes, chosen);
        }
    }
}
