//! The files that declare the types of a C# program.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::lookup::{Lookup, Taken, is_taken};
use super::outline::{Import, Outline, dotted, has_error, names_of, split_names, words_after};
use super::paths::{Need, folder_of, language_of, likeness_to_a_copy};
use super::visual_studio;
use crate::check::Language;
use crate::syntax::{Node, Tree};

const TYPES: &[&str] = &[
    "class_declaration",
    "struct_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "delegate_declaration",
];
const TYPE_WORDS: &[&str] = &["class", "enum", "interface", "record", "struct"];
const NAMESPACES: &[&str] = &["namespace_declaration", "file_scoped_namespace_declaration"];
/// An exercise on extension methods writes these anew. Other programs mean the library's.
const LINQ: &str = "Aggregate All Any Average Concat Contains Count Distinct First GroupBy Last Max \
    Min OrderBy Reverse Select Skip Sum Take ToArray ToDictionary ToList Where";

pub fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let of_kind = |kinds: &'static [&str]| root.descendants().filter(|node| node.is_any(kinds));
    let has_word = |node: Node, word: &str| node.children().any(|child| child.text() == word);
    let name_of = |node: Node| node.field("name").map(dotted);
    let is_extension = |method: &Node| {
        method
            .field("parameters")
            .is_some_and(|it| it.tokens().nth(1).is_some_and(|it| it.text() == "this"))
    };
    let usings = || of_kind(&["using_directive"]);
    let (used_members, mut wants) = split_names(root);
    let declared = names_of(root, TYPES);
    wants.retain(|name| !declared.contains(name));
    let outermost = root.outline(|node| node.is_any(TYPES)).filter(|node| node.is_any(TYPES));
    let is_broken = has_error(root);
    // The members of a class that lacks its brace look like statements.
    let declares_a_type = root.tokens().any(|it| TYPE_WORDS.contains(&it.text()));
    let has_statements =
        of_kind(&["global_statement"]).next().is_some() && !(is_broken && declares_a_type);
    let mut outline = Outline {
        is_broken,
        can_start: has_statements || names_of(root, &["method_declaration"]).contains("Main"),
        imports: usings()
            .filter_map(|it| it.named_children().last())
            .map(dotted)
            .map(Import::of)
            .collect(),
        namespaces: of_kind(NAMESPACES).filter_map(full_name).collect(),
        defines: outermost.filter_map(name_of).collect(),
        wants,
        // Only an extension method is used without the name of its class.
        members: of_kind(&["method_declaration"])
            .filter(is_extension)
            .filter_map(name_of)
            .collect(),
        used_members,
        partial_types: of_kind(TYPES)
            .filter(|it| has_word(*it, "partial"))
            .filter_map(name_of)
            .collect(),
        has_global_usings: usings().any(|using| has_word(using, "global")),
        ..Outline::default()
    };
    if is_broken {
        outline.defines.extend(words_after(root, TYPE_WORDS));
    }
    if has_statements {
        outline.partial_types.insert("Program".into());
    }
    outline.is_for_a_tool =
        outline.imports_any(&["NUnit", "Xunit", "Microsoft.VisualStudio.TestTools"]);
    outline
}

/// With the names of the namespaces around it.
fn full_name(namespace: Node) -> Option<String> {
    let around = namespace.ancestors().filter(|node| node.is_any(NAMESPACES));
    let names = [namespace].into_iter().chain(around).map(|it| it.field("name").map(dotted));
    let mut names: Vec<String> = names.collect::<Option<_>>()?;
    names.reverse();
    Some(names.join("."))
}

