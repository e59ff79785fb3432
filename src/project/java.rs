//! The files that declare the classes of a Java program.

use std::path::{Path, PathBuf};

use super::lookup::{Lookup, Taken, is_taken};
use super::outline::{Import, Outline, dotted, has_error, names_of, split_names, words_after};
use super::paths::{Need, folder_of};
use crate::check::Language;
use crate::program::has_java_main;
use crate::syntax::{Node, Tree};

const TYPES: &[&str] = &[
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];

pub fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let names_in = |kind: &'static str| {
        let is_path = |node: &Node| node.is_any(&["identifier", "scoped_identifier"]);
        let statements = root.children().filter(move |node| node.kind() == kind);
        statements.filter_map(move |node| node.children().find(is_path)).map(dotted)
    };
    let (mut used_members, mut wants) = split_names(root);
    // A constructor counts as a member, which a subclass uses too.
    used_members.extend(words_after(root, &["new", "extends"]));
    let nested = names_of(root, TYPES);
    let spelled_out = root.descendants().filter_map(full_name_of_a_class);
    let imports: Vec<Import> =
        names_in("import_declaration").chain(spelled_out).map(Import::of).collect();
    // An import names its class after a dot.
    wants.extend(imports.iter().flat_map(|import| import.name.split('.')).map(Into::into));
    wants.retain(|name| !nested.contains(name));
    let outermost = root.children().filter(|node| node.is_any(TYPES));
    let mut outline = Outline {
        can_start: has_java_main(tree),
        imports,
        namespaces: names_in("package_declaration").collect(),
        defines: outermost.filter_map(|node| node.field("name")).map(dotted).collect(),
        wants,
        members: names_of(root, &["method_declaration", "variable_declarator"]),
        used_members,
        ..Outline::default()
    };
    if has_error(root) {
        outline.defines.extend(words_after(root, &["class", "enum", "interface", "record"]));
    }
    outline.members.extend(outline.defines.clone());
    outline.is_for_a_tool = outline.imports_any(&["org.junit", "junit", "org.testng"]);
    outline
}

/// Such as `game.logic.Rules`. Packages are named in lower case, and classes are not.
fn full_name_of_a_class(node: Node) -> Option<String> {
    let is_path = node.is_any(&["field_access", "scoped_type_identifier"])
        && node.tokens().all(|token| token.is_name() || token.text() == ".");
    let name = is_path.then(|| dotted(node))?;
    let (package, class) = name.rsplit_once('.')?;
    let is_class = class.starts_with(char::is_uppercase) && class.contains(char::is_lowercase);
    (is_class && !package.contains(char::is_uppercase)).then_some(name)
}

pub fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    taken.iter().find_map(|file| need_of(lookup, file, taken)).map(|path| Need::at(&path))
}

fn need_of(lookup: &Lookup, file: &Taken, taken: &[Taken]) -> Option<PathBuf> {
    let user = &file.outline;
    let mut best: Option<((bool, bool), PathBuf)> = None;
    for path in folders(file).iter().flat_map(|folder| lookup.list_in(folder, Language::Java)) {
        let other = lookup.outline(&path, Language::Java);
        let is_declared = |name: &String| {
            let declares =
                |it: &Outline| it.namespaces == other.namespaces && it.defines.contains(name);
            taken.iter().any(|it| declares(&it.outline))
        };
        let is_wanted = |name: &&String| user.wants.contains(*name) && can_see(user, &other, name);
        let Some(name) = other.defines.iter().find(is_wanted) else { continue };
        // One with a `main` is another exercise, unless something of it is used.
        let is_used = !other.can_start || !other.members.is_disjoint(&user.used_members);
        if is_taken(taken, &path) || other.defines.iter().any(is_declared) || !is_used {
            continue;
        }
        // `Board.java` goes before an old copy of it.
        let rank = (path.file_stem().is_none_or(|stem| stem != name.as_str()), other.can_start);
        if best.as_ref().is_none_or(|(known, _)| rank < *known) {
            best = Some((rank, path));
        }
    }
    best.map(|(_, path)| path)
}

/// Whether `name` in `user` means the class of that name in `other`.
fn can_see(user: &Outline, other: &Outline, name: &str) -> bool {
    let package = other.namespaces.concat();
    let imports = || user.imports.iter().map(|import| import.name.as_str());
    match imports().find(|import| import.split('.').any(|part| part == name)) {
        Some(import) => import.starts_with(&format!("{package}.{name}")),
        None => user.namespaces == other.namespaces || imports().any(|import| import == package),
    }
}

/// Its own folder, and those of the packages that it imports from.
fn folders(file: &Taken) -> Vec<PathBuf> {
    let own = folder_of(&file.path);
    let depth = file.outline.namespaces.iter().flat_map(|package| package.split('.')).count();
    let mut folders = vec![own.to_owned()];
    let Some(root) = own.ancestors().nth(depth) else { return folders };
    for import in &file.outline.imports {
        let path = import.name.replace('.', "/");
        let packages = Path::new(&path).ancestors().filter(|it| !it.as_os_str().is_empty());
        folders.extend(packages.map(|package| root.join(package)));
    }
    folders
}
