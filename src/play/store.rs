//! Where finished games are kept: on a disk, or in a browser.

use jiff::Timestamp;

use super::entry::Entry;

pub trait Store {
    fn now(&self) -> Timestamp;

    /// Whether each game is also written as the exercise's input.
    fn is_saving(&self) -> bool {
        false
    }

    /// The games that are kept now. Another terminal or tab may have added some.
    fn entries(&self) -> Vec<Entry>;

    /// Keeps a finished game. Returns what the result screen should say about that.
    fn keep(&mut self, entry: &Entry, headline: &str) -> Vec<Result<String, String>>;

    /// Saves a game that was left early, which its rules count as lost.
    fn keep_unfinished(&mut self, _input: &str) {}

    fn close(self: Box<Self>) -> Summary {
        Summary::default()
    }
}

/// What there is to say once the screen is gone.
#[derive(Default)]
pub struct Summary {
    /// A line for each game and each file.
    pub results: Vec<String>,
    pub warnings: Vec<String>,
    /// Why a game could not be saved, and its input.
    pub unsaved: Vec<(String, String)>,
}
