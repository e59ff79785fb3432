//! What a file defines for other files, and what it needs from them.

use std::collections::BTreeSet;

use itertools::{Itertools, iproduct};

use crate::language::syntax::Node;

#[derive(Default)]
pub struct Outline {
    /// Whether a program can start in it.
    pub can_start: bool,
    /// What the file is for, in a language where a program can start in any file.
    pub file_use: FileUse,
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
    /// The folders that it adds to the search path for modules.
    pub module_folders: Vec<String>,
    /// Whether it has `import` statements, as opposed to calls that load a module.
    pub is_importing: bool,
    pub reads_input: bool,
    /// Whether it uses a package other than the standard library.
    pub uses_a_package: bool,
    /// Whether its `main` is under an `#if`, as one that tests the file is.
    pub has_optional_main: bool,
    /// The types that it declares only in part.
    pub partial_types: BTreeSet<String>,
    /// Whether it has imports for the whole project.
    pub has_global_imports: bool,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum FileUse {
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
    /// What is taken from the module.
    pub items: Vec<String>,
}

impl Import {
    pub fn of(name: impl Into<String>) -> Self {
        Self { name: name.into(), items: Vec::new() }
    }
}

impl Outline {
    pub fn imports_any(&self, libraries: &[&str]) -> bool {
        let pairs = iproduct!(&self.imports, libraries);
        let mut rests = pairs.filter_map(|(import, library)| import.name.strip_prefix(library));
        rests.any(|rest| rest.is_empty() || rest.starts_with(['.', '/']))
    }
}

/// The nodes anywhere under `root` that are their parent's `field`.
pub fn in_field<'t>(root: Node<'t>, field: &str) -> impl Iterator<Item = Node<'t>> {
    root.descendants().filter_map(move |node| node.field(field))
}

/// The names that these declarations declare.
pub fn names<'t>(declarations: impl Iterator<Item = Node<'t>>) -> BTreeSet<String> {
    declarations.filter_map(|it| it.field("name")).map(dotted).collect()
}

/// The names that all declarations of these kinds declare.
pub fn names_of(root: Node, kinds: &[&str]) -> BTreeSet<String> {
    names(root.of_kind(kinds))
}

/// The words that follow one of the `keywords`.
pub fn words_after(root: Node, keywords: &[&str]) -> BTreeSet<String> {
    let found = root.tokens().tuple_windows().filter(|(first, _)| keywords.contains(&first.text()));
    found.map(|(_, word)| word.text().to_owned()).collect()
}

pub fn has_error(root: Node) -> bool {
    root.descendants().any(|node| node.kind() == "ERROR")
}

/// The names that follow a dot, and then all the others.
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
