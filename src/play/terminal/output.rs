//! Standard output, a whole frame at a time and in codes that a 16-colour terminal knows.

use std::io::{self, Write};

/// How crossterm starts any text colour, even the basic eight that are all the theme uses.
const INDEXED_COLOUR: &str = "\x1b[38;5;";
const BASIC_COLOUR: &str = "\x1b[3";

#[derive(Default)]
pub struct Output(Vec<u8>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let frame = String::from_utf8_lossy(&self.0).replace(INDEXED_COLOUR, BASIC_COLOUR);
        self.0.clear();
        let mut stdout = io::stdout().lock();
        stdout.write_all(frame.as_bytes())?;
        stdout.flush()
    }
}
