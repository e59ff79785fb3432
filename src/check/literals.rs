//! The words that a program's source holds in quotes. They make good cards and words to try.

use std::collections::HashSet;

use regex_lite::Regex;

use super::Warning;
use super::judge::Judge;
use crate::games::Checkable;
use crate::program::{self, Error, Target};
use crate::text::on_one_line;

/// More than a solution has. It bounds the runs on a file that is full of data.
const MOST_WORDS: usize = 24;

/// Each once, in the order of the source.
pub fn words(target: &Target) -> Vec<String> {
    let Target::File(path) = target else { return Vec::new() };
    let source = program::read_source(path).unwrap_or_default();
    let quoted = Regex::new(r#"["'`]([[:alnum:]]{1,15})["'`]"#).expect("the pattern is valid");
    let mut seen = HashSet::new();
    let words = quoted.captures_iter(&source).map(|found| found[1].to_owned());
    words.filter(|word| seen.insert(word.clone())).take(MOST_WORDS).collect()
}

/// The games with those `words` that a program must get right like any other.
pub fn fair_games<G: Checkable>(words: &[String]) -> Vec<G::Record> {
    let mut games = Vec::new();
    for word in words {
        let is_fair = |game: &G::Record| G::without_marker(game, word) == *game;
        games.extend(G::games_with(word).into_iter().filter(is_fair));
    }
    games
}

/// A word that the program keeps for itself.
pub struct Marker {
    pub word: String,
    pub warning: Warning,
}

/// Those `words` with which the program fails a game that it passes with a like word instead.
pub fn markers<G: Checkable>(judge: &Judge<'_, G>, words: &[String]) -> Result<Vec<Marker>, Error> {
    let mut markers = Vec::new();
    for word in words {
        for game in G::games_with(word) {
            let renamed = G::without_marker(&game, word);
            if renamed == game {
                break;
            }
            let trial = judge.probe(&game)?;
            if trial.failed() && !judge.probe(&renamed)?.failed() {
                markers.push(Marker { word: word.clone(), warning: warning(word, &game) });
                break;
            }
            if trial.is_slow() {
                return Ok(markers);
            }
        }
    }
    Ok(markers)
}

fn warning(word: &str, game: &impl ToString) -> Warning {
    let message = format!(
        "The program differs when an element is `{word}`, which its source also has in quotes \
         ({}). If that is your mark for a found card, take one that no card can be, such as an \
         empty text.",
        on_one_line(&game.to_string()),
    );
    Warning::new("own-marker", message)
}
