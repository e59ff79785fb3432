//! Commands that show a failure again. Its input is kept in a file, which every shell can name.

use std::path::PathBuf;
use std::{fs, io};

use sha2::{Digest, Sha256};

use super::check_flags::Setup;
use super::console;
use super::target::Target;
use crate::check::Report;
use crate::report::view::Commands;
use crate::text::{hex, quote, quote_path};
use crate::{home, whole_file};

/// For each failure.
pub fn commands(report: &Report, target: &Target, setup: &Setup) -> Vec<Commands> {
    let Some(name) = &report.exercise else { return Vec::new() };
    let game = setup.teacher_exercise.is_none().then_some(name.as_str());
    let commands_for = |input: &str| {
        let file = quote(&save(game.unwrap_or("input"), input)?.to_string_lossy());
        let mut words = [setup.flags.for_one_input(), setup.guess.typed()].concat();
        words.push(format!("--input {file}"));
        match target {
            Target::File(path) => words.insert(0, quote_path(path)),
            Target::Command(command) => {
                words.push("--".into());
                words.extend(command.iter().map(|word| quote(&word.to_string_lossy())));
            }
        }
        let rerun = format!("turnwise check {}", words.join(" "));
        Ok(Commands { rerun, explain: game.map(|game| format!("turnwise explain {game} {file}")) })
    };
    let commands: io::Result<_> =
        report.failures.iter().map(|failure| commands_for(failure.case.input())).collect();
    commands.unwrap_or_else(|error| {
        console::warn(format_args!("cannot save the failing input to run it again: {error}"));
        Vec::new()
    })
}

/// Named by its content, so that an earlier report's command keeps its meaning.
fn save(prefix: &str, input: &str) -> io::Result<PathBuf> {
    let folder = home::cache_dir()?.join("games");
    fs::create_dir_all(&folder)?;
    let digest = hex(&Sha256::digest(input)[..4]);
    let path = folder.join(format!("{prefix}-{digest}.in"));
    whole_file::write(&path, input.as_bytes())?;
    Ok(path)
}
