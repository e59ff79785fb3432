//! The files behind a Rust program's `mod` lines.

use super::lookup::{Lookup, Taken};
use super::outline::{Import, Outline, names_of, words_after};
use super::paths::{Need, folder_of};
use crate::syntax::Tree;

const KNOWN_PATHS: &[&str] = &["::", "{", "alloc", "core", "crate", "self", "std", "super"];

pub fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let modules =
        root.children().filter(|it| it.kind() == "mod_item" && it.field("body").is_none());
    let own = names_of(root, &["mod_item", "enum_item"]);
    let is_known = |name: &String| own.contains(name) || KNOWN_PATHS.contains(&name.as_str());
    Outline {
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
    let mut needs = Vec::new();
    for (index, file) in taken.iter().enumerate() {
        let folder = match index == 0 || file.path.ends_with("mod.rs") {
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

pub fn obstacle(lookup: &Lookup, start: &Taken) -> Option<&'static str> {
    let has_library = lookup.find(&start.path.with_file_name("lib.rs")).is_some();
    (has_library && start.outline.uses_a_crate).then_some(
        "it needs Cargo, for the lib.rs beside it. Build it yourself, and check the result as a \
         command: turnwise check -- target/debug/NAME",
    )
}
