//! Python's text before it runs, and its trace after.

use super::messages;
use crate::language::spec::{NotPrepared, Parse, Prepared};
use crate::language::syntax::{Node, Tree, line_at};
use crate::language::{Cause, SourceFile, Staging};
use crate::text::regex;

/// The name under which a lone file is run.
pub const SOURCE: &str = "solution.py";
/// How the code that nudges a reference starts.
const NUDGE_IMPORT: &str = "import builtins as tw\n";
pub const SWITCH: &str = include_str!("switch.py");

/// The text of each file as it is built, or else why it is not Python.
pub fn texts(files: &[SourceFile], is_schemata: bool) -> Result<Vec<String>, String> {
    let mut texts = Vec::new();
    for SourceFile { name, text } in files {
        if let Some(offset) = text.find('\0') {
            return Err(messages::null_byte(name, line_at(text, offset)));
        }
        // The copy is in UTF-8, whatever the original declares.
        let declaration = regex!(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
        texts.push(declaration.replace(text, "${1}utf-8").into_owned());
    }
    if is_schemata {
        texts[0].insert_str(0, SWITCH);
    }
    if is_schemata || texts[0].starts_with(NUDGE_IMPORT) {
        texts[0] = with_future_imports_first(&texts[0]);
    }
    Ok(texts)
}

/// They have to come before the code that we put at the start. Every line keeps its number.
fn with_future_imports_first(text: &str) -> String {
    let import = regex!(r"(?m)^from __future__ import [\w, ]+");
    let imports: String = import.find_iter(text).flat_map(|it| [it.as_str(), "; "]).collect();
    imports + &import.replace_all(text, "pass")
}

pub fn prepare(file: &SourceFile, is_schemata: bool, _: Parse) -> Result<Prepared, NotPrepared> {
    let mut texts = texts(std::slice::from_ref(file), is_schemata).map_err(NotPrepared::Invalid)?;
    Ok(Prepared { text: texts.remove(0), ..Prepared::default() })
}

pub fn unconditional_imports(tree: &Tree) -> Vec<&str> {
    let is_import = |node: &Node| node.is_any(&["import_statement", "import_from_statement"]);
    tree.root().top_level().filter(is_import).map(Node::text).collect()
}

pub fn read_crash(stderr: &str, staging: &Staging) -> Option<Cause> {
    let (_, trace) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
    let error = trace.lines().find(|line| !line.starts_with(' '))?;
    if error.split(':').next()?.ends_with("MemoryError") {
        return Some(Cause::OutOfMemory);
    }
    let frame = regex!(r#"(?m)^  File "(.+)", line (\d+)"#);
    Some(Cause::crash(error, staging.places(frame, trace).last()))
}
