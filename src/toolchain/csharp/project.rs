//! The files that declare the types of a C# program.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::usings::{self, code_in};
use crate::language::syntax::{Node, Tree};
use crate::language::{Language, SourceFile};
use crate::toolchain::common::project::{
    Import, Lookup, Need, Outline, ProjectRules, Subsets, Taken, dotted, folder_of, has_error,
    is_in, is_taken, likeness_to_a_copy, names, names_of, split_names, words_after,
};
use crate::toolchain::msbuild;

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
/// Students reimplement these as an exercise. Any other program means the library's version.
const LINQ: &str = "Aggregate All Any Average Concat Contains Count Distinct First GroupBy Last Max \
    Min OrderBy Reverse Select Skip Sum Take ToArray ToDictionary ToList Where";

pub const RULES: ProjectRules = ProjectRules {
    outline,
    next_need,
    obstacle: |_, _, _| None,
    subsets,
    code_in,
    cells: None,
    can_include: |_| false,
    other_extensions: &["csproj"],
    build_files: &[],
    build_folders: &["bin", "obj"],
    tool_folders: &[],
    source_folders: &[],
    build_marks: &[],
    generated_files: &["AssemblyInfo.cs", "AssemblyAttributes.cs", ".Designer.cs", ".g.cs"],
    compiled_files: &[".dll", ".pdb"],
};

fn outline(tree: &Tree) -> Outline {
    let root = tree.root();

    let is_extension = |method: &Node| {
        let first = method.field("parameters").and_then(|list| list.tokens().nth(1));
        first.is_some_and(|word| word.text() == "this")
    };
    let usings = || root.of_kind(&["using_directive"]);
    let imported = usings().filter_map(|it| it.named_children().last());
    let (used_members, mut wants) = split_names(root);
    let declared = names_of(root, TYPES);
    wants.retain(|name| !declared.contains(name));
    let outermost = root.outline(|node| node.is_any(TYPES)).filter(|node| node.is_any(TYPES));
    let is_broken = has_error(root);
    // The members of a class that lacks its brace look like statements.
    let declares_a_type = root.tokens().any(|it| TYPE_WORDS.contains(&it.text()));
    let has_statements =
        root.of_kind(&["global_statement"]).next().is_some() && !(is_broken && declares_a_type);
    let mut outline = Outline {
        is_broken,
        can_start: has_statements || names_of(root, &["method_declaration"]).contains("Main"),
        imports: imported.map(|it| Import::of(dotted(it))).collect(),
        namespaces: root.of_kind(NAMESPACES).filter_map(full_name).collect(),
        defines: names(outermost),
        wants,
        // Only an extension method is used without the name of its class.
        members: names(root.of_kind(&["method_declaration"]).filter(is_extension)),
        used_members,
        partial_types: names(root.of_kind(TYPES).filter(|it| it.has_child("partial"))),
        has_global_imports: usings().any(|using| using.has_child("global")),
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

fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    // Each file's project is looked at once, right after the file has been taken.
    let project = taken.last().and_then(|file| msbuild::project_of(lookup, &file.path));
    if let Some((project, _)) = project
        && !is_taken(taken, &project)
        && lookup.read(&project).is_ok_and(|text| !code_in(&project, text).is_empty())
    {
        return Some(Need::at(&project));
    }
    let (neighbours, is_project) = neighbours(lookup, taken);
    let neighbours = neighbours.into_iter().filter(|path| !is_taken(taken, path));
    // A project says which `Main` it starts with, so a class with another may still be needed.
    let may_help =
        |it: &Outline| !it.can_start || is_project && !it.partial_types.contains("Program");
    let mut others: Vec<Taken> = neighbours
        .map(|path| Taken::new(lookup, path, Language::CSharp))
        .filter(|other| may_help(&other.outline) && !other.outline.is_for_a_tool)
        .filter(|other| !taken.iter().any(|file| clashes(&file.outline, &other.outline)))
        .collect();
    // Prefer `Board.cs` to an old copy of it.
    others.sort_by_cached_key(|other| {
        let stem = other.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_misnamed = !other.outline.defines.contains(&*stem);
        (other.outline.can_start, is_misnamed, likeness_to_a_copy(&other.path))
    });
    let usings: BTreeSet<&str> =
        taken.iter().flat_map(|file| &file.outline.imports).map(|it| it.name.as_str()).collect();
    let is_needed = |other: &&Taken| {
        is_project && other.outline.has_global_imports
            || taken.iter().any(|file| uses(&file.outline, &other.outline, &usings))
    };
    // A `using` does not compile unless some file has its namespace, even if nothing in it is used.
    let is_there = |name: &String| taken.iter().any(|it| it.outline.namespaces.contains(name));
    let is_missing = |name: &String| usings.contains(name.as_str()) && !is_there(name);
    let has_missing = |other: &&Taken| other.outline.namespaces.iter().any(is_missing);
    let found = others.iter().find(is_needed).or_else(|| others.iter().find(has_missing));
    found.map(|other| Need::at(&other.path))
}

/// The sources of the program's project, or else the files around it, and whether it has a project.
fn neighbours(lookup: &Lookup, taken: &[Taken]) -> (Vec<PathBuf>, bool) {
    let start = &taken[0].path;
    let home = folder_of(start);
    if let Some((_, sources)) = msbuild::project_of(lookup, start) {
        return (sources, true);
    }
    // A subfolder has a namespace of its own, and only a `using` leads there.
    let mut usings = taken.iter().flat_map(|file| &file.outline.imports);
    let leads_down = usings.any(|using| !using.name.starts_with("System"));
    let mut files = lookup.list_in(home, Language::CSharp);
    if leads_down {
        let below = lookup.files.all_in(home).unwrap_or_default().into_iter();
        files.extend(below.filter(|it| is_in(it, Language::CSharp) && folder_of(it) != home));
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

/// A project's `<Using>` may name a package that is not there, and that may not be needed.
fn subsets(files: &[SourceFile]) -> Subsets {
    let projects =
        files[1..].iter().take_while(|file| usings::is_project(file.name.as_ref())).count();
    let counts = if projects > 0 { vec![1 + projects, 1] } else { vec![1] };
    Subsets { counts, prefers_all: true }
}
