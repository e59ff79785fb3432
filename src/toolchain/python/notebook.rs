//! The code of a Jupyter notebook.

use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use super::messages::BadNotebook;
use crate::language::SourceFile;
use crate::text::{capture, escape, regex};
use crate::toolchain::common::project::is_notebook;

#[derive(Deserialize)]
struct Notebook {
    cells: Vec<Cell>,
    #[serde(default)]
    metadata: Value,
}

#[derive(Deserialize)]
struct Cell {
    cell_type: String,
    source: Text,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Text {
    Whole(String),
    Lines(Vec<String>),
}

/// All the code in a file, which may be a notebook.
pub fn code_in(path: &Path, text: String) -> String {
    if !is_notebook(path) {
        return text;
    }
    cells("", &text).unwrap_or_default().into_iter().map(|cell| cell.text + "\n").collect()
}

/// Each code cell as a file, so that a line's number is the one that its author sees.
pub fn cells(name: &str, text: &str) -> Result<Vec<SourceFile>, BadNotebook> {
    let notebook: Notebook = serde_json::from_str(text)?;
    let metadata = &notebook.metadata;
    let language =
        metadata["kernelspec"]["language"].as_str().or(metadata["language_info"]["name"].as_str());
    if let Some(other) = language.filter(|it| !it.to_lowercase().starts_with("python")) {
        return Err(BadNotebook::OtherLanguage(escape(other)));
    }
    let mut files = Vec::new();
    let code_cells = notebook.cells.into_iter().filter(|cell| cell.cell_type == "code");
    for (number, cell) in (1..).zip(code_cells) {
        let text = match cell.source {
            Text::Whole(text) => text,
            Text::Lines(lines) => lines.concat(),
        };
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        if let Some(command) = command_for_a_file(&text) {
            return Err(BadNotebook::FileCommand { cell: number, command: command.into() });
        }
        // Such as `%%bash`. Only a cell that starts with `%%time` is still Python.
        let start = text.trim_start();
        let is_python = !start.starts_with("%%") || start.starts_with("%%time");
        if is_python && !start.is_empty() {
            let name = format!("{name}, code cell {number}");
            files.push(SourceFile { name, text: without_commands(&text) });
        }
    }
    if files.is_empty() { Err(BadNotebook::NoCode) } else { Ok(files) }
}

/// A Jupyter command that writes a part of the program to a file, or runs it from there.
fn command_for_a_file(text: &str) -> Option<&str> {
    capture(regex!(r"(?m)^[ \t]*(%%writefile|%%file|%run) .*\.(py|ipynb)\b"), text)
}

/// Turns Jupyter's own lines, such as `!pip install` and `%matplotlib`, into comments. The code
/// that `%time` runs is kept.
fn without_commands(mut text: &str) -> String {
    let timed = regex!(r"\A((?:[\w., \t\[\]()*]+=)?[ \t]*)%time[ \t]+(\S)");
    let command = regex!(
        r"\A([ \t]*)((?:(?:[\w, ]+= *)?(?:%%?[a-z]|!)|(?:pip|conda) install |\?|[\w.]+\?\??(?m:$))(?:\\\n|.)*)"
    );
    let mut python = String::new();
    while !text.is_empty() {
        if let Some(found) = timed.captures(text) {
            python += &found[1];
            text = &text[found[0].len() - found[2].len()..];
        } else if let Some(found) = command.captures(text) {
            // It may be the only statement in a block.
            let stand_in = if found[1].is_empty() { "" } else { "pass  " };
            python += &format!("{}{stand_in}# {}", &found[1], found[2].replace('\n', "\n# "));
            text = &text[found[0].len()..];
        }
        let (line, rest) = text.split_at(end_of_statement(text));
        python += line;
        text = rest;
    }
    python
}

/// The end of the first line that ends outside brackets and strings. Inside those, a line that
/// starts with `%` or `!` is Python.
fn end_of_statement(text: &str) -> usize {
    let piece = regex!(
        r#"(?s)"{3}(?:\\.|.)*?"{3}|'{3}(?:\\.|.)*?'{3}|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|#[^\n]*|\\\n|[()\[\]{}\n]"#
    );
    let mut depth = 0_usize;
    for found in piece.find_iter(text) {
        match found.as_str() {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            "\n" if depth == 0 => return found.end(),
            _ => {}
        }
    }
    text.len()
}
