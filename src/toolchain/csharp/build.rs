//! Compiles a C# program, and says how to run it.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::crash::read_crash;
use super::rewrite::{as_driver, as_on_linux, hosted_text};
use crate::language::csharp::removed_using;
use crate::language::syntax::Node;
use crate::language::{Source, Staging};
use crate::process::{Doing, Launch, MIB, Role};
use crate::text::{regex, words};
use crate::toolchain::common::{Build, BuildError, Context, Error, Recipe, as_author, parse_with};

const ASSEMBLY: &str = "solution.dll";

/// What a new console project imports by default.
const IMPLICIT_USINGS: &str = "System System.Collections.Generic System.IO System.Linq \
    System.Net.Http System.Threading System.Threading.Tasks";

/// The errors for a name that the implicit usings may have made ambiguous.
const AMBIGUITIES: &[&str] = &["CS0104", "CS0121", "CS0229"];

pub fn recipe(source: &Source, context: &Context) -> Result<Recipe, BuildError> {
    // A single file for .NET 10 may start with lines that are for `dotnet run`, not the compiler.
    let directives = regex!(r"\A#!.*|(?m:^[ \t]*#:.*)");
    let mut texts: Vec<String> =
        source.files.iter().map(|it| directives.replace_all(&it.text, "").into()).collect();
    if cfg!(windows) {
        texts = texts.iter().map(|text| as_on_linux(text)).collect();
    }
    let staging = Staging::new(&source.files, (0..texts.len()).map(path_of).collect());
    if context.mode.is_schemata() {
        texts.push(include_str!("support/Switch.cs").into());
    }
    let driver = context.driver().map(|it| as_driver(&it.text, &texts, context.mode.is_schemata()));
    let has_driver = driver.is_some();
    texts.extend(driver);
    let folder = as_author(&staging, compile(context, &texts, has_driver))?;
    let launch = dotnet(context, &folder);
    let mut recipe =
        Recipe { staging, ..Recipe::new(launch, 96 * MIB, read_crash).starting_in(200) };
    let has_files = context.options.interface.has_files;
    let hosted: Option<Vec<String>> =
        texts.iter().map(|text| hosted_text(text, has_files)).collect();
    let Some(mut hosted) = hosted else { return Ok(recipe) };
    if hosted != texts {
        hosted.insert(source.files.len(), include_str!("support/Standin.cs").into());
    }
    let context = context.clone();
    recipe.workers.push(Box::new(move || {
        let host =
            compile(&context.cached(), &[include_str!("support/Host.cs").into()], false).ok()?;
        let program = if hosted == texts {
            folder.clone()
        } else {
            compile(&context, &hosted, has_driver).ok()?
        };
        let launch = dotnet(&context, &host).arg(program.join(ASSEMBLY));
        let launch = launch.args(context.mode.is_schemata().then_some("schemata"));
        Some(Launch { role: Role::Host, ..launch.reading([program]) })
    }));
    Ok(recipe)
}

/// The compiler does not care about file names, except that a comma in one cuts it short.
fn path_of(file: usize) -> String {
    format!("solution-{file}.cs")
}

/// If there is a teacher's driver, it is the last of `texts`.
fn compile(context: &Context, texts: &[String], has_driver: bool) -> Result<PathBuf, BuildError> {
    let [compiler, references] = context.installation.parts.as_slice() else {
        unreachable!("`read_installation` gives two parts");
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
    let own = texts.len() - usize::from(has_driver);
    let has_other_main = || texts[1..].iter().any(|text| words(text).any(|word| word == "Main"));
    let start = texts.get(own).or_else(|| has_other_main().then(|| &texts[0]));
    let csc = for_compiler(context)
        .arg(compiler)
        .args(["-nologo", "-noconfig", "-warn:0", "-unsafe", "-debug:portable", "-utf8output"])
        .args(["-codepage:65001", "-define:ONLINE_JUDGE", "@references.rsp"])
        .arg(format!("-out:{ASSEMBLY}"))
        .args(&paths)
        .args(cfg!(windows).then_some("as-on-linux.cs"))
        .args(start.and_then(|text| start_class(text)).map(|class| format!("-main:{class}")));
    let files: Vec<_> = paths.iter().zip(texts).map(|(path, text)| (&**path, &**text)).collect();
    let is_kept = |name: &&str| !texts.iter().any(|text| text.contains(&removed_using(name)));
    let usings = IMPLICIT_USINGS.split_whitespace().filter(is_kept);
    let usings = usings.map(|name| format!("global using {name};")).join(" ");
    let mut build = Build::new(context, &files[..own], csc.clone().arg("usings.cs"));
    if let Some(&(path, driver)) = files.get(own) {
        build = build.with_driver(path, Some(driver));
    }
    let mut build = build.with_files(&[
        ("usings.cs", &usings),
        ("as-on-linux.cs", include_str!("support/AsOnLinux.cs")),
        ("references.rsp", &arguments),
        ("solution.runtimeconfig.json", &config),
    ]);
    build.source_errors = &["error CS"];
    build.warm_compiler = Some(warm_csc);
    build.or_on(AMBIGUITIES, csc).run()
}

/// The class with the `Main` of a file.
fn start_class(text: &str) -> Option<String> {
    let tree = parse_with(tree_sitter_c_sharp::LANGUAGE, text);
    let is_main = |method: &Node| method.field("name").is_some_and(|it| it.text() == "Main");
    let main = tree.root().of_kind(&["method_declaration"]).find(is_main)?;
    let for_the_file =
        tree.root().children().find(|it| it.kind() == "file_scoped_namespace_declaration");
    let owners = main.ancestors().chain(for_the_file.filter(|it| !it.contains(main)));
    let names = owners.filter_map(|it| it.field("name")).map(Node::text).collect_vec();
    Some(names.iter().rev().join("."))
}

fn warm_csc(context: &Context) -> Option<Launch> {
    let folder = compile(context, &[include_str!("support/Compiler.cs").into()], false).ok()?;
    Some(for_compiler(context).arg(folder.join(ASSEMBLY)).reading([folder]))
}

fn for_compiler(context: &Context) -> Launch {
    // The compiler exits before profile-guided optimisation could pay off.
    context.launch().env("DOTNET_TieredPGO", "0")
}

/// In a file, because they are too many for a command line on Windows.
fn reference_arguments(folder: &Path) -> Result<String, Error> {
    let entries = fs::read_dir(folder).doing(format_args!("read {}", folder.display()))?;
    let paths = entries.flatten().map(|entry| entry.path());
    let libraries = paths.filter(|path| path.extension().is_some_and(|it| it == "dll"));
    Ok(libraries.map(|it| format!("-r:\"{}\"\n", it.display())).sorted().collect())
}

fn dotnet(context: &Context, build: &Path) -> Launch {
    let heap = context.options.limits.memory.saturating_add(32 * MIB);
    context
        .launch()
        .reading([build])
        // Left alone, the collector lets garbage grow with the size of the machine.
        .env("DOTNET_GCHeapHardLimit", format!("{heap:x}"))
        .env("DOTNET_GCgen0size", format!("{:x}", 4 * MIB))
        .arg(build.join(ASSEMBLY))
}
