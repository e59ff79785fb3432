//! Reads bytes as the lines of a history.

use serde::Deserialize;
use serde_json::Value;

use crate::play::entry::{Entry, FORMAT, Skipped};
use crate::play::{Playable, with_game};
use crate::text::{elide, escape};

/// Reads a whole history. A bad line costs only itself.
pub fn parse(bytes: &[u8]) -> (Vec<Entry>, Vec<Skipped>) {
    let (mut entries, mut skipped) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(bytes.split(|&byte| byte == b'\n')) {
        // An editor may have added a byte order mark or carriage returns.
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text).trim_ascii();
        if !text.is_empty() {
            match parse_line(text) {
                Ok(entry) => entries.push(entry),
                Err(reason) => skipped.push(Skipped { line, reason: escape(&elide(&reason, 100)) }),
            }
        }
    }
    (entries, skipped)
}

fn parse_line(line: &[u8]) -> Result<Entry, String> {
    let value: Value = serde_json::from_slice(line)
        .map_err(|error| if error.is_eof() { "it is cut short" } else { "it is not JSON" })?;
    match value["format"].as_u64() {
        Some(FORMAT) => {}
        Some(other) => return Err(format!("it is in format {other}, unknown to this version")),
        None => return Err("it names no format".into()),
    }
    let entry = Entry::deserialize(value).map_err(|error| error.to_string())?;
    with_game!(entry.game, G => entry.typed::<<G as Playable>::Score>().map(drop))
        .map_err(|error| format!("in its score, {error}"))?;
    Ok(entry)
}
