//! Advice for the wrong calls that beginners make, where the parser can only say "unexpected".

use std::path::Path;

use clap::error::{ContextKind, ErrorKind};

use crate::games::GameId;
use crate::text::{escape, is_zip, quote};

/// `words` are the call's arguments, after the program's own name.
pub fn advice(error: &clap::Error, words: &[String]) -> Option<String> {
    let part = |kind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let command = words.first()?.as_str();
    let is_about_the_game = part(ContextKind::InvalidArg).contains("GAME");
    let advice = match error.kind() {
        ErrorKind::InvalidSubcommand if Path::new(command).exists() => {
            format!("To check a program: turnwise check {}", quote(command))
        }
        ErrorKind::UnknownArgument if ["check", "grade"].contains(&command) => {
            for_a_second_path(&part(ContextKind::InvalidArg), words)?
        }
        ErrorKind::InvalidValue if is_about_the_game && ["export", "gen"].contains(&command) => {
            let value = part(ContextKind::InvalidValue);
            Path::new(&value).exists().then(|| for_an_exercise(&value))?
        }
        ErrorKind::MissingRequiredArgument if is_about_the_game => {
            "GAME is typing, memory or rps.".into()
        }
        _ => return None,
    };
    Some(escape(&advice))
}

fn for_a_second_path(extra: &str, words: &[String]) -> Option<String> {
    if extra.starts_with('-') {
        return None;
    }
    let mut plain_words = words.iter().take_while(|word| !word.starts_with('-'));
    let path = Path::new(extra);
    Some(match plain_words.find_map(|word| GameId::named(word)) {
        Some(game) => format!("A game is named with a flag: --game {game}"),
        None if path.is_dir() || path.exists() && is_zip(extra) => for_an_exercise(extra),
        None => "Give one path. A name with spaces needs quotes, as in \"my program.py\".".into(),
    })
}

fn for_an_exercise(path: &str) -> String {
    format!("A teacher's exercise is named with a flag: --exercise {}", quote(path))
}
