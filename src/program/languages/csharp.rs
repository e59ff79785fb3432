//! C#, without a project: the SDK's compiler is called directly.

use std::collections::HashSet;
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use super::job::{BuildJob, as_author, optional};
use crate::check::Language;
use crate::program::build::{Build, BuildError};
use crate::program::error::Doing;
use crate::program::launch::Launch;
use crate::program::options::MIB;
use crate::program::platform::Role;
use crate::program::recipe::{Recipe, WorkerPlan};
use crate::program::toolchain::{Toolchain, ToolchainQuery};
use crate::program::{Error, Options, parse};
use crate::staging::{Cause, Staging, removed_using};
use crate::syntax::{Node, edited};
use crate::text::{regex, words};

const ASSEMBLY: &str = "solution.dll";

pub const QUERY: ToolchainQuery = ToolchainQuery {
    language: Language::CSharp,
    commands: &["dotnet"],
    question: &["--list-sdks"],
    read: read_toolchain,
    install: "the .NET SDK, version 8 or later, so that `dotnet` is on PATH",
};

/// What a new console project has without asking.
const IMPLICIT_USINGS: &str = "System System.Collections.Generic System.IO System.Linq \
    System.Net.Http System.Threading System.Threading.Tasks";

/// The errors for a name that the implicit usings may have made ambiguous.
const AMBIGUITIES: &[&str] = &["CS0104", "CS0121", "CS0229"];

/// Takes the newest SDK. Its parts are the compiler and the folder of reference assemblies.
fn read_toolchain(_: &Path, answer: &str) -> Option<Toolchain> {
    let sdks: Vec<_> = regex!(r"(?m)^((\d+)\.\S+) \[(.+)\]").captures_iter(answer).collect();
    sdks.iter().rev().find_map(|sdk| {
        let (version, major, folder) = (&sdk[1], &sdk[2], Path::new(&sdk[3]));
        let root = folder.parent()?;
        let packs = fs::read_dir(root.join("packs").join("Microsoft.NETCore.App.Ref")).ok()?;
        let references = packs
            .flatten()
            .map(|pack| pack.path().join("ref").join(format!("net{major}.0")))
            .filter(|references| references.is_dir())
            .max()?;
        let compiler = folder.join(version).join("Roslyn").join("bincore").join("csc.dll");
        Some(Toolchain {
            name: format!("C# (.NET {major})"),
            executable: root.join(format!("dotnet{EXE_SUFFIX}")),
            parts: vec![compiler, references],
        })
    })
}

pub fn recipe(job: &BuildJob) -> Result<Recipe, BuildError> {
    // A single file for .NET 10 may start with lines that are for `dotnet run`, not the compiler.
    let directives = regex!(r"\A#!.*|(?m:^[ \t]*#:.*)");
    let mut texts: Vec<String> =
        job.source.files.iter().map(|it| directives.replace_all(&it.text, "").into()).collect();
    if cfg!(windows) {
        texts = texts.iter().map(|text| as_on_linux(text)).collect();
    }
    let staging = Staging::new(job.source, (0..texts.len()).map(path_of).collect());
    if job.options.switched {
        texts.push(include_str!("../workers/switch/Switch.cs").into());
    }
    let folder = as_author(&staging, compile(job.toolchain, &texts, job.options))?;
    let launch = dotnet(job.toolchain, &folder, job.options);
    let mut recipe = Recipe { staging, ..Recipe::new(launch, 96 * MIB, read_trace) };
    let hosted: Option<Vec<String>> = texts.iter().map(|text| hosted_text(text)).collect();
    let Some(mut hosted) = hosted else { return Ok(recipe) };
    if hosted != texts {
        hosted.push(include_str!("../workers/Standin.cs").into());
    }
    let toolchain = job.toolchain.clone();
    recipe.worker = Some(Box::new(move |options| {
        let host_source = [include_str!("../workers/Host.cs").into()];
        let host = compile(&toolchain, &host_source, &options.cached());
        let program = if hosted == texts {
            Ok(folder.clone())
        } else {
            compile(&toolchain, &hosted, options)
        };
        Ok(optional(host)?.zip(optional(program)?).map(|(host, program)| {
            let launch = dotnet(&toolchain, &host, options).arg(program.join(ASSEMBLY));
            let launch = launch.args(options.switched.then_some("switched"));
            WorkerPlan { launch: launch.reading([program]), role: Role::Host }
        }))
    }));
    Ok(recipe)
}

/// The compiler goes by no file's name, and takes a comma in one for the end of it.
fn path_of(file: usize) -> String {
    format!("solution-{file}.cs")
}

fn compile(
    toolchain: &Toolchain,
    texts: &[String],
    options: &Options,
) -> Result<PathBuf, BuildError> {
    let [compiler, references] = toolchain.parts.as_slice() else {
        unreachable!("`read_toolchain` gives two parts");
    };
    let arguments = reference_arguments(references)?;
    let framework = references.file_name().unwrap_or_default().to_string_lossy();
    let config = serde_json::json!({ "runtimeOptions": {
        "framework": {
            "name": "Microsoft.NETCore.App",
            // The lowest version there can be, so that a preview is accepted too.
            "version": format!("{}.0-0", framework.trim_start_matches("net")),
        },
        "configProperties": { "System.GC.Concurrent": false, "System.Runtime.TieredPGO": false },
    }});
    let config = config.to_string();
    let paths: Vec<String> = (0..texts.len()).map(path_of).collect();
    let csc = for_compiler(toolchain)
        .arg(compiler)
        .args(["-nologo", "-noconfig", "-warn:0", "-unsafe", "-debug:portable", "-utf8output"])
        .args(["-codepage:65001", "-define:ONLINE_JUDGE", "@references.rsp"])
        .arg(format!("-out:{ASSEMBLY}"))
        .args(&paths)
        .args(cfg!(windows).then_some("as-on-linux.cs"))
        .args(start_class(texts).map(|class| format!("-main:{class}")));
    let files: Vec<_> = paths.iter().zip(texts).map(|(path, text)| (&**path, &**text)).collect();
    let is_kept = |name: &&str| !texts.iter().any(|text| text.contains(&removed_using(name)));
    let usings = IMPLICIT_USINGS.split_whitespace().filter(is_kept);
    let usings: Vec<String> = usings.map(|name| format!("global using {name};")).collect();
    let usings = usings.join(" ");
    Build::new(toolchain, &files, csc.clone().arg("usings.cs"))
        .or_on(AMBIGUITIES, csc)
        .with_file("usings.cs", &usings)
        .with_file("as-on-linux.cs", include_str!("../workers/AsOnLinux.cs"))
        .with_file("references.rsp", &arguments)
        .with_file("solution.runtimeconfig.json", &config)
        .with_warm_compiler(warm_csc)
        .run(options)
}

