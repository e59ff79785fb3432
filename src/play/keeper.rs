//! Keeps what the player makes, and what there is to say about it once the screen is gone.

use std::collections::HashSet;
use std::io;
use std::time::Duration;

use super::history::{self, Entry, History, Outcome};
use super::save::SaveFile;
use crate::games::GameId;
use crate::text::count;

/// How long to wait for the history's lock while the screen is up, and after it.
const SHORT_WAIT: Duration = Duration::from_millis(200);
const LONG_WAIT: Duration = Duration::from_secs(10);

pub struct Keeper {
    history: History,
    unwritten: Vec<Entry>,
    save: Option<SaveFile>,
    deals_seen: HashSet<(GameId, String, u64)>,
    report: Summary,
}

#[derive(Default)]
pub struct Summary {
    /// A line for each game and each file.
    pub results: Vec<String>,
    pub warnings: Vec<String>,
    /// Why a game could not be saved, and its input.
    pub unsaved: Vec<(String, String)>,
}

impl Keeper {
    pub fn new(history: History, save: Option<SaveFile>) -> Self {
        let deals = history.entries.iter().map(|past| (past.game, past.mode.clone(), past.seed));
        let deals_seen = deals.collect();
        Self { history, unwritten: Vec::new(), save, deals_seen, report: Summary::default() }
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn is_saving(&self) -> bool {
        self.save.is_some()
    }

    /// Notes that the player has begun a deal, and says whether that is the first time.
    pub fn begin(&mut self, game: GameId, mode: String, seed: u64) -> bool {
        self.deals_seen.insert((game, mode, seed))
    }

    /// Keeps a finished game. Returns what the result screen should say about that.
    pub fn keep(&mut self, entry: Entry, headline: &str) -> Vec<Result<String, String>> {
        let Entry { game, mode, seed, outcome, .. } = &entry;
        let outcome = match outcome {
            Outcome::Won => "won",
            Outcome::Lost => "lost",
            Outcome::Drew => "drew",
        };
        self.report.results.push(format!("{game} ({mode}, seed {seed}): {outcome}, {headline}"));
        let saved = entry.input.as_ref().and_then(|input| self.save(input, true));
        self.history.entries.push(entry.clone());
        self.unwritten.push(entry);
        let unrecorded = self.write_history(SHORT_WAIT).err();
        let unrecorded = unrecorded.map(|error| Err(format!("Not in the history yet: {error}")));
        saved.into_iter().chain(unrecorded).collect()
    }

    /// Saves a game that was left early, which its rules count as lost.
    pub fn keep_unfinished(&mut self, input: &str) {
        self.save(input, false);
    }

    /// Tries once more to write what could not be written.
    pub fn close(mut self) -> Summary {
        if let Err(error) = self.write_history(LONG_WAIT) {
            let (games, path) = (count(self.unwritten.len(), "game"), self.history.path.display());
            self.report.warnings.push(format!("cannot add {games} to the history {path}: {error}"));
        }
        if let Some(save) = self.save.filter(|save| !save.has_game())
            && self.report.unsaved.is_empty()
        {
            let path = save.path().display();
            self.report.warnings.push(format!("no game was finished, so {path} was not written"));
        }
        self.report
    }

    fn save(&mut self, input: &str, is_finished: bool) -> Option<Result<String, String>> {
        let save = self.save.as_mut()?;
        Some(match save.write(input, is_finished) {
            Ok(path) => {
                let what = if is_finished { "Saved" } else { "Saved the unfinished game" };
                let note = format!("{what} to {}", path.display());
                self.report.results.push(note.clone());
                Ok(note)
            }
            Err(error) => {
                let why = format!("cannot write {}: {error}", save.path().display());
                self.report.unsaved.push((why, input.to_owned()));
                Err(format!("Not saved: {error}. The game is printed when you quit."))
            }
        })
    }

    fn write_history(&mut self, patience: Duration) -> io::Result<()> {
        while let Some(entry) = self.unwritten.first() {
            history::file::append(&self.history.path, entry, patience)?;
            self.unwritten.remove(0);
        }
        Ok(())
    }
}
