//! Changes a C# source so that it behaves as on a judge, on Windows or in a warm worker.

use std::collections::{BTreeSet, HashSet};

use crate::language::syntax::{Node, edited};
use crate::text::words;
use crate::toolchain::common::parse_with;

/// The source with the members of `AsOnLinux.cs` in place of those that differ on Windows.
pub fn as_on_linux(text: &str) -> String {
    let tree = parse_with(tree_sitter_c_sharp::LANGUAGE, text);
    let edit = |node: Node| {
        let member = member_among(&["Environment.NewLine", "Console.Clear"], node)?;
        Some((node.range(), format!("Turnwise.AsOnLinux.{member}")))
    };
    edited(text, tree.root().descendants().filter_map(edit).collect())
}

/// A teacher's driver as it is built with the student's `files`, whose namespaces it can use.
pub fn as_driver(driver: &str, files: &[String], is_schemata: bool) -> String {
    let parse = |text: &str| parse_with(tree_sitter_c_sharp::LANGUAGE, text);
    let mut usings = BTreeSet::new();
    for tree in files.iter().map(|text| parse(text)) {
        let namespaces = tree.root().children().filter(|it| it.kind().contains("namespace_decl"));
        let names = namespaces.filter_map(|it| it.field("name")).map(Node::text);
        usings.extend(names.filter(|&it| it != "Turnwise").map(|it| format!("using {it}; ")));
    }
    let tree = parse(&if cfg!(windows) { as_on_linux(driver) } else { driver.into() });
    let start_of_main = |node: Node| match node.kind() {
        "global_statement" => Some(node.start()),
        "method_declaration" if node.field("name")?.text() == "Main" => {
            Some(node.field("body").filter(|it| it.kind() == "block")?.start() + 1)
        }
        _ => None,
    };
    // The switch must get its header before the driver reads the input.
    let start = tree.root().descendants().find_map(start_of_main).filter(|_| is_schemata);
    let switch = start.map(|at| (at..at, "Turnwise.Switch.Start();".into()));
    let text = edited(tree.text(), switch.into_iter().collect());
    // A directive such as `#nullable` must start its line.
    let gap =
        if text.trim_start_matches([' ', '\t']).starts_with('#') { "\n#line 1\n" } else { "" };
    format!("{}{gap}{text}", String::from_iter(usings))
}

/// What `Standin.cs` has a member for.
const REPLACEABLE: &[&str] = &[
    "Environment.Exit",
    "Console.OpenStandardInput",
    "Console.OpenStandardOutput",
    "Console.OpenStandardError",
];

/// Names and keywords that touch state that a worker cannot reset.
const UNFIT: &str = "Thread ThreadPool Task async Parallel AsParallel Timer File FileStream \
    SafeFileHandle Process Environment AppDomain AppContext Assembly DllImport unsafe GC \
    InputEncoding OutputEncoding ModuleInitializer Trace CancelKeyPress SetCurrentDirectory";
/// Those of them that do no harm in a folder that is emptied after each run.
const FOR_FILES: [&str; 2] = ["File", "FileStream"];

/// The source as a worker runs it, or `None` if it touches state that a worker cannot reset.
pub fn hosted_text(text: &str, has_files: bool) -> Option<String> {
    let tree = parse_with(tree_sitter_c_sharp::LANGUAGE, text);
    // By such a path, a program could reach the worker's own streams.
    let may_use_files = has_files && !text.contains("/dev/") && !text.contains("/proc/");
    let unfit: HashSet<&str> =
        words(UNFIT).filter(|it| !(may_use_files && FOR_FILES.contains(it))).collect();
    let is_unfit = |word: &str| unfit.contains(word) || word.starts_with("OpenStandard");
    let has_unfit_word =
        |node: Node| (is_word(node) || is_unparsed(node)) && words(node.text()).any(is_unfit);
    let is_whole = |node: Node| is_unparsed(node) || member_among(REPLACEABLE, node).is_some();
    let mut edits = Vec::new();
    for node in tree.root().outline(is_whole) {
        if let Some(member) = member_among(REPLACEABLE, node) {
            edits.push((node.range(), format!("global::Turnwise.Standin.{member}")));
        } else if may_be_finalizer(node) || has_unfit_word(node) && !is_harmless(node) {
            return None;
        }
    }
    Some(edited(text, edits))
}

/// A name or a keyword.
fn is_word(node: Node) -> bool {
    node.is_name() || !node.is_named() || node.kind() == "modifier"
}

/// Text that may hold code but has no nodes for it, such as all from `#else` to `#endif`.
fn is_unparsed(node: Node) -> bool {
    node.kind() == "ERROR" || node.kind().starts_with("preproc")
}

fn may_be_finalizer(node: Node) -> bool {
    node.kind() == "destructor_declaration" || is_unparsed(node) && node.text().contains('~')
}

/// Such as `Exit`, for `System.Environment.Exit`.
fn member_among<'t>(paths: &[&str], node: Node<'t>) -> Option<&'t str> {
    if node.kind() != "member_access_expression" {
        return None;
    }
    let path = node.text().strip_prefix("global::").unwrap_or(node.text());
    let path = path.strip_prefix("System.").unwrap_or(path);
    paths.contains(&path).then(|| last_name(node))
}

/// Whether this use of an unfit name is one that a worker can take.
fn is_harmless(name: Node) -> bool {
    // Include its qualifier, as in `System.Threading.Thread`.
    let path = name.parent().filter(|_| name.field_name() == "name").unwrap_or(name);
    let Some(usage) = path.parent() else { return false };
    match (name.text(), usage.kind()) {
        ("Thread", "member_access_expression") => {
            matches!(last_name(usage), "CurrentThread" | "Sleep")
        }
        ("Environment", "member_access_expression") => last_name(usage) == "NewLine",
        ("OutputEncoding", "assignment_expression") => {
            usage.field("right").is_some_and(|value| last_name(value) == "UTF8")
        }
        _ => false,
    }
}

/// Such as `UTF8`, for `Encoding.UTF8`.
fn last_name(path: Node<'_>) -> &str {
    path.field("name").unwrap_or(path).text()
}
