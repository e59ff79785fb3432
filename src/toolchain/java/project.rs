//! The files that declare the classes of a Java program.

use std::path::{Path, PathBuf};

use super::structure::{TYPES, has_main};
use crate::language::Language;
use crate::language::syntax::{Node, Tree};
use crate::toolchain::common::project::{
    Import, Lookup, Need, Outline, ProjectRules, Subsets, Taken, dotted, folder_of, has_error,
    is_taken, names, names_of, split_names, words_after,
};

pub const RULES: ProjectRules = ProjectRules {
    outline,
    next_need,
    obstacle: |_, _, _| None,
    subsets: |_| Subsets { counts: vec![1], prefers_all: true },
    code_in: |_, text| text,
    cells: None,
    can_include: |_| false,
    other_extensions: &[],
    build_files: &["build.gradle", "build.gradle.kts", "pom.xml"],
    build_folders: &["bin", "build", "out", "target"],
    tool_folders: &[],
    source_folders: &[],
    build_marks: &[],
    generated_files: &["module-info.java"],
    compiled_files: &[".class"],
};

fn outline(tree: &Tree) -> Outline {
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
        can_start: has_main(tree),
        imports,
        namespaces: names_in("package_declaration").collect(),
        defines: names(outermost),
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

fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    taken.iter().find_map(|file| need_of(lookup, file, taken)).map(|path| Need::at(&path))
}

fn need_of(lookup: &Lookup, file: &Taken, taken: &[Taken]) -> Option<PathBuf> {
    let user = &file.outline;
    let files = folders(file).into_iter().flat_map(|it| lookup.list_in(&it, Language::Java));
    let ranked = files.filter_map(|path| {
        let other = lookup.outline(&path, Language::Java);
        let is_declared = |name: &String| {
            let declares =
                |it: &Outline| it.namespaces == other.namespaces && it.defines.contains(name);
            taken.iter().any(|it| declares(&it.outline))
        };
        let is_wanted = |name: &&String| user.wants.contains(*name) && can_see(user, &other, name);
        let name = other.defines.iter().find(is_wanted)?;
        // One with a `main` is another exercise, unless something of it is used.
        let is_used = !other.can_start || !other.members.is_disjoint(&user.used_members);
        let is_new = !is_taken(taken, &path) && !other.defines.iter().any(is_declared);
        // Prefer `Board.java` to an old copy of it.
        let rank = (path.file_stem().is_none_or(|stem| stem != name.as_str()), other.can_start);
        (is_new && is_used).then_some((rank, path))
    });
    ranked.min_by_key(|&(rank, _)| rank).map(|(_, path)| path)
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