/// The class with the first file's `Main`, if another file has one too.
fn start_class(texts: &[String]) -> Option<String> {
    if !texts[1..].iter().any(|text| words(text).any(|word| word == "Main")) {
        return None;
    }
    let tree = parse(Language::CSharp, &texts[0]);
    let is_main = |node: &Node| {
        node.kind() == "method_declaration"
            && node.field("name").is_some_and(|it| it.text() == "Main")
    };
    let main = tree.root().descendants().find(is_main)?;
    let for_the_file =
        tree.root().children().find(|it| it.kind() == "file_scoped_namespace_declaration");
    let owners = main.ancestors().chain(for_the_file.filter(|it| !it.contains(main)));
    let mut names: Vec<&str> = owners.filter_map(|it| it.field("name")).map(Node::text).collect();
    names.reverse();
    Some(names.join("."))
}

fn warm_csc(toolchain: &Toolchain, options: &Options) -> Result<Option<Launch>, Error> {
    let built =
        compile(toolchain, &[include_str!("../workers/compiler/Compiler.cs").into()], options);
    let launch =
        |folder: PathBuf| for_compiler(toolchain).arg(folder.join(ASSEMBLY)).reading([folder]);
    Ok(optional(built)?.map(launch))
}

fn for_compiler(toolchain: &Toolchain) -> Launch {
    // It ends before a profile could pay for itself.
    toolchain.launch().env("DOTNET_TieredPGO", "0")
}

/// In a file, because they are too many for a command line on Windows.
fn reference_arguments(folder: &Path) -> Result<String, Error> {
    let entries = fs::read_dir(folder).doing(format_args!("read {}", folder.display()))?;
    let mut arguments: Vec<_> = entries
        .flatten()
        .map(|entry| entry.path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "dll"))
        .map(|path| format!("-r:\"{}\"\n", path.display()))
        .collect();
    arguments.sort();
    Ok(arguments.concat())
}

fn dotnet(toolchain: &Toolchain, build: &Path, options: &Options) -> Launch {
    let heap = options.limits.memory.saturating_add(32 * MIB);
    toolchain
        .launch()
        .reading([build])
        // Left alone, the collector lets garbage grow with the size of the machine.
        .env("DOTNET_GCHeapHardLimit", format!("{heap:x}"))
        .env("DOTNET_GCgen0size", format!("{:x}", 4 * MIB))
        .arg(build.join(ASSEMBLY))
}

/// The source with the members of `AsOnLinux.cs` in place of those that differ on Windows.
fn as_on_linux(text: &str) -> String {
    let tree = parse(Language::CSharp, text);
    let edit = |node: Node| {
        let member = member_among(&["Environment.NewLine", "Console.Clear"], node)?;
        Some((node.range(), format!("Turnwise.AsOnLinux.{member}")))
    };
    edited(text, tree.root().descendants().filter_map(edit).collect())
}

/// What `Standin.cs` has a member for.
const REPLACEABLE: &[&str] = &[
    "Environment.Exit",
    "Console.OpenStandardInput",
    "Console.OpenStandardOutput",
    "Console.OpenStandardError",
];

/// Names and keywords that reach for what a worker cannot reset.
const UNFIT: &str = "Thread ThreadPool Task async Parallel AsParallel Timer File FileStream \
    SafeFileHandle Process Environment AppDomain AppContext Assembly DllImport unsafe GC \
    InputEncoding OutputEncoding ModuleInitializer Trace CancelKeyPress";

/// The source as a worker runs it, or `None` if it reaches for what a worker cannot reset.
pub fn hosted_text(text: &str) -> Option<String> {
    let tree = parse(Language::CSharp, text);
    let unfit: HashSet<&str> = words(UNFIT).collect();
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
    // With what stands before it, as in `System.Threading.Thread`.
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

pub fn read_trace(stderr: &str, staging: &Staging) -> Option<Cause> {
    if regex!(r"(?m)^Out of memory\.|System\.OutOfMemoryException").is_match(stderr) {
        return Some(Cause::OutOfMemory);
    }
    if regex!(r"(?m)^Stack overflow\.").is_match(stderr) {
        return Some(Cause::crash("stack overflow", None));
    }
    let (_, trace) = stderr.rsplit_once("Unhandled exception. ")?;
    let trace = match trace.split_once(" ---> ") {
        Some((_, cause)) if trace.starts_with("System.TypeInitializationException") => cause,
        _ => trace,
    };
    let error = regex!(r"\A(?:\w+\.)*").replace(trace.lines().next()?, "");
    let frame = regex!(r" in (.+):line (\d+)");
    Some(Cause::crash(&error, staging.places(frame, trace).next()))
}
