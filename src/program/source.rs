//! Reads a source file as editors save it: with a BOM, in UTF-16 or in a legacy encoding.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::Error;
use super::options::MIB;

const LARGEST: u64 = MIB;

/// The text of a source file, with `\n` for every line end.
pub fn read_source(path: &Path) -> Result<String, Error> {
    match read_bytes(path) {
        Ok(bytes) => Ok(decode(&bytes).replace("\r\n", "\n").replace('\r', "\n")),
        Err(reason) => Err(Error::Unreadable { path: path.to_owned(), reason }),
    }
}

fn read_bytes(path: &Path) -> io::Result<Vec<u8>> {
    // Before opening it, because opening a FIFO waits for a writer.
    if !fs::metadata(path)?.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    let mut bytes = Vec::new();
    File::open(path)?.take(LARGEST + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > LARGEST {
        let reason = format!("it is larger than {} MiB", LARGEST / MIB);
        return Err(io::Error::other(reason));
    }
    Ok(bytes)
}

pub fn decode(bytes: &[u8]) -> String {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A byte order mark overrules the guess.
    detector.guess(None, Utf8Detection::Allow).decode(bytes).0.into()
}
