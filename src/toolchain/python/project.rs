//! The modules that a Python program imports.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::notebook;
use crate::language::Language;
use crate::language::spec::lists;
use crate::language::syntax::{Node, Tree};
use crate::toolchain::common::project::{
    FileUse, Import, Lookup, MOST_LEVELS_UP, Need, Outline, ProjectRules, Subsets, Taken, dotted,
    folder_of, in_field, names_of, without_txt,
};

/// Modules of Python's library that beginners use. An exercise is often saved under such a name,
/// as `typing.py` for the typing game.
const LIBRARY: &str = "\
    argparse array ast asyncio atexit base64 bisect calendar cmd code codecs collections \
    concurrent configparser contextlib copy csv ctypes dataclasses datetime decimal difflib \
    doctest email enum fileinput fnmatch fractions functools getpass glob graphlib gzip \
    hashlib heapq html http importlib inspect json keyword locale logging msvcrt \
    multiprocessing numbers operator pathlib pdb pickle platform pprint profile queue random \
    re readline secrets select shlex shutil signal socket statistics string struct subprocess \
    tempfile termios textwrap this threading timeit tkinter token tokenize trace traceback tty \
    turtle types typing unicodedata unittest urllib uuid warnings weakref xml zipfile";
/// Built into Python, so no file can shadow them.
const BUILT_IN: &str = "abc builtins cmath gc io itertools math os sys time";
const MOST_IMPORTS: usize = 200;

pub const RULES: ProjectRules = ProjectRules {
    outline,
    next_need,
    obstacle: |_, _, _| None,
    subsets: |_| Subsets::default(),
    code_in: notebook::code_in,
    cells: Some(|name, text| notebook::cells(name, text).map_err(|error| error.to_string())),
    can_include: |_| false,
    other_extensions: &[],
    build_files: &["pyproject.toml"],
    build_folders: &["build", "dist"],
    tool_folders: &["__pycache__", "site-packages", "venv"],
    source_folders: &[],
    build_marks: &["pyvenv.cfg"],
    generated_files: &["activate_this.py"],
    compiled_files: &[".pyc"],
};

fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let mut outline = Outline { can_start: root.tokens().next().is_some(), ..Outline::default() };
    outline.defines = definitions(root);
    let members = members(root);
    // The functions that `import *` may have to provide.
    let callees = in_field(root, "function").filter(|it| it.is_name()).map(dotted);
    let unknown_callees = Vec::from_iter(&callees.collect::<BTreeSet<_>>() - &outline.defines);
    for node in root.descendants() {
        if outline.imports.len() >= MOST_IMPORTS {
            break;
        }
        let names = node.children().filter(|child| child.field_name() == "name");
        if node.kind() == "import_statement" {
            for name in names.take(MOST_IMPORTS) {
                let used_as = dotted(name.field("alias").unwrap_or(name));
                let items = members.get(&*used_as).into_iter().flatten().cloned().collect();
                outline.imports.push(Import { name: plain(name), items });
            }
        } else if let Some(module) = node.field("module_name") {
            let is_star = node.children().any(|child| child.kind() == "wildcard_import");
            let items = if is_star { unknown_callees.clone() } else { names.map(plain).collect() };
            outline.imports.push(Import { name: dotted(module), items });
        } else if node.field("function").is_some_and(|it| it.text().starts_with("sys.path.")) {
            outline.module_folders.push(strings_in(node).join("/").trim_start_matches('/').into());
        } else if node.field("left").is_some_and(|left| left.text() == "__all__") {
            outline.imports.push(Import { name: ".".into(), items: strings_in(node) });
        }
    }
    let reads_input = root.tokens().any(|token| ["input", "stdin"].contains(&token.text()));
    outline.is_for_a_tool =
        outline.imports_any(&["unittest", "pytest", "setuptools"]) && !reads_input;
    if root.named_children().all(only_defines) {
        outline.file_use = FileUse::Helper;
    } else if !reads_input {
        outline.file_use = FileUse::Either;
    }
    outline
}

