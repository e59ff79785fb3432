//! What a file offers to others, and what it asks of them.

use std::collections::BTreeSet;

use crate::syntax::Node;

#[derive(Default)]
pub struct Outline {
    /// Whether a program can start in it.
    pub can_start: bool,
    /// Python and JavaScript, in which a program can start in any file: what this one is for.
    pub purpose: Purpose,
    /// Whether it is for a tool, such as a unit test or a build script.
    pub is_for_a_tool: bool,
    /// Whether it has a syntax error, so that only its words tell what it defines.
    pub is_broken: bool,
    pub imports: Vec<Import>,
    /// The packages or namespaces that it declares.
    pub namespaces: Vec<String>,
    /// The types or functions by which another file can need it.
    pub defines: BTreeSet<String>,
    /// The names that another file may have to define for it.
    pub wants: BTreeSet<String>,
    /// The methods and fields that it declares.
    pub members: BTreeSet<String>,
    /// The names that it uses after a dot.
    pub used_members: BTreeSet<String>,
    /// Python: the folders that it adds to `sys.path`.
    pub module_folders: Vec<String>,
    /// JavaScript: whether it has `import` statements, and whether it reads standard input.
    pub is_importing: bool,
    pub reads_input: bool,
    /// Rust: whether it uses a crate other than the standard library.
    pub uses_a_crate: bool,
    /// C and C++: whether its `main` is under an `#if`, as one that tests the file is.
    pub has_optional_main: bool,
    /// C#: the types that it declares only in part.
    pub partial_types: BTreeSet<String>,
    /// C#: whether it has usings for the whole project.
    pub has_global_usings: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Purpose {
    #[default]
    Program,
    /// It can be run, but may be there only for another file.
    Either,
    /// It does nothing unless another file uses it.
    Helper,
}

pub struct Import {
    /// A module, a path or a namespace, as the source spells it.
    pub name: String,
    /// Python: what is taken from the module.
    pub items: Vec<String>,
}

impl Import {
    pub fn of(name: impl Into<String>) -> Self {
        Self { name: name.into(), items: Vec::new() }
    }
}

impl Outline {
    pub fn imports_any(&self, libraries: &[&str]) -> bool {
        let is_from = |import: &Import, library: &str| {
            let rest = import.name.strip_prefix(library);
            rest.is_some_and(|rest| rest.is_empty() || rest.starts_with(['.', '/']))
        };
        self.imports.iter().any(|import| libraries.iter().any(|library| is_from(import, library)))
    }
}

/// The names of the nodes of these kinds.
pub fn names_of(root: Node, kinds: &[&str]) -> BTreeSet<String> {
    let names =
        root.descendants().filter(|node| node.is_any(kinds)).filter_map(|it| it.field("name"));
    names.map(|name| name.text().to_owned()).collect()
}

/// The words that follow one of the `keywords`.
pub fn words_after(root: Node, keywords: &[&str]) -> BTreeSet<String> {
    let pairs = root.tokens().zip(root.tokens().skip(1));
    let found = pairs.filter(|(first, _)| keywords.contains(&first.text()));
    found.map(|(_, word)| word.text().to_owned()).collect()
}

pub fn has_error(root: Node) -> bool {
    root.descendants().any(|node| node.kind() == "ERROR")
}

/// The names that stand after a dot, and then all the others.
pub fn split_names(root: Node) -> (BTreeSet<String>, BTreeSet<String>) {
    let (mut after_dot, mut others) = (BTreeSet::new(), BTreeSet::new());
    let mut follows_dot = false;
    for token in root.tokens() {
        if token.is_name() {
            let names = if follows_dot { &mut after_dot } else { &mut others };
            names.insert(token.text().to_owned());
        }
        follows_dot = token.text() == ".";
    }
    (after_dot, others)
}

/// Such as `a.b`, without the spaces or comments that may stand in it.
pub fn dotted(node: Node) -> String {
    node.tokens().map(Node::text).collect()
}
