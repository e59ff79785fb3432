//! Keeps games in the history's file, and in those that `--save` names.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use jiff::Timestamp;

use super::entry::{Entry, GameResult};
use super::history;
use super::save::SaveFile;
use super::store::{Store, Summary};
use crate::text::count;

/// How long to wait for the history's lock while the screen is up, and after it.
const SHORT_WAIT: Duration = Duration::from_millis(200);
const LONG_WAIT: Duration = Duration::from_secs(10);

pub struct Disk {
    history: PathBuf,
    unwritten: Vec<Entry>,
    save: Option<SaveFile>,
    report: Summary,
}

impl Store for Disk {
    fn now(&self) -> Timestamp {
        Timestamp::now()
    }

    fn is_saving(&self) -> bool {
        self.save.is_some()
    }

    fn entries(&self) -> Vec<Entry> {
        history::parse(&history::file::read(&self.history, SHORT_WAIT).unwrap_or_default()).0
    }

    fn keep(&mut self, entry: &Entry, headline: &str) -> Vec<Result<String, String>> {
        let Entry { game, mode, seed, outcome, .. } = entry;
        let outcome = match outcome {
            GameResult::Won => "won",
            GameResult::Lost => "lost",
            GameResult::Drew => "drew",
        };
        self.report.results.push(format!("{game} ({mode}, seed {seed}): {outcome}, {headline}"));
        let saved = entry.input.as_ref().and_then(|input| self.save(input, true));
        self.unwritten.push(entry.clone());
        let unrecorded = self.write_history(SHORT_WAIT).err();
        let unrecorded = unrecorded.map(|error| Err(format!("Not in the history yet: {error}")));
        saved.into_iter().chain(unrecorded).collect()
    }

    fn keep_unfinished(&mut self, input: &str) {
        self.save(input, false);
    }

    /// Tries once more to write what could not be written.
    fn close(mut self: Box<Self>) -> Summary {
        if let Err(error) = self.write_history(LONG_WAIT) {
            let (games, path) = (count(self.unwritten.len(), "game"), self.history.display());
            self.report.warnings.push(format!("cannot add {games} to the history {path}: {error}"));
        }
        let backup = self.save.as_ref().and_then(SaveFile::backup);
        self.report.warnings.extend(backup.map(ToString::to_string));
        if let Some(save) = self.save.filter(|save| !save.has_game())
            && self.report.unsaved.is_empty()
        {
            let path = save.path().display();
            self.report.warnings.push(format!("no game was finished, so {path} was not written"));
        }
        self.report
    }
}

impl Disk {
    pub fn new(history: PathBuf, save: Option<SaveFile>) -> Self {
        Self { history, unwritten: Vec::new(), save, report: Summary::default() }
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
            history::file::append(&self.history, entry, patience)?;
            self.unwritten.remove(0);
        }
        Ok(())
    }
}
