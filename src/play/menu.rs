//! The screen that offers each game in its ready-made modes.

use ratatui::prelude::{Buffer, Line, Rect, Span, Widget};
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
    Offer { title: G::TITLE, pitch: G::PITCH, modes: modes.collect(), chosen: 0 }
}

impl Offer {
    fn mode_line(&self, is_selected: bool) -> Line<'_> {
        let name = &self.modes[self.chosen].name;
        if is_selected {
            Line::styled(format!("◂ {name} ▸"), theme::KEY)
        } else {
            Line::styled(format!("  {name}"), theme::FAINT)
        }
    }

    fn title(&self, number: usize, is_selected: bool) -> Span<'_> {
        let style = if is_selected { theme::BADGE } else { theme::STRONG };
        Span::styled(format!(" {number} {} ", self.title), style)
    }

    fn draw_card(&self, number: usize, is_selected: bool, area: Rect, buffer: &mut Buffer) {
        let (border, style) = match is_selected {
            true => (BorderType::Thick, theme::ACCENT),
            false => (BorderType::Rounded, theme::PLAIN),
        };
        let block = Block::bordered().border_type(border).border_style(style);
        let block = block.title(self.title(number, is_selected)).padding(Padding::horizontal(1));
        let mut rows = block.inner(area).rows();
        block.render(area, buffer);
        if let (Some(first), Some(second)) = (rows.next(), rows.next()) {
            self.pitch.render(first, buffer);
            let best = self.modes[self.chosen].best.as_deref().unwrap_or_default();
            ui::spread(self.mode_line(is_selected), best.into(), second, buffer);
        }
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
        let has_room = area.height >= CARD_HEIGHT * ui::cells(self.games.len()) && area.width >= 50;
        for (index, game) in self.games.iter().enumerate() {
            let is_selected = index == self.selected;
            if has_room {
                column.gap();
                column.paint(Need::Vital, CARD_WIDTH, CARD_HEIGHT, move |area, buffer| {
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
        let Input::Key(key) = input else { return None };
        let games = self.games.len();
        let game = &mut self.games[self.selected];
        let modes = game.modes.len();
        match key {
            KeyCode::Up | KeyCode::Char('k') => self.selected = (self.selected + games - 1) % games,
            KeyCode::Down | KeyCode::Char('j') => self.selected = (self.selected + 1) % games,
            KeyCode::Left | KeyCode::Char('h') => game.chosen = (game.chosen + modes - 1) % modes,
            KeyCode::Right | KeyCode::Char('l') => game.chosen = (game.chosen + 1) % modes,
            KeyCode::Enter | KeyCode::Char(' ') => {
                return Some((game.modes[game.chosen].start)(keeper.seed(self.seed)));
            }
            KeyCode::Char(digit) => {
                let index = (digit.to_digit(10)? as usize).checked_sub(1)?;
                let game = self.games.get(index)?;
                self.selected = index;
                return Some((game.modes[game.chosen].start)(keeper.seed(self.seed)));
            }
            _ => {}
        }
        None
    }

    /// The game just played may have set a best, or opened a mode.
    fn resume(&mut self, keeper: &Keeper) {
        for (game, fresh) in self.games.iter_mut().zip(Self::new(self.seed, keeper).games) {
            let name = &game.modes[game.chosen].name;
            let chosen = fresh.modes.iter().position(|mode| mode.name == *name).unwrap_or(0);
            *game = Offer { chosen, ..fresh };
        }
    }
}
