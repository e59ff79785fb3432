//! Java, under any package, class and file name.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use super::job::{BuildJob, as_author, optional, staged};
use crate::check::{Language, Source};
use crate::program::build::{Build, BuildError};
use crate::program::launch::Launch;
use crate::program::options::MIB;
use crate::program::platform::Role;
use crate::program::recipe::{Recipe, WorkerPlan};
use crate::program::supervise::run_tool;
use crate::program::toolchain::{Toolchain, ToolchainQuery};
use crate::program::{Error, Options, parse};
use crate::staging::{self, Cause, Staging};
use crate::syntax::{Node, Tree};
use crate::text::{capture, regex};

const SWITCH: &str = "TurnwiseSwitch.java";
const WORKER_FILES: [(&str, &str); 3] = [
    ("Host.java", include_str!("../workers/Host.java")),
    ("Standin.java", include_str!("../workers/Standin.java")),
    ("StandinIO.java", include_str!("../workers/StandinIO.java")),
];

pub const QUERY: ToolchainQuery = ToolchainQuery {
    language: Language::Java,
    // Not `java`, which may be a runtime without a compiler.
    commands: &["javac"],
    // Its folder may have the user's name in it, in any script. Java 19 renamed the second flag.
    question: &[
        "-J-XshowSettings:properties",
        "-J-Dsun.stderr.encoding=UTF-8",
        "-J-Dstderr.encoding=UTF-8",
        "-version",
    ],
    read: read_toolchain,
    install: "a JDK, version 11 or later, so that `javac` is on PATH",
};

/// For a short life on one core, whatever the user's locale.
const VM_FLAGS: &[&str] = &[
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xshare:auto",
    "-Xlog:disable",
    "-XX:-PrintWarnings",
    "-Xss8m",
    "-Dfile.encoding=UTF-8",
    "-Dline.separator=\n",
    "-Dstdin.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];

fn read_toolchain(_: &Path, answer: &str) -> Option<Toolchain> {
    let home = Path::new(capture(regex!(r"java\.home = (.*)"), answer)?.trim());
    let version = capture(regex!(r"java\.specification\.version = (\d\d+)"), answer)?;
    Some(Toolchain {
        name: format!("Java {version}"),
        executable: home.join("bin").join(format!("java{EXE_SUFFIX}")),
        parts: vec![home.into()],
    })
}

pub fn recipe(job: &BuildJob) -> Result<Recipe, BuildError> {
    let structure = Structure::of(&job.source.files[0].text);
    let staging = stage(job.source, &structure);
    let texts = job.texts();
    let mut files = staged(&staging, &texts);
    let mut compiler = javac(job.toolchain).args(&staging.paths);
    let mut java = java(job.toolchain, job.options);
    if job.options.switched {
        files.push((SWITCH, include_str!("../workers/switch/TurnwiseSwitch.java")));
        compiler = compiler.arg(SWITCH);
        // All errors at once, also those of flow, which otherwise wait until no other is left.
        compiler = compiler.args(["-Xmaxerrs", "5000", "-XDshould-stop.ifError=FLOW", "-g:none"]);
        // A worker loads the classes anew for each run.
        java = java.args(["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"]);
    }
    let built = Build::new(job.toolchain, &files, compiler).with_warm_compiler(warm_javac);
    let folder = as_author(&staging, built.run(job.options))?;
    let Some(main_class) = structure.main_class else {
        let message = "no class has a method `public static void main(String[] args)`";
        return Err(BuildError::Rejected(format!("{}: {message}", job.source.name())));
    };
    let classes = folder.join("classes");
    let java = java.reading([&folder]);
    let launch = java.clone().arg("-cp").arg(&classes).arg(&main_class);
    if cfg!(windows) && !classes.as_os_str().is_ascii() {
        ensure_found(java.clone().arg("--dry-run").arg("-cp").arg(&classes).arg(&main_class), job)?;
    }
    let mut recipe = Recipe { staging, ..Recipe::new(launch, 128 * MIB, read_trace) };
    let toolchain = job.toolchain.clone();
    recipe.worker = Some(Box::new(move |options| {
        let compiler = javac(&toolchain).args(WORKER_FILES.map(|(name, _)| name));
        let host = Build::new(&toolchain, &WORKER_FILES, compiler);
        Ok(optional(host.run(&options.cached()))?.map(|host| {
            let launch = java.clone().reading([&host]).arg("-cp").arg(host.join("classes"));
            WorkerPlan {
                launch: launch.arg("turnwise.Host").arg(&classes).arg(&main_class),
                role: Role::Host,
            }
        }))
    }));
    Ok(recipe)
}

/// A class that Java cannot find in our folder must not pass for a crash.
fn ensure_found(dry_run: Launch, job: &BuildJob) -> Result<(), Error> {
    if !run_tool(dry_run, job.options)?.stderr.contains("ClassNotFoundException") {
        return Ok(());
    }
    let reason = "it cannot read the name of Turnwise's cache folder. Set TURNWISE_HOME to a \
                  folder with only English letters in its path";
    Err(Error::BrokenToolchain { toolchain: job.toolchain.name.clone(), reason: reason.into() })
}

/// A public class must be in a file of its name. A trace names no folder, so files without a public
/// class are numbered.
fn stage(source: &Source, first: &Structure) -> Staging {
    // With a folder, its path cannot be mistaken for the end of another.
    let folder = if source.has_several_files() { staging::FOLDER } else { "" };
    let mut paths = vec![format!("{folder}{}.java", first.file_stem)];
    for (number, file) in source.files.iter().enumerate().skip(1) {
        let stem = Structure::of(&file.text).file_stem;
        let suffix = if stem == PLAIN_STEM { format!("-{number}") } else { String::new() };
        paths.push(format!("{folder}{number}/{stem}{suffix}.java"));
    }
    Staging::new(source, paths)
}

fn javac(toolchain: &Toolchain) -> Launch {
    let launch = toolchain.launch().args(VM_FLAGS);
    launch
        .args(["-m", "jdk.compiler/com.sun.tools.javac.Main"])
        .args(["-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-d", "classes"])
        // Joining strings the modern way costs more at start-up than a whole run.
        .arg("-XDstringConcat=inline")
}

fn warm_javac(toolchain: &Toolchain, options: &Options) -> Result<Option<Launch>, Error> {
    let (name, source) = ("Compiler.java", include_str!("../workers/compiler/Compiler.java"));
    let built = Build::new(toolchain, &[(name, source)], javac(toolchain).arg(name)).run(options);
    Ok(optional(built)?.map(|folder| {
        let java = toolchain.launch().args(VM_FLAGS).reading([&folder]);
        java.arg("-cp").arg(folder.join("classes")).arg("turnwise.Compiler")
    }))
}

fn java(toolchain: &Toolchain, options: &Options) -> Launch {
    // The young generation is extra, so that one array can take all that the limit allows.
    let heap = format!("-Xmx{}m", options.limits.memory / MIB + 24);
    toolchain.launch().args(VM_FLAGS).args([&heap, "-Xms24m", "-Xmn16m"])
}

/// What the compiler and the launcher must be told about a source.
pub struct Structure {
    /// A public class must be in a file of its name.
    pub file_stem: String,
    pub main_class: Option<String>,
}

const CLASSES: &[&str] =
    &["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"];

/// For a file without a public class.
const PLAIN_STEM: &str = "Solution";

/// A longer name of a class may be too long for a file. In bytes.
const LONGEST_NAME: usize = 240;

impl Structure {
    pub fn of(text: &str) -> Self {
        let tree = parse(Language::Java, text);
        let root = tree.root();
        let mains = mains(root);
        // With a `main` outside any class, the whole file is one class and all others are inside it.
        let is_compact = mains.iter().any(|main| main.depth == 0);
        let public = outermost(root).find(|node| is_public_class(*node) && !is_compact);
        let name = public.map(name_of).filter(|name| (1..=LONGEST_NAME).contains(&name.len()));
        let file_stem = name.unwrap_or(PLAIN_STEM).to_owned();

        let main = mains.iter().min_by_key(|main| {
            let is_public = public.is_some_and(|class| class.contains(main.method));
            (!takes_strings(main.method), !is_public, main.depth)
        });
        let main_class = main.map(|main| match main.depth {
            // Outside any class, a method belongs to one that is named after the file.
            0 => package_prefix(root) + &file_stem,
            _ => package_prefix(root) + &class_of(main.method),
        });
        Self { file_stem, main_class }
    }
}

pub fn has_java_main(tree: &Tree) -> bool {
    !mains(tree.root()).is_empty()
}

/// A method `void main`.
struct Main<'t> {
    method: Node<'t>,
    /// How many classes are around it.
    depth: usize,
}

