//! The screen of any game: a deal, its result, and then the same deal again or a new one.

use ratatui::prelude::{Buffer, Rect, Style};

use super::entry::{Entry, FORMAT, Unranked};
use super::history;
use super::input::{Input, Key, KeyCode, Moment};
use super::keeper::Keeper;
use super::playable::{Files, Finish, Playable, Score, Table};
use super::screen::Screen;
use super::ui::{Column, Need, theme};
use crate::exercise::random;
use crate::text::escape;

pub struct GameScreen<G: Playable> {
    settings: G::Settings,
    seed: u64,
    table: G::Table,
    has_begun: bool,
    unranked: Option<Unranked>,
    /// What goes under the result, once the game has ended.
    notes: Option<Vec<(String, Style)>>,
}

impl<G: Playable> GameScreen<G> {
    pub fn new(settings: G::Settings, seed: u64) -> Self {
        let table = G::deal(&settings, random::seeded(seed));
        Self { settings, seed, table, has_begun: false, unranked: None, notes: None }
    }

    pub fn from_flags(
        flags: G::Flags,
        seed: Option<u64>,
        files: &mut impl Files,
        keeper: &mut Keeper,
    ) -> anyhow::Result<Self> {
        let settings = G::settings(flags, files, &keeper.history().of::<G>())?;
        anyhow::ensure!(
            G::is_exercise(&settings) || !keeper.is_saving(),
            "--save writes the exercise's input, which has no form for this game ({settings})"
        );
        Ok(Self::new(settings, keeper.seed(seed)))
    }

    fn shows_result(&self, now: Moment) -> bool {
        self.notes.is_some() && self.table.next_frame(now).is_none()
    }

    fn deal(&mut self, seed: Option<u64>, keeper: &mut Keeper) {
        self.close(keeper);
        *self = Self::new(self.settings.clone(), keeper.seed(seed));
    }

    fn play(&mut self, input: Input, now: Moment, keeper: &mut Keeper) {
        if !std::mem::replace(&mut self.has_begun, true)
            && !keeper.begin(G::ID, self.settings.to_string(), self.seed)
        {
            self.unranked.get_or_insert(Unranked::Repeated);
        }
        self.table.handle(input, now);
        self.record_if_finished(keeper);
    }

    fn record_if_finished(&mut self, keeper: &mut Keeper) {
        if self.notes.is_none()
            && let Some(finish) = self.table.finish()
        {
            self.notes = Some(self.record(finish, keeper));
        }
    }

    fn record(&self, finish: Finish<G::Score>, keeper: &mut Keeper) -> Vec<(String, Style)> {
        let Finish { outcome, score, input, looks_pasted } = finish;
        let entry = Entry {
            format: FORMAT,
            time: keeper.now(),
            game: G::ID,
            mode: self.settings.to_string(),
            seed: self.seed,
            outcome,
            unranked: if looks_pasted { Some(Unranked::Pasted) } else { self.unranked },
            score,
            input,
        };
        keeper.catch_up();
        let standing = standing(&entry, &keeper.history().of::<G>());
        let kept = keeper.keep(entry.untyped(), &entry.score.to_string());
        let kept = kept.into_iter().map(|note| match note {
            Ok(done) => (escape(&done), theme::FAINT),
            Err(failed) => (escape(&format!("! {failed}")), theme::BAD),
        });
        standing.into_iter().chain(kept).collect()
    }
}

/// How a game stands against the earlier ones of its mode.
fn standing<S: Score>(entry: &Entry<S>, past: &[Entry<S>]) -> Option<(String, Style)> {
    Some(match (entry.unranked, history::best(past, &entry.mode)) {
        (Some(Unranked::Pasted), _) => ("Pasted text sets no record.".into(), theme::FAINT),
        (Some(Unranked::Repeated), _) => ("A repeated game sets no record.".into(), theme::FAINT),
        (None, Some(best)) if entry.merit() > best.merit() => {
            (format!("★ A new best! It was {}.", best.score), theme::GOOD)
        }
        (None, Some(best)) => (format!("Your best is {}.", best.score), theme::FAINT),
        (None, None) => {
            entry.merit().map(|_| ("★ Your first record in this mode.".into(), theme::GOOD))?
        }
    })
}

impl<G: Playable> Screen for GameScreen<G> {
    fn heading(&self) -> (String, String) {
        (format!("{} · {}", G::TITLE, self.settings), format!("seed {}", self.seed))
    }

    fn keys(&self, now: Moment) -> Vec<Key> {
        let mut keys = self.table.keys(self.shows_result(now));
        if self.shows_result(now) {
            keys.extend([("enter", "new game"), ("=", "same again")]);
        } else {
            keys.push(("tab", "new"));
        }
        keys
    }

    fn draw(&mut self, area: Rect, buffer: &mut Buffer, now: Moment) {
        if !self.shows_result(now) {
            return self.table.draw(area, buffer, now);
        }
        let mut column = Column::new(area);
        self.table.result(&mut column);
        column.gap();
        for (note, style) in self.notes.iter().flatten() {
            column.text(Need::Useful, note, *style);
        }
        column.render(buffer);
    }

    // No letter leaves the result, since a fast player's last keys overrun the game.
    fn handle(
        &mut self,
        input: Input,
        now: Moment,
        keeper: &mut Keeper,
    ) -> Option<Box<dyn Screen>> {
        match (input, self.shows_result(now)) {
            (Input::Key(KeyCode::Tab), _) | (Input::Key(KeyCode::Enter), true) => {
                self.deal(None, keeper);
            }
            (Input::Key(KeyCode::Char('=')), true) => self.deal(Some(self.seed), keeper),
            _ => self.play(input, now, keeper),
        }
        None
    }

    fn paste(&mut self, text: &str, now: Moment, keeper: &mut Keeper) {
        // A space is a key too, so each gap in the text becomes exactly one.
        let pieces =
            text.split_inclusive(char::is_whitespace).filter(|piece| !piece.trim().is_empty());
        for character in pieces.flat_map(str::chars) {
            if self.notes.is_some() {
                break;
            }
            self.unranked = Some(Unranked::Pasted);
            let character = if character.is_whitespace() { ' ' } else { character };
            self.play(Input::Key(KeyCode::Char(character)), now, keeper);
        }
    }

    fn tick(&mut self, now: Moment, keeper: &mut Keeper) {
        self.table.tick(now);
        self.record_if_finished(keeper);
    }

    fn next_frame(&self, now: Moment) -> Option<Moment> {
        self.table.next_frame(now)
    }

    fn uses_mouse(&self, now: Moment) -> bool {
        G::Table::USES_MOUSE && !self.shows_result(now)
    }

    fn close(&mut self, keeper: &mut Keeper) {
        if self.notes.is_none()
            && let Some(input) = self.table.input_if_left()
        {
            keeper.keep_unfinished(&input);
        }
    }
}
