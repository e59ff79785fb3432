//! The code of a Jupyter notebook.

use serde::Deserialize;
use serde_json::Value;

use crate::exercise::SourceFile;
use crate::text::{escape, regex};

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

/// Each code cell as a file, so that a line's number is the one that its author sees.
pub fn cells(name: &str, text: &str) -> Result<Vec<SourceFile>, String> {
    let notebook: Notebook =
        serde_json::from_str(text).map_err(|error| format!("it is not a notebook: {error}"))?;
    let metadata = &notebook.metadata;
    let language =
        metadata["kernelspec"]["language"].as_str().or(metadata["language_info"]["name"].as_str());
    if let Some(other) = language.filter(|it| !it.to_lowercase().starts_with("python")) {
        return Err(format!("the notebook is in {}, and only Python's can be run", escape(other)));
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
            return Err(format!(
                "code cell {number} has `{command}`, which only Jupyter can follow. Check the .py \
                 file itself"
            ));
        }
        // Such as `%%bash`. Only those that time a cell leave it Python.
        let is_python = !text.starts_with("%%") || text.starts_with("%%time");
        if is_python && !text.trim().is_empty() {
            let name = format!("{name}, code cell {number}");
            files.push(SourceFile { name, text: without_commands(&text) });
        }
    }
    if files.is_empty() { Err("the notebook has no code".into()) } else { Ok(files) }
}

/// One that writes a part of the program to a file, or runs it from there.
fn command_for_a_file(text: &str) -> Option<&str> {
    let command = regex!(r"(?m)^(%%writefile|%%file|%run) .*\.(py|ipynb)\b");
    Some(command.captures(text)?.get(1)?.as_str())
}

/// Turns Jupyter's own lines, such as `!pip install` and `%matplotlib`, into comments.
fn without_commands(text: &str) -> String {
    let command = regex!(r"(?m)^(%%?[a-z]|![^=]|(pip|conda) install |\?|[\w.]+\?\??$)");
    command.replace_all(text, "# $1").into()
}
