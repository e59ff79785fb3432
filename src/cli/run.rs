//! `turnwise run`

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;

use super::console;
use super::input::{Input, program_for_game};
use crate::games::GameId;
use crate::language::Language;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  turnwise run memory examples/memory-1.in")]
pub struct Args {
    /// The exercise
    game: GameId,
    /// The game's input [default: standard input]
    file: Option<PathBuf>,
    /// Accept only the exercise's own limits and exact layout
    #[arg(long)]
    strict: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<()> {
        let mut input = Input::open(self.file.as_deref())?;
        input.mode.strict = self.strict;
        let stdout = RefCell::new(BufWriter::with_capacity(64 * 1024, io::stdout().lock()));
        let mut replies = Shared(&stdout);
        let played =
            input.read_in_step_with(Shared(&stdout), |reader| self.game.run(reader, &mut replies));
        // Replies made before an error stay printed, and come before its message.
        replies.flush().context("cannot write the output")?;
        let program = self.file.filter(|file| Language::of_path(file).is_some());
        if let (Err(error), Some(program)) = (&played, program) {
            console::error(error);
            anyhow::bail!(program_for_game(&program.display().to_string()));
        }
        played
    }
}

/// One writer, for the game to fill and the reader to flush.
struct Shared<'a, W>(&'a RefCell<W>);

impl<W: Write> Write for Shared<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.borrow_mut().write(bytes)
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.0.borrow_mut().write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.borrow_mut().flush()
    }
}
