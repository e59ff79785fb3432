//! Works out which game a program plays: from its text, or else from what it prints.

use super::Error;
use super::compare::Comparison;
use super::trial::Trial;
use crate::games::{BlankLines, Checkable, GameId, with_game};
use crate::program::{self, Program, Start, Target};

/// One phrase alone, such as "try again", is also found in programs for other exercises.
const ENOUGH_PHRASES: usize = 2;

pub fn game_of(target: &Target, program: &Program) -> Result<GameId, Error> {
    if let Some(game) = from_text(target) {
        return Ok(game);
    }
    let mut scores = Vec::new();
    for &game in GameId::all() {
        scores.push((game, with_game!(game, G => familiar_lines::<G>(program))?));
    }
    clear_winner(scores, 1).ok_or(Error::UnclearGame)
}

/// The game that the source's phrases give away, or else the file's name.
pub fn from_text(target: &Target) -> Option<GameId> {
    clear_winner(phrases(target), ENOUGH_PHRASES).or_else(|| from_name(target))
}

/// For a program that cannot be run.
pub fn best_guess(target: &Target) -> Option<GameId> {
    from_text(target).or_else(|| clear_winner(phrases(target), 1))
}

fn phrases(target: &Target) -> Vec<(GameId, usize)> {
    let Target::File(path) = target else { return Vec::new() };
    let source = program::read_source(path).unwrap_or_default().to_lowercase();
    let found = |game| {
        with_game!(game, G => G::PHRASES).iter().filter(|&phrase| source.contains(phrase)).count()
    };
    GameId::all().iter().map(|&game| (game, found(game))).collect()
}

fn from_name(target: &Target) -> Option<GameId> {
    let Target::File(path) = target else { return None };
    let name = path.file_stem()?.to_string_lossy().to_lowercase();
    let starts_a_word = |game: GameId| {
        name.split(|c: char| !c.is_alphabetic()).any(|word| word.starts_with(game.name()))
    };
    clear_winner(
        GameId::all().iter().map(|&game| (game, usize::from(starts_a_word(game)))).collect(),
        1,
    )
}

/// How many lines of the game's own kinds the program prints on its first example.
fn familiar_lines<G: Checkable>(program: &Program) -> Result<usize, program::Error> {
    let comparison = Comparison::Tolerant(BlankLines::Anywhere);
    let trial = Trial::<G>::play(program, &G::examples()[0], comparison, Start::Fresh)?;
    Ok(trial.lines.iter().filter(|line| G::TEMPLATES.iter().any(|kind| kind.matches(line))).count())
}

fn clear_winner(mut scores: Vec<(GameId, usize)>, least: usize) -> Option<GameId> {
    scores.sort_by_key(|&(_, score)| score);
    let (game, score) = scores.pop()?;
    (score >= least && scores.iter().all(|&(_, other)| other < score)).then_some(game)
}
