//! A user's file, or standard input, behind the shared reader.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use anyhow::{Context, ensure};

use super::console::{self, BadInput};
use crate::language::Language;
use crate::program;
use crate::text::{self, Mode, Notice, Reader};

const LARGEST_TEXT: u64 = 16 << 20;

pub struct Input {
    name: String,
    source: Box<dyn Read>,
    pub mode: Mode,
}

impl Input {
    /// No path, or `-`, is standard input.
    pub fn open(path: Option<&Path>) -> anyhow::Result<Self> {
        let Some(path) = path.filter(|&path| path != "-") else {
            let mode = Mode { live: io::stdin().is_terminal(), strict: false };
            return Ok(Self { name: "standard input".into(), source: Box::new(io::stdin()), mode });
        };
        let name = path.display().to_string();
        ensure!(!path.is_dir(), "cannot read {name}: it is a folder");
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self { name, source: Box::new(file), mode: Mode::default() })
    }

    /// Its name, and all of its text.
    pub fn text(self) -> anyhow::Result<(String, String)> {
        let text = program::read_all(self.source, LARGEST_TEXT);
        let text = text.with_context(|| format!("cannot read {}", self.name))?;
        Ok((self.name, text))
    }

    /// Hands `read` a reader whose warnings go to standard error.
    pub fn read<T>(
        self,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T, text::Error>,
    ) -> anyhow::Result<T> {
        self.read_in_step_with(io::sink(), read)
    }

    /// As [`Self::read`], where a program may have been given by mistake in place of a game.
    pub fn read_game<T>(
        self,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T, text::Error>,
    ) -> anyhow::Result<T> {
        if Language::of_path(self.name.as_ref()).is_none() {
            return self.read(read);
        }
        // A game can have such a name too, as when an array of lines is saved as `input.js`.
        let mut is_clean = true;
        let game = read(&mut Reader::new(self.source, self.mode, |_| is_clean = false));
        game.ok().filter(|_| is_clean).with_context(|| program_for_game(&self.name))
    }

    /// As [`Self::read`], and `replies` is flushed whenever the reader may have to wait.
    pub fn read_in_step_with<T>(
        self,
        replies: impl Write,
        read: impl FnOnce(&mut Reader<'_>) -> Result<T, text::Error>,
    ) -> anyhow::Result<T> {
        let Self { name, source, mode } = self;
        let notify = |notice| match notice {
            Notice::Warning(message) => console::warn(format_args!("{name}: {message}")),
            Notice::BadLine(invalid) => console::tell(invalid.render(&name)),
        };
        let result = read(&mut Reader::new(FlushFirst { source, replies }, mode, notify));
        result.map_err(|error| match error {
            text::Error::Invalid(invalid) => BadInput(invalid.render(&name)).into(),
            text::Error::Io(error) => {
                anyhow::Error::new(error).context(format!("stopped while reading {name}"))
            }
        })
    }
}

/// What to tell someone who has given the program `file` where a game is wanted.
pub fn program_for_game(file: &str) -> String {
    format!(
        "{file} looks like a program, but this takes a game: the lines that a program reads.\n\
         To find a game that your program gets wrong: turnwise check {}\n\
         To see some game step by step: turnwise gen memory | turnwise explain memory",
        text::quote_path(file.as_ref()),
    )
}

/// The reader asks for bytes only when it has none at hand, which is just when the replies must go out.
struct FlushFirst<W> {
    source: Box<dyn Read>,
    replies: W,
}

impl<W: Write> Read for FlushFirst<W> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.replies.flush()?;
        self.source.read(buffer)
    }
}
