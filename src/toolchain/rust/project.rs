//! The files behind a Rust program's `mod` lines.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::messages::needs_cargo;
use crate::language::syntax::Tree;
use crate::toolchain::common::project::{
    GuessGame, Import, Lookup, Need, Outline, ProjectRules, Subsets, Taken, dotted, folder_of,
    in_field, names_of, words_after,
};

const KNOWN_PATHS: &[&str] = &["::", "{", "alloc", "core", "crate", "self", "std", "super"];

pub const RULES: ProjectRules = ProjectRules {
    outline,
    next_need,
    obstacle,
    subsets: |_| Subsets::default(),
    code_in: |_, text| text,
    cells: None,
    can_include: |_| false,
    other_extensions: &[],
    build_files: &["Cargo.toml"],
    build_folders: &["target"],
    tool_folders: &[],
    source_folders: &["src/bin"],
    build_marks: &[],
    generated_files: &[],
    compiled_files: &[".rlib"],
};

fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let modules =
        root.children().filter(|it| it.kind() == "mod_item" && it.field("body").is_none());
    let own = names_of(root, &["mod_item", "enum_item"]);
    let is_known = |name: &String| own.contains(name) || KNOWN_PATHS.contains(&name.as_str());
    let modules = modules.filter_map(|it| it.field("name"));
    Outline {
        wants: in_field(root, "path").filter(|path| path.is_name()).map(dotted).collect(),
        uses_a_package: !words_after(root, &["use"]).iter().all(is_known),
        can_start: names_of(root, &["function_item"]).contains("main"),
        // Only a build script prints instructions for Cargo.
        is_for_a_tool: tree.text().contains("\"cargo:"),
        imports: modules.map(|it| Import::of(it.text())).collect(),
        ..Outline::default()
    }
}

fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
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
    needs.into_iter().find(|need| lookup.is_new(need, taken))
}

fn obstacle(lookup: &Lookup, taken: &[Taken], game: GuessGame) -> Option<String> {
    let library = library_of(lookup, &taken[0])?;
    let executable = binary_name(lookup, &taken[0].path, &library);
    Some(needs_cargo(game(), executable.as_deref()))
}

/// The `lib.rs` of the program's package, if the program may use it as a crate.
fn library_of(lookup: &Lookup, start: &Taken) -> Option<PathBuf> {
    let home = folder_of(&start.path);
    let sources = if home.ends_with("src/bin") { folder_of(home) } else { home };
    let library = lookup.find(&sources.join("lib.rs"))?;
    let is_named = |package: &str| start.outline.wants.contains(&package.replace('-', "_"));
    let is_used = start.outline.uses_a_package
        || manifest(lookup, &library)
            .is_some_and(|it| it["package"]["name"].as_str().is_some_and(is_named));
    is_used.then_some(library)
}

fn binary_name(lookup: &Lookup, start: &Path, library: &Path) -> Option<String> {
    let manifest = manifest(lookup, library)?;
    let package = manifest["package"]["name"].as_str()?;
    let has_start = |bin: &&Value| bin["path"].as_str().is_some_and(|path| start.ends_with(path));
    match manifest["bin"].as_array().and_then(|listed| listed.iter().find(has_start)) {
        Some(listed) => Some(listed["name"].as_str()?.into()),
        None if folder_of(start).ends_with("src/bin") => {
            Some(start.file_stem()?.to_string_lossy().into())
        }
        None => Some(package.into()),
    }
}

fn manifest(lookup: &Lookup, library: &Path) -> Option<Value> {
    let path = folder_of(library).with_file_name("Cargo.toml");
    toml::from_str(&lookup.read(&path).ok()?).ok()
}
