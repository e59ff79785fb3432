//! The headers that a program in C or C++ includes, and the files that define what they declare.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::source::local_includes;
use crate::language::syntax::{Node, Tree};
use crate::language::{Language, SourceFile};
use crate::toolchain::common::project::{
    Import, Lookup, Need, Outline, ProjectRules, Subsets, Taken, dotted, folder_of, has_error,
    has_extension, in_field, is_in, is_taken, without_txt,
};
use crate::toolchain::msbuild;

const HEADERS: &[&str] = &["h", "hh", "hpp", "hxx", "inc", "inl", "tpp"];
/// Visual Studio's own. They count as empty if they lead to a header that only Windows has.
const PRECOMPILED: [&str; 2] = ["pch.h", "stdafx.h"];
const WINDOWS_HEADERS: [&str; 4] = ["framework.h", "targetver.h", "tchar.h", "windows.h"];
/// Where projects keep headers and sources: in the folder in which the program starts, or beside it.
const USUAL_FOLDERS: [&str; 7] = ["", "include", "inc", "headers", "src", "source", "sources"];

pub fn is_header(path: &Path) -> bool {
    has_extension(path, HEADERS)
}

pub const RULES: ProjectRules = ProjectRules {
    outline,
    next_need,
    obstacle: |_, _, _| None,
    subsets,
    code_in: |_, text| text,
    cells: None,
    can_include: is_header,
    other_extensions: &["vcxproj"],
    build_files: &["CMakeLists.txt", "Makefile"],
    build_folders: &["bin", "build", "obj", "out"],
    tool_folders: &["CMakeFiles", "cmake-build-*"],
    source_folders: &[],
    build_marks: &["CMakeCache.txt"],
    generated_files: &[],
    compiled_files: &[".o", ".obj", ".pdb"],
};

fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let mut imports: Vec<Import> = local_includes(tree).into_iter().map(Import::of).collect();
    // An IDE lets a header in `include` be named in angle brackets too.
    let bracketed =
        root.of_kind(&["system_lib_string"]).map(|it| it.text().trim_matches(['<', '>']));
    imports.extend(bracketed.map(|name| Import::of(format!("include/{name}"))));
    let mut outline = Outline { imports, is_broken: has_error(root), ..Outline::default() };
    // Old C calls a function without declaring it.
    outline.wants.extend(in_field(root, "function").filter(|callee| callee.is_name()).map(dotted));
    for node in root.outline(|node| node.kind() == "compound_statement") {
        if node.kind() == "preproc_function_def" {
            outline.defines.extend(node.field("name").map(dotted));
        }
        let is_extern = node.has_child("extern");
        let declarators = node.children().filter(|child| child.field_name() == "declarator");
        for (name, is_function) in declarators.map(declared) {
            let names = match node.kind() {
                "function_definition" => {
                    outline.has_optional_main |= name == "main" && node.parent() != Some(root);
                    &mut outline.defines
                }
                "field_declaration" => &mut outline.wants,
                "declaration" if is_function || is_extern => &mut outline.wants,
                "declaration" => &mut outline.defines,
                _ => continue,
            };
            names.insert(name);
        }
    }
    // Search the tokens, since the grammar does not know a `main` without a type.
    outline.can_start = ["main", "_tmain"].iter().any(|it| root.find_tokens(&[it, "("]).is_some());
    outline
}

/// The name in a declarator, with its class if it has one, and whether it is a function's.
fn declared(declarator: Node) -> (String, bool) {
    let is_friend = declarator.ancestors().any(|node| node.kind() == "friend_declaration");
    let owners = ["class_specifier", "struct_specifier", "namespace_definition"];
    let around = declarator.ancestors().filter(|node| node.is_any(&owners));
    let mut owner = around.filter_map(|node| node.field("name")).nth(usize::from(is_friend));
    let (mut node, mut is_function) = (declarator, false);
    loop {
        is_function |= node.kind() == "function_declarator";
        owner = node.field("scope").map(|scope| scope.field("name").unwrap_or(scope)).or(owner);
        let is_reference = node.kind() == "reference_declarator";
        let behind_reference = node.named_children().next().filter(|_| is_reference);
        let inner = node.field("declarator").or(node.field("name")).or(behind_reference);
        let Some(inner) = inner else { break };
        node = inner;
    }
    let owner = owner.map(|owner| dotted(owner) + "::").unwrap_or_default();
    (owner + &dotted(node), is_function)
}

fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    let home = folder_of(&taken[0].path);
    let mut included = taken.iter().flat_map(|file| {
        let names = file.outline.imports.iter().map(|import| import.name.as_str());
        names.filter_map(|name| include(lookup, name, folder_of(&file.path), home))
    });
    included.find(|need| lookup.is_new(need, taken)).or_else(|| definition(lookup, taken))
}

fn include(lookup: &Lookup, name: &str, folder: &Path, home: &Path) -> Option<Need> {
    let elsewhere = usual_folders().map(|usual| Need::resolve(home, &format!("{usual}/{name}")));
    let mut needs = [Need::resolve(folder, name)].into_iter().chain(elsewhere).flatten();
    let is_code =
        |path: &Path| is_header(path) || is_in(path, Language::C) || is_in(path, Language::Cpp);
    let need = needs.find(|need| is_code(&need.path) && lookup.find(&need.path).is_some())?;
    let is_left_out = PRECOMPILED.contains(&name) && !is_portable(lookup, &need.path);
    (!name.starts_with('/') && !is_left_out).then_some(need)
}

/// Whether it includes something, and nothing that only Windows has.
fn is_portable(lookup: &Lookup, header: &Path) -> bool {
    let imports = &lookup.outline(header, Language::Cpp).imports;
    let is_for_windows =
        |it: &Import| WINDOWS_HEADERS.iter().any(|name| it.name.to_lowercase().ends_with(name));
    !imports.is_empty() && !imports.iter().any(is_for_windows)
}

fn usual_folders() -> impl Iterator<Item = String> {
    let beside = USUAL_FOLDERS[1..].iter().map(|name| format!("../{name}"));
    USUAL_FOLDERS.iter().map(|name| format!("./{name}")).chain(beside)
}

/// A file without a `main` that defines something which is so far only declared or called.
fn definition(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    let language = Language::of_path(&without_txt(&taken[0].path))?;
    let is_defined = |name: &&String| taken.iter().any(|file| file.outline.defines.contains(*name));
    let wanted: BTreeSet<&String> = taken.iter().flat_map(|file| &file.outline.wants).collect();
    let is_named_as_a_header = |path: &Path| {
        let stem = path.file_stem().unwrap_or_default();
        let mut headers = taken.iter().filter(|file| is_header(&file.path));
        headers.any(|file| file.path.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(stem)))
    };
    let is_needed = |path: &&PathBuf| {
        let outline = lookup.outline(path, language);
        let mut offered = outline.defines.iter().filter(|name| wanted.contains(name));
        let is_of_use = match is_named_as_a_header(path) {
            // One overload may be in the header, and another here.
            true => outline.is_broken || offered.next().is_some(),
            false => offered.any(|name| !is_defined(&name)),
        };
        is_of_use && (!outline.can_start || outline.has_optional_main)
    };
    let mut files = neighbours(lookup, taken, language);
    files.sort_by_key(|path| !is_named_as_a_header(path));
    files.iter().filter(|path| !is_taken(taken, path)).find(is_needed).map(|path| Need::at(path))
}

/// The sources of the program's project if it has one, or else the files around it.
fn neighbours(lookup: &Lookup, taken: &[Taken], language: Language) -> Vec<PathBuf> {
    let home = folder_of(&taken[0].path);
    if let Some((_, sources)) = msbuild::project_of(lookup, &taken[0].path) {
        return sources;
    }
    let mut folders: Vec<PathBuf> = taken.iter().map(|it| folder_of(&it.path).into()).collect();
    folders.extend(usual_folders().filter_map(|usual| Some(Need::resolve(home, &usual)?.path)));
    let mut files: Vec<_> = folders.iter().flat_map(|it| lookup.list_in(it, language)).collect();
    if language == Language::Cpp {
        files.extend(lookup.list_in(home, Language::C));
    }
    files
}

fn subsets(files: &[SourceFile]) -> Subsets {
    let is_linked = |file: &&SourceFile| Language::of_path(Path::new(&file.name)).is_some();
    let first_headers = files[1..].iter().take_while(|file| !is_linked(file)).count();
    let (sources, headers): (Vec<_>, Vec<_>) = files[1..].iter().partition(is_linked);
    // A pair such as `rules.h` and `rules.c` was not taken by chance.
    let stem = |file: &SourceFile| Some(Path::new(&file.name).file_stem()?.to_ascii_lowercase());
    let has_pair = sources.iter().any(|it| headers.iter().any(|header| stem(header) == stem(it)));
    Subsets { counts: vec![1 + first_headers], prefers_all: has_pair }
}
