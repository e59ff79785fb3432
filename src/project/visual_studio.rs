//! Which sources a solution or a project of Visual Studio has. Its files are only read as lists.

use std::io;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use roxmltree::{Document, Node};

use super::files::Files;
use super::lookup::Lookup;
use super::paths::{MOST_LEVELS_UP, Need, folder_of, has_extension, language_of};
use crate::check::Language;
use crate::program::Error;
use crate::staging::removed_using;
use crate::syntax::line_at;
use crate::text::regex;

const SOLUTIONS: &[&str] = &["sln", "slnx"];
const PROJECTS: &[&str] = &["csproj", "vcxproj"];
/// How many projects are read by following references.
const MOST_PROJECTS: usize = 16;

pub fn is_project_file(path: &Path) -> bool {
    has_extension(path, SOLUTIONS) || has_extension(path, PROJECTS)
}

/// Those of a project, or of all projects of a solution.
pub fn sources(files: &dyn Files, path: &Path) -> Result<Vec<PathBuf>, Error> {
    if !has_extension(path, SOLUTIONS) {
        return Ok(Project::read(files, path)?.sources);
    }
    let quoted = regex!(r#"(?i)"([^"]+\.(?:cs|vcx)proj)""#);
    let (mut sources, mut damage) = (Vec::new(), None);
    for found in quoted.captures_iter(&files.read(path)?) {
        let Some(project) = Need::resolve(folder_of(path), &found[1]) else { continue };
        match Project::read(files, &project.path) {
            Ok(mut project) => sources.append(&mut project.sources),
            // A solution often still lists a project that has been deleted.
            Err(Error::Unreadable { reason, .. }) if reason.kind() == io::ErrorKind::NotFound => {}
            Err(error) => damage = Some(error),
        }
    }
    if sources.is_empty()
        && let Some(error) = damage
    {
        return Err(error);
    }
    sources.sort();
    sources.dedup();
    Ok(sources)
}

/// The nearest project that has the file `start`, and its sources.
pub fn project_of(lookup: &Lookup, start: &Path) -> Option<(PathBuf, Vec<PathBuf>)> {
    let folders = folder_of(start).ancestors().take(MOST_LEVELS_UP + 1);
    let files = folders.flat_map(|folder| lookup.list(folder).to_vec());
    let mut known = lookup.projects.borrow_mut();
    for project in files.filter(|path| has_extension(path, PROJECTS)) {
        let sources =
            known.entry(project.clone()).or_insert_with_key(|it| with_libraries(lookup.files, it));
        if sources.iter().any(|source| source == start) {
            return Some((project, sources.clone()));
        }
    }
    None
}

/// The `<Using>` items of a project as C#, each on its own line. It is empty if there are none.
pub fn usings(project: &str) -> String {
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

/// The sources of a project, and of the projects that it refers to.
fn with_libraries(files: &dyn Files, path: &Path) -> Vec<PathBuf> {
    let (mut paths, mut sources) = (vec![path.to_owned()], Vec::new());
    for index in 0..MOST_PROJECTS {
        let Some(path) = paths.get(index) else { break };
        let Ok(mut project) = Project::read(files, path) else { continue };
        sources.append(&mut project.sources);
        project.references.retain(|reference| !paths.contains(reference));
        paths.append(&mut project.references);
    }
    sources
}

struct Project {
    sources: Vec<PathBuf>,
    references: Vec<PathBuf>,
}

impl Project {
    fn read(files: &dyn Files, path: &Path) -> Result<Self, Error> {
        let text = files.read(path)?;
        let folder = folder_of(path);
        let document = Document::parse(&text).map_err(|error| Error::Unreadable {
            path: path.into(),
            reason: io::Error::other(format!("it is not valid XML: {error}")),
        })?;
        let paths = |tags: &[&str], attribute: &str| -> Vec<PathBuf> {
            let nodes = document.descendants().filter(|it| tags.contains(&it.tag_name().name()));
            let values = nodes.filter_map(|node| node.attribute(attribute));
            // `Old/**` stands for all in that folder.
            let values = values.flat_map(|it| it.split(';')).filter_map(|it| it.split('*').next());
            let values = values.map(|it| percent_decode_str(it).decode_utf8_lossy());
            values.filter_map(|it| Some(Need::resolve(folder, &it)?.path)).collect()
        };
        let listed = paths(&["Compile", "ClCompile"], "Include");
        let removed = paths(&["Compile"], "Remove");
        // An SDK-style project has all the files in its folder without listing them.
        let takes_all = document.root_element().has_attribute("Sdk");
        let is_within =
            |path: &Path, places: &[PathBuf]| places.iter().any(|it| path.starts_with(it));
        let is_source = |path: &PathBuf| {
            let is_usual = takes_all && language_of(path) == Some(Language::CSharp);
            is_usual && !is_within(path, &removed) || is_within(path, &listed)
        };
        let mut sources = files.all_in(folder)?;
        sources.retain(is_source);
        let is_linked = |path: &&PathBuf| !path.starts_with(folder) && files.read(path).is_ok();
        sources.extend(listed.iter().filter(is_linked).cloned());
        Ok(Self { sources, references: paths(&["ProjectReference"], "Include") })
    }
}
