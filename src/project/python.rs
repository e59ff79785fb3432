//! The modules that a Python program imports.

use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};

use super::lookup::{Lookup, Taken};
use super::outline::{Import, Outline, Purpose, dotted, names_of};
use super::paths::{MOST_LEVELS_UP, Need, folder_of, without_txt};
use crate::check::Language;
use crate::syntax::{Node, Tree};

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
/// Python has these before it looks for any file.
const BUILT_IN: &str = "abc builtins cmath gc io itertools math os sys time";
const MOST_IMPORTS: usize = 200;

pub fn outline(tree: &Tree) -> Outline {
    let root = tree.root();
    let mut outline = Outline { can_start: root.tokens().next().is_some(), ..Outline::default() };
    outline.defines = definitions(root);
    let members = members(root);
    let unknown_callees = unknown_callees(root, &outline.defines);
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
        outline.purpose = Purpose::Helper;
    } else if !reads_input {
        outline.purpose = Purpose::Either;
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
    let strings = node.descendants().filter(|it| it.kind() == "string_content");
    strings.map(|it| it.text().to_owned()).collect()
}

/// Its functions, classes and constants. Any exercise may have a variable `floor`.
fn definitions(root: Node) -> BTreeSet<String> {
    let assignments = root.descendants().filter(|node| node.kind() == "assignment");
    let variables = assignments.filter_map(|it| it.field("left")).map(dotted);
    let mut names = names_of(root, &["function_definition", "class_definition"]);
    names.extend(variables.filter(|name| !name.contains(char::is_lowercase)));
    names
}

/// What `import *` may be there for.
fn unknown_callees(root: Node, defined: &BTreeSet<String>) -> Vec<String> {
    let callees = root.descendants().filter_map(|node| node.field("function"));
    let names: BTreeSet<String> = callees.filter(|it| it.is_name()).map(dotted).collect();
    names.difference(defined).cloned().collect()
}

/// `a.b` for `a.b as c`.
fn plain(name: Node) -> String {
    dotted(name.field("name").unwrap_or(name))
}

/// For each text that stands before a dot, the names that stand after it.
fn members(root: Node<'_>) -> HashMap<&str, BTreeSet<String>> {
    let mut members: HashMap<_, BTreeSet<String>> = HashMap::new();
    let accesses =
        root.descendants().filter_map(|it| it.field("object").zip(it.field("attribute")));
    for (object, member) in accesses {
        members.entry(object.text()).or_default().insert(dotted(member));
    }
    members
}

pub fn next_need(lookup: &Lookup, taken: &[Taken]) -> Option<Need> {
    let needs = taken.iter().flat_map(|file| {
        file.outline.imports.iter().flat_map(|import| needs(lookup, import, &file.path, &taken[0]))
    });
    lookup.first_new(needs, taken)
}

fn needs(lookup: &Lookup, import: &Import, importer: &Path, start: &Taken) -> Vec<Need> {
    let home = folder_of(&start.path);
    let module = import.name.trim_start_matches('.');
    let dots = import.name.len() - module.len();
    if dots > 0 {
        let package = folder_of(importer).ancestors().take(MOST_LEVELS_UP).nth(dots - 1);
        return package.map_or(Vec::new(), |it| files_of(lookup, it, module, &import.items));
    }
    let is_among =
        |names: &str| names.split_whitespace().any(|it| Some(it) == module.split('.').next());
    if is_among(BUILT_IN) {
        return Vec::new();
    }
    if is_among(LIBRARY) {
        let has_an_item = |need: &Need| {
            let outline = lookup.outline(&need.path, Language::Python);
            import.items.iter().any(|item| outline.defines.contains(item))
        };
        return files_of(lookup, home, module, &[]).into_iter().filter(has_an_item).collect();
    }
    // PyCharm also looks in the project's folder, which is further up.
    let mut folders: Vec<PathBuf> =
        home.ancestors().take(MOST_LEVELS_UP + 1).map(Into::into).collect();
    folders.extend(
        start.outline.module_folders.iter().filter_map(|it| Some(Need::resolve(home, it)?.path)),
    );
    let mut found = folders.iter().map(|folder| files_of(lookup, folder, module, &import.items));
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
    // Python minds the case of a module's name on every system.
    let is_there =
        |need: &Need| lookup.find(&need.path).is_some_and(|it| without_txt(&it) == need.path);
    files.filter_map(|file| Need::resolve(folder, &file)).filter(is_there).collect()
}
