//! Python's text before it runs, and its trace after.

use super::cause::Cause;
use super::paths::Staging;
use crate::check::Source;
use crate::exercise::SourceFile;
use crate::syntax::line_at;
use crate::text::regex;

/// The name under which a lone file is run.
pub const SOURCE: &str = "solution.py";
pub const SWITCH: &str = include_str!("../program/workers/switch/switch.py");

/// The text of each file as it is built, or else why it is no Python.
pub fn texts(source: &Source, is_switched: bool) -> Result<Vec<String>, String> {
    let mut texts = Vec::new();
    for SourceFile { name, text } in &source.files {
        if let Some(offset) = text.find('\0') {
            let line = line_at(text, offset);
            return Err(format!("{name}:{line}: a null byte is not Python"));
        }
        // The copy is in UTF-8, whatever the original declares.
        let declaration = regex!(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
        texts.push(declaration.replace(text, "${1}utf-8").into_owned());
    }
    if is_switched {
        texts[0].insert_str(0, SWITCH);
    }
    Ok(texts)
}

pub fn read_trace(stderr: &str, staging: &Staging) -> Option<Cause> {
    let (_, trace) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
    let error = trace.lines().find(|line| !line.starts_with(' '))?;
    if error.split(':').next()?.ends_with("MemoryError") {
        return Some(Cause::OutOfMemory);
    }
    let frame = regex!(r#"(?m)^  File "(.+)", line (\d+)"#);
    Some(Cause::crash(error, staging.places(frame, trace).last()))
}
