//! Java, under any package, class and file name.

use std::env::consts::EXE_SUFFIX;
use std::ops::Range;
use std::path::Path;

use super::code::{self, Syntax};
use super::job::optional;
use super::{BuildJob, capture};
use crate::check::Language;
use crate::program::Options;
use crate::program::build::{Build, BuildError};
use crate::program::launch::Launch;
use crate::program::options::MIB;
use crate::program::platform::Role;
use crate::program::recipe::{Cause, Recipe, WorkerPlan};
use crate::program::toolchain::{Lookup, Toolchain};

pub const LOOKUP: Lookup = Lookup {
    language: Language::Java,
    // Not `java`, which may be a runtime without a compiler.
    commands: &["javac"],
    question: &["-J-XshowSettings:properties", "-version"],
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
    "-Xss8m",
    "-Dfile.encoding=UTF-8",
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
    let structure = Structure::of(job.text);
    let file = format!("{}.java", structure.file_stem);
    let built = Build::new(job.toolchain, &file, job.text, javac(job.toolchain).arg(&file));
    let folder = job.as_author(&file, built.run(job.options))?;
    let Some(main_class) = structure.main_class else {
        let message = "no class has a method `public static void main(String[] args)`";
        return Err(BuildError::Rejected(format!("{}: {message}", job.name)));
    };
    let classes = folder.join("classes");
    let java = java(job.toolchain, job.options).reading([&folder]);
    let launch = java.clone().arg("-cp").arg(&classes).arg(&main_class);
    let staged = job.staged_at(&file);
    let mut recipe = Recipe::new(launch, 128 * MIB, move |stderr| read_trace(stderr, Some(&file)));
    recipe.staged = staged;
    let toolchain = job.toolchain.clone();
    recipe.worker = Some(Box::new(move |options| {
        let compiler = javac(&toolchain).args(["Host.java", "Standin.java", "StandinIO.java"]);
        let host =
            Build::new(&toolchain, "Host.java", include_str!("../workers/Host.java"), compiler)
                .with_file("Standin.java", include_str!("../workers/Standin.java"))
                .with_file("StandinIO.java", include_str!("../workers/StandinIO.java"));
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

fn javac(toolchain: &Toolchain) -> Launch {
    let launch = toolchain.launch().args(VM_FLAGS);
    launch
        .args(["-m", "jdk.compiler/com.sun.tools.javac.Main"])
        .args(["-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-d", "classes"])
        // Joining strings the modern way costs more at start-up than a whole run.
        .arg("-XDstringConcat=inline")
}

fn java(toolchain: &Toolchain, options: &Options) -> Launch {
    // The young generation is extra, so that one array can take all that the limit allows.
    let heap = format!("-Xmx{}m", options.limits.memory / MIB + 24);
    toolchain.launch().args(VM_FLAGS).args([&heap, "-Xms24m", "-Xmn16m"])
}

/// What the compiler and the launcher must be told about a source.
pub struct Structure {
    /// A public class must be in a file of its name.
    file_stem: String,
    main_class: Option<String>,
}

struct Class<'a> {
    name: &'a str,
    is_public: bool,
    body: Range<usize>,
}

impl Structure {
    pub fn of(text: &str) -> Self {
        let code = code::bare(text, Syntax::C);
        let classes = classes(&code);
        let mains: Vec<_> = regex!(r"\bvoid\s+main\s*\(([^)]*)\)").captures_iter(&code).collect();
        // With a `main` outside any class, the whole file is one class and all others are inside it.
        let is_outside = |at: usize| !classes.iter().any(|class| class.body.contains(&at));
        let is_compact =
            mains.iter().filter_map(|main| main.get(0)).any(|main| is_outside(main.start()));
        let public = classes.iter().find(|class| class.is_public && !is_compact);
        let file_stem = public.map_or("Solution", |class| class.name).to_owned();
        let package = capture(regex!(r"\bpackage\s+([^;]+);"), &code);
        let package =
            package.map_or(String::new(), |name| name.replace(char::is_whitespace, "") + ".");
        let mains = mains.iter().filter_map(|main| {
            let at = main.get(0)?.start();
            let around: Vec<_> = classes.iter().filter(|class| class.body.contains(&at)).collect();
            let is_public = around.first().is_some_and(|class| class.is_public);
            let rank = (!main[1].contains("String"), !is_public, around.len());
            let names: Vec<_> = around.iter().map(|class| class.name).collect();
            // Outside any class, a method belongs to one that is named after the file.
            Some((rank, if names.is_empty() { file_stem.clone() } else { names.join("$") }))
        });
        let main_class = mains.min_by_key(|(rank, _)| *rank).map(|(_, name)| package + &name);
        Self { file_stem, main_class }
    }
}

fn classes(code: &str) -> Vec<Class<'_>> {
    const MOST: usize = 1000;
    let depths = code::depths(code);
    let head = regex!(
        r"(\bpublic\s+(?:[\w@-]+\s+)*?@?)?\b(?:class|interface|enum|record)\s+((?:[\w$]|[^\x00-\x7f]){1,80})[^{;=]*\{"
    );
    let classes = head.captures_iter(code).filter_map(|head| {
        let brace = head.get(0)?.end() - 1;
        Some(Class {
            name: head.get(2)?.as_str(),
            is_public: head.get(1).is_some() && depths[brace] == 0,
            body: brace..code::end_of_bracket(&depths, brace),
        })
    });
    classes.take(MOST).collect()
}

/// `file` is the name that the source was compiled under.
pub fn read_trace(stderr: &str, file: Option<&str>) -> Option<Cause> {
    let Some((_, trace)) = stderr.rsplit_once("Exception in thread \"main\" ") else {
        let unstartable = regex!(r"(?m)^Error: (Main method .*?)(?:, please.*)?$");
        return Some(Cause::crash(capture(unstartable, stderr)?, None));
    };
    let trace = match trace.split_once("\nCaused by: ") {
        Some((_, cause)) if trace.starts_with("java.lang.ExceptionInInitializerError") => cause,
        _ => trace,
    };
    let error = regex!(r"\A(?:[a-z]\w*\.)*").replace(trace.lines().next()?, "");
    if error.starts_with("OutOfMemoryError") {
        return Some(Cause::OutOfMemory);
    }
    // The runtime's own frames name a module, as in `java.base/java.util.Scanner`.
    let mut frames = regex!(r"\tat [^/(]+\((.+):(\d+)\)").captures_iter(trace);
    let own = frames.find(|frame| Some(&frame[1]) == file);
    Some(Cause::crash(&error, own.and_then(|frame| frame[2].parse().ok())))
}
