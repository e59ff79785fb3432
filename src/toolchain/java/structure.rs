//! Finds the class that a Java program starts in, and the name that its file must have.

use crate::language::syntax::{Node, Tree, edited};
use crate::toolchain::common::parse_with;

/// What the compiler and the launcher must be told about a source.
pub struct Structure {
    /// A public class must be in a file of its name.
    pub file_stem: String,
    pub main_class: Option<String>,
}

pub const TYPES: &[&str] = &[
    "class_declaration",
    "interface_declaration",
    "enum_declaration",
    "record_declaration",
    "annotation_type_declaration",
];
/// The types that can have a `main`: all but annotations.
const CLASSES: &[&str] = TYPES.split_at(4).0;

/// For a file without a public class.
pub const PLAIN_STEM: &str = "Solution";

/// In bytes. A longer class name may not fit in a file name.
const LONGEST_NAME: usize = 240;

impl Structure {
    pub fn of(text: &str) -> Self {
        let tree = parse_with(tree_sitter_java::LANGUAGE, text);
        let root = tree.root();
        let mains = mains(root);
        // With a `main` outside any class, the whole file is one class and all others are inside it.
        let is_compact = mains.iter().any(|&(_, depth)| depth == 0);
        let public = outermost(root).find(|node| is_public_class(*node) && !is_compact);
        let name = public.map(name_of).filter(|name| (1..=LONGEST_NAME).contains(&name.len()));
        let file_stem = name.unwrap_or(PLAIN_STEM).to_owned();

        let main = mains.iter().min_by_key(|&&(method, depth)| {
            let is_public = public.is_some_and(|class| class.contains(method));
            (!takes_strings(method), !is_public, depth)
        });
        let main_class = main.map(|&(method, depth)| match depth {
            // Outside any class, a method belongs to one that is named after the file.
            0 => package_prefix(root) + &file_stem,
            _ => package_prefix(root) + &class_of(method),
        });
        Self { file_stem, main_class }
    }
}

/// A teacher's driver as it is built with the `student`'s file: in that file's package, and with
/// no public class, so that its own file may have any name.
pub fn as_driver(driver: &str, student: &str, is_schemata: bool) -> String {
    let [driver, student] = [driver, student].map(|it| parse_with(tree_sitter_java::LANGUAGE, it));
    let root = driver.root();
    let mut changes = Vec::new();
    if let Some(package) = package_prefix(student.root()).strip_suffix('.')
        && package_prefix(root).is_empty()
    {
        changes.push((0..0, format!("package {package}; ")));
    }
    let classes = outermost(root).filter(|node| is_public_class(*node));
    let public = classes.filter_map(|class| class.tokens().find(|it| it.kind() == "public"));
    changes.extend(public.map(|word| (word.range(), String::new())));
    // The switch must get its header before the driver reads the input.
    for body in mains(root).iter().filter_map(|(it, _)| it.field("body")).filter(|_| is_schemata) {
        let inside = body.start() + 1;
        changes.push((inside..inside, "turnwiseswitch.TurnwiseSwitch.picked();".into()));
    }
    edited(driver.text(), changes)
}

pub fn has_main(tree: &Tree) -> bool {
    !mains(tree.root()).is_empty()
}

/// Each method `void main` in the text, and how many classes are around it.
fn mains(root: Node<'_>) -> Vec<(Node<'_>, usize)> {
    let mut mains = Vec::new();
    let mut around: Vec<Node> = Vec::new();
    // A class inside a method cannot be started by its name.
    for node in root.outline(|node| node.kind() == "method_declaration") {
        while around.last().is_some_and(|class| !class.contains(node)) {
            around.pop();
        }
        if node.is_any(CLASSES) {
            around.push(node);
        } else if is_main(node) {
            mains.push((node, around.len()));
        }
    }
    mains
}

fn is_main(node: Node) -> bool {
    node.kind() == "method_declaration"
        && name_of(node) == "main"
        && node.field("type").is_some_and(|result| result.text() == "void")
}

fn takes_strings(method: Node) -> bool {
    let parameters = method.field("parameters");
    parameters.is_some_and(|list| list.tokens().any(|token| token.text() == "String"))
}

/// The top-level nodes, including those inside text that did not parse.
fn outermost(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    root.outline(|node| !node.is_any(&["program", "ERROR"]))
}

fn is_public_class(node: Node) -> bool {
    let modifiers = node.children().filter(|child| child.kind() == "modifiers");
    node.is_any(TYPES) && modifiers.flat_map(Node::children).any(|word| word.kind() == "public")
}

fn name_of(declaration: Node<'_>) -> &str {
    declaration.field("name").map_or("", Node::text)
}

/// Such as `Outer$Inner`.
fn class_of(method: Node) -> String {
    let classes = method.ancestors().filter(|node| node.is_any(CLASSES));
    let mut names: Vec<&str> = classes.map(name_of).collect();
    names.reverse();
    names.join("$")
}

/// Such as `exams.mid.`, or else empty.
fn package_prefix(root: Node) -> String {
    let package = outermost(root).find(|node| node.kind() == "package_declaration");
    let parts = package.into_iter().flat_map(Node::tokens).filter(|token| token.is_name());
    parts.flat_map(|part| [part.text(), "."]).collect()
}
