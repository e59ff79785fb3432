//! The `<Using>` items of a project, which count as one more source file.

use std::path::Path;

use roxmltree::{Document, Node};

use crate::language::csharp::removed_using;
use crate::language::syntax::line_at;
use crate::toolchain::common::project::has_extension;

pub fn is_project(path: &Path) -> bool {
    has_extension(path, &["csproj"])
}

pub fn code_in(path: &Path, text: String) -> String {
    if is_project(path) { usings(&text) } else { text }
}

/// The `<Using>` items of a project as C#, each on its own line. It is empty if there are none.
fn usings(project: &str) -> String {
    let Ok(document) = Document::parse(project) else { return String::new() };
    let mut usings: Vec<(usize, &str, String)> = Vec::new();
    for item in document.descendants().filter(|it| it.tag_name().name() == "Using") {
        let line = line_at(project, item.range().start);
        let names =
            |list| setting(item, list).split(';').map(str::trim).filter(|it| !it.is_empty());
        let kind = match setting(item, "Alias") {
            "" if setting(item, "Static").eq_ignore_ascii_case("true") => "static ".to_owned(),
            "" => String::new(),
            alias => format!("{alias} = "),
        };
        for name in names("Remove") {
            usings.retain(|(_, known, _)| *known != name);
            usings.push((line, name, removed_using(name)));
        }
        usings.extend(names("Include").map(|it| (line, it, format!("global using {kind}{it};"))));
    }
    let (mut text, mut lines) = (String::new(), 1);
    for (line, _, using) in usings {
        text += &"\n".repeat(line - lines);
        text += &using;
        lines = line;
    }
    text
}

/// It may be an attribute or a child. Empty if it is neither.
fn setting<'a>(item: Node<'a, '_>, name: &str) -> &'a str {
    let child = || item.children().find(|it| it.tag_name().name() == name)?.text();
    item.attribute(name).or_else(child).unwrap_or_default().trim()
}
