//! The files behind a Rust program's `mod` lines.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::lookup::{Lookup, Taken};
use super::outline::{Import, Outline, dotted, names_of, words_after};
use super::paths::{Need, folder_of};
use crate::syntax::Tree;
use crate::text::escape;

const KNOWN_PATHS: &[&str] = &["::", "{", "alloc", "core", "crate", "self", "std", "super"];

pub fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let modules =
        root.children().filter(|it| it.kind() == "mod_item" && it.field("body").is_none());
    let own = names_of(root, &["mod_item", "enum_item"]);
    let is_known = |name: &String| own.contains(name) || KNOWN_PATHS.contains(&name.as_str());
    let before_colons = root.descendants().filter_map(|node| node.field("path"));
    Outline {
        wants: before_colons.filter(|path| path.is_name()).map(dotted).collect(),
        uses_a_crate: !words_after(root, &["use"]).iter().all(is_known),
        can_start: names_of(root, &["function_item"]).contains("main"),
        // Only a build script speaks to Cargo.
        is_for_a_tool: tree.text().contains("\"cargo:"),
        imports: modules
            .filter_map(|it| it.field("name"))
            .map(|it| Import::of(it.text()))
            .collect(),
        ..Outline::default()
    }
}

pub fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    let library = library_of(lookup, &taken[0]);
    let mut needs: Vec<Need> = library.as_deref().map(Need::at).into_iter().collect();
    for (index, file) in taken.iter().enumerate() {
        let is_root = index == 0 || Some(&file.path) == library.as_ref();
        let folder = match is_root || file.path.ends_with("mod.rs") {
            true => folder_of(&file.path).to_owned(),
            false => file.path.with_extension(""),
        };
        for Import { name, .. } in &file.outline.imports {
            let places = [format!("{name}.rs"), format!("{name}/mod.rs")];
            needs.extend(places.iter().filter_map(|place| Need::resolve(&folder, place)));
        }
    }
    lookup.first_new(needs.into_iter(), taken)
}

/// Why only Cargo can build the program, and how to check what it builds.
pub fn obstacle(lookup: &Lookup, start: &Taken, game: Option<&str>) -> Option<String> {
    let library = library_of(lookup, start)?;
    let name = executable_name(lookup, &start.path, &library);
    let mut reason = format!(
        "it needs Cargo, for its lib.rs. In the folder that has Cargo.toml, run:\n  cargo build\n  \
         turnwise check --game {} -- target/debug/{}",
        game.unwrap_or("GAME"),
        name.as_deref().map_or("NAME".into(), escape),
    );
    if game.is_none() {
        reason += "\nGAME is typing, memory or rps. For another exercise, give --exercise DIR in \
                   place of --game GAME.";
    }
    if name.is_none() {
        reason += "\nNAME is the package's name in Cargo.toml.";
    }
    Some(reason)
}

/// The `lib.rs` of the program's package, if the program may use it as a crate.
fn library_of(lookup: &Lookup, start: &Taken) -> Option<PathBuf> {
    let home = folder_of(&start.path);
    let sources = if home.ends_with("src/bin") { folder_of(home) } else { home };
    let library = lookup.find(&sources.join("lib.rs"))?;
    let is_named = |package: String| start.outline.wants.contains(&package.replace('-', "_"));
    let is_used = start.outline.uses_a_crate
        || manifest(lookup, &library).is_some_and(|it| is_named(it.package.name));
    is_used.then_some(library)
}

fn executable_name(lookup: &Lookup, start: &Path, library: &Path) -> Option<String> {
    let Manifest { package, bin } = manifest(lookup, library)?;
    let has_start = |bin: &Binary| bin.path.as_ref().is_some_and(|path| start.ends_with(path));
    if let Some(listed) = bin.into_iter().find(has_start) {
        return Some(listed.name);
    }
    match folder_of(start).ends_with("src/bin") {
        true => Some(start.file_stem()?.to_string_lossy().into()),
        false => Some(package.name),
    }
}

fn manifest(lookup: &Lookup, library: &Path) -> Option<Manifest> {
    let path = folder_of(library).with_file_name("Cargo.toml");
    toml::from_str(&lookup.read(&path).ok()?).ok()
}

/// What we read of a `Cargo.toml`.
#[derive(Deserialize)]
struct Manifest {
    package: Package,
    #[serde(default)]
    bin: Vec<Binary>,
}

#[derive(Deserialize)]
struct Package {
    name: String,
}

#[derive(Deserialize)]
struct Binary {
    name: String,
    path: Option<PathBuf>,
}
