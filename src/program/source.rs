//! Reads a source file as editors save it: with a BOM, in UTF-16 or in a legacy encoding.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::messages::Message;
use crate::process::MIB;
use crate::toolchain::common::Error;

pub const LARGEST_SOURCE: u64 = MIB;

/// The text of a source file, with `\n` for every line end.
pub fn read_source(path: &Path) -> Result<String, Error> {
    read_text(path, LARGEST_SOURCE)
}

/// The same for any text of at most `largest` bytes.
pub fn read_text(path: &Path, largest: u64) -> Result<String, Error> {
    // Checked first, because opening a FIFO waits for a writer.
    let text = fs::metadata(path).and_then(|file| match file.is_file() {
        true => read_all(File::open(path)?, largest),
        false => Err(io::Error::other(Message::NotAFile)),
    });
    text.map_err(|reason| Error::Unreadable { path: path.to_owned(), reason })
}

/// As [`read_text`], for a stream.
pub fn read_all(source: impl Read, largest: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take(largest + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > largest {
        return Err(too_large(largest));
    }
    Ok(decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn too_large(largest: u64) -> io::Error {
    io::Error::other(Message::TooLarge { mebibytes: largest / MIB })
}

pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrules the guess.
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into()
}