/// In the order of the text.
fn mains(root: Node<'_>) -> Vec<Main<'_>> {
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
            mains.push(Main { method: node, depth: around.len() });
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

/// What is in no class or method, even if the grammar does not know the text around it.
fn outermost(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    root.outline(|node| !node.is_any(&["program", "ERROR"]))
}

fn is_public_class(node: Node) -> bool {
    let is_class = node.is_any(CLASSES) || node.kind() == "annotation_type_declaration";
    let modifiers = node.children().filter(|child| child.kind() == "modifiers");
    is_class && modifiers.flat_map(Node::children).any(|word| word.kind() == "public")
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

pub fn read_trace(stderr: &str, staging: &Staging) -> Option<Cause> {
    let Some((_, trace)) = stderr.rsplit_once("Exception in thread \"main\" ") else {
        let unstartable = regex!(r"(?m)^Error: (Main method .*?)(?:, please.*)?$");
        return Some(Cause::crash(capture(unstartable, stderr)?, None));
    };
    // On Windows those words can be held back until the end.
    let trace = if trace.is_empty() { &stderr[stderr.find("java.lang.")?..] } else { trace };
    let trace = match trace.split_once("\nCaused by: ") {
        Some((_, cause)) if trace.starts_with("java.lang.ExceptionInInitializerError") => cause,
        _ => trace,
    };
    let error = regex!(r"\A(?:[a-z]\w*\.)*").replace(trace.lines().next()?, "");
    if error.starts_with("OutOfMemoryError") {
        return Some(Cause::OutOfMemory);
    }
    // The runtime's own frames name a module, as in `java.base/java.util.Scanner`.
    let frame = regex!(r"\tat [^/(]+\((.+):(\d+)\)");
    Some(Cause::crash(&error, staging.places(frame, trace).next()))
}
