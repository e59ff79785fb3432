//! Lists the sources in Visual Studio's solutions and projects, which C, C++ and C# share.

use std::io;
use std::path::{Path, PathBuf};

use percent_encoding::percent_decode_str;
use roxmltree::Document;

use super::common::messages::{Error, invalid_project};
use super::common::project::{
    Files, Lookup, MOST_LEVELS_UP, Need, folder_of, has_extension, without_txt,
};
use crate::text::regex;

const SOLUTIONS: &[&str] = &["sln", "slnx"];
const PROJECTS: &[&str] = &["csproj", "vcxproj"];
/// How many projects are read by following references.
const MOST_PROJECTS: usize = 16;

pub fn is_project_file(path: &Path) -> bool {
    has_extension(path, SOLUTIONS) || has_extension(path, PROJECTS)
}

/// The sources of a project, or of all projects of a solution.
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
    sources.sort();
    sources.dedup();
    damage.filter(|_| sources.is_empty()).map_or(Ok(sources), Err)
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
        let unreadable =
            |error| Error::Unreadable { path: path.into(), reason: invalid_project(error) };
        let document = Document::parse(&text).map_err(unreadable)?;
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
            let is_usual = takes_all && has_extension(&without_txt(path), &["cs"]);
            is_usual && !is_within(path, &removed) || is_within(path, &listed)
        };
        let mut sources = files.all_in(folder)?;
        sources.retain(is_source);
        let is_linked = |path: &&PathBuf| !path.starts_with(folder) && files.read(path).is_ok();
        sources.extend(listed.iter().filter(is_linked).cloned());
        Ok(Self { sources, references: paths(&["ProjectReference"], "Include") })
    }
}