pub fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    // Each file's project is looked at once, right after the file has been taken.
    let project = taken.last().and_then(|file| visual_studio::project_of(lookup, &file.path));
    if let Some((project, _)) = project
        && !is_taken(taken, &project)
        && lookup.read(&project).is_ok_and(|usings| !usings.is_empty())
    {
        return Some(Need::at(&project));
    }
    let (neighbours, is_project) = neighbours(lookup, taken);
    let neighbours = neighbours.into_iter().filter(|path| !is_taken(taken, path));
    // A project says which `Main` it starts with, so a class with another may be of use.
    let may_help =
        |it: &Outline| !it.can_start || is_project && !it.partial_types.contains("Program");
    let mut others: Vec<Taken> = neighbours
        .map(|path| Taken::new(lookup, path, Language::CSharp))
        .filter(|other| may_help(&other.outline) && !other.outline.is_for_a_tool)
        .filter(|other| !taken.iter().any(|file| clashes(&file.outline, &other.outline)))
        .collect();
    // `Board.cs` goes before an old copy of it.
    others.sort_by_cached_key(|other| {
        let stem = other.path.file_stem().unwrap_or_default().to_string_lossy();
        (
            other.outline.can_start,
            !other.outline.defines.contains(&*stem),
            likeness_to_a_copy(&other.path),
        )
    });
    let usings: BTreeSet<&str> =
        taken.iter().flat_map(|file| &file.outline.imports).map(|it| it.name.as_str()).collect();
    let is_needed = |other: &&Taken| {
        is_project && other.outline.has_global_usings
            || taken.iter().any(|file| uses(&file.outline, &other.outline, &usings))
    };
    // A `using` does not compile unless some file has its namespace, even if nothing in it is used.
    let is_missing = |name: &&String| {
        usings.contains(name.as_str())
            && !taken.iter().any(|it| it.outline.namespaces.contains(name))
    };
    let has_missing = |other: &&Taken| other.outline.namespaces.iter().any(|it| is_missing(&it));
    let found = others.iter().find(is_needed).or_else(|| others.iter().find(has_missing));
    found.map(|other| Need::at(&other.path))
}

/// The sources of the program's project, or else the files around it, and whether it has a project.
fn neighbours(lookup: &Lookup, taken: &[Taken]) -> (Vec<PathBuf>, bool) {
    let start = &taken[0].path;
    let home = folder_of(start);
    if let Some((_, sources)) = visual_studio::project_of(lookup, start) {
        return (sources, true);
    }
    // A subfolder has a namespace of its own, and only a `using` leads there.
    let mut usings = taken.iter().flat_map(|file| &file.outline.imports);
    let leads_down = usings.any(|using| !using.name.starts_with("System"));
    let mut files = lookup.list_in(home, Language::CSharp);
    if leads_down {
        let mut below = lookup.files.all_in(home).unwrap_or_default();
        below.retain(|it| language_of(it) == Some(Language::CSharp) && folder_of(it) != home);
        files.append(&mut below);
    }
    (files, false)
}

/// Whether both declare the same type, as two copies of one file do.
fn clashes(one: &Outline, other: &Outline) -> bool {
    let mut shared = one.defines.intersection(&other.defines);
    one.namespaces == other.namespaces && shared.any(|name| !other.partial_types.contains(name))
}

fn uses(user: &Outline, other: &Outline, usings: &BTreeSet<&str>) -> bool {
    let is_around = |outer: &String| {
        let is_inside = |own: &String| own == outer || own.starts_with(&format!("{outer}."));
        user.namespaces.iter().any(is_inside)
    };
    // Inside `namespace A`, `using B` may mean `A.B`.
    let is_used = |name: &String| {
        usings.iter().any(|using| name == using || name.ends_with(&format!(".{using}")))
    };
    let is_visible = other.namespaces.is_empty()
        || other.is_broken
        || other.namespaces.iter().any(|it| is_around(it) || is_used(it));
    // As in `Models.Card`, or in `using static Game.Rules`.
    let is_spelled_out = |name: &String| {
        let last = name.rsplit('.').next().unwrap_or_default();
        user.wants.contains(last) || user.used_members.contains(last)
    };
    let is_new = |method: &String| !LINQ.split_whitespace().any(|known| known == method);
    let uses_a_type = !other.defines.is_disjoint(&user.wants);
    let uses_an_extension = other.members.intersection(&user.used_members).any(is_new);
    let shares_a_type = user.namespaces == other.namespaces
        && !other.partial_types.is_disjoint(&user.partial_types);
    let names_a_type_in_full = other.namespaces.iter().any(is_spelled_out)
        && !other.defines.is_disjoint(&user.used_members);
    is_visible && (uses_a_type || uses_an_extension) || shares_a_type || names_a_type_in_full
}