fn only_defines(statement: Node) -> bool {
    match statement.kind() {
        "expression_statement" => statement.named_children().all(only_defines),
        "assignment" | "string" => true,
        kind => kind.contains("import") || kind.ends_with("definition"),
    }
}

fn strings_in(node: Node) -> Vec<String> {
    node.of_kind(&["string_content"]).map(|it| it.text().to_owned()).collect()
}

/// Its functions, classes and constants. Variables, such as `floor`, match too often by chance.
fn definitions(root: Node) -> BTreeSet<String> {
    let variables = root.of_kind(&["assignment"]).filter_map(|it| it.field("left")).map(dotted);
    let mut names = names_of(root, &["function_definition", "class_definition"]);
    names.extend(variables.filter(|name| !name.contains(char::is_lowercase)));
    names
}

/// `a.b` for `a.b as c`.
fn plain(name: Node) -> String {
    dotted(name.field("name").unwrap_or(name))
}

/// For each expression before a dot, the attributes that are used on it.
fn members<'t>(root: Node<'t>) -> HashMap<&'t str, BTreeSet<String>> {
    let access = |it: Node<'t>| Some((it.field("object")?.text(), dotted(it.field("attribute")?)));
    root.descendants().filter_map(access).into_grouping_map().collect()
}

fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    let mut needs = taken.iter().flat_map(|file| {
        file.outline.imports.iter().flat_map(|import| needs(lookup, import, &file.path, &taken[0]))
    });
    needs.find(|need| lookup.is_new(need, taken))
}

fn needs(lookup: &Lookup, import: &Import, importer: &Path, start: &Taken) -> Vec<Need> {
    let home = folder_of(&start.path);
    let module = import.name.trim_start_matches('.');
    let dots = import.name.len() - module.len();
    if dots > 0 {
        let package = folder_of(importer).ancestors().take(MOST_LEVELS_UP).nth(dots - 1);
        return package.map_or(Vec::new(), |it| files_of(lookup, it, module, &import.items));
    }
    let package = module.split('.').next().unwrap_or_default();
    if lists(BUILT_IN, package) {
        return Vec::new();
    }
    if lists(LIBRARY, package) {
        let has_an_item = |need: &Need| {
            let outline = lookup.outline(&need.path, Language::Python);
            import.items.iter().any(|item| outline.defines.contains(item))
        };
        return files_of(lookup, home, module, &[]).into_iter().filter(has_an_item).collect();
    }
    // PyCharm also looks in the project's folder, which is further up.
    let above = home.ancestors().take(MOST_LEVELS_UP + 1).map(PathBuf::from);
    let added = start.outline.module_folders.iter().filter_map(|it| Need::resolve(home, it));
    let folders = above.chain(added.map(|need| need.path));
    let mut found = folders.map(|folder| files_of(lookup, &folder, module, &import.items));
    found.find(|needs| !needs.is_empty()).unwrap_or_default()
}

/// The files in `folder` that are run for `module` and for those of its `items` that are modules.
fn files_of(lookup: &Lookup, folder: &Path, module: &str, items: &[String]) -> Vec<Need> {
    let path = module.replace('.', "/");
    let mut modules: Vec<String> =
        path.match_indices('/').map(|(end, _)| path[..end].into()).collect();
    modules.extend(items.iter().take(MOST_IMPORTS).map(|item| format!("{path}/{item}")));
    modules.push(path);
    let files = modules.iter().flat_map(|it| [format!("./{it}/__init__.py"), format!("./{it}.py")]);
    // Module names are case-sensitive on every system.
    let is_there =
        |need: &Need| lookup.find(&need.path).is_some_and(|it| without_txt(&it) == need.path);
    files.filter_map(|file| Need::resolve(folder, &file)).filter(is_there).collect()
}
