//! Python.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::{BuildJob, line_number, words};
use crate::check::Language;
use crate::program::build::{Build, BuildError};
use crate::program::options::MIB;
use crate::program::platform::{CONVENTIONS, Role};
use crate::program::recipe::{Cause, Recipe, WorkerPlan};
use crate::program::toolchain::{Lookup, Toolchain};
use crate::program::{Error, parse};

const SOURCE: &str = "solution.py";
const WORKER: &str = "worker/fork_server.py";

pub const SWITCH: &str = include_str!("../workers/switch/switch.py");

pub const LOOKUP: Lookup = Lookup {
    language: Language::Python,
    commands: CONVENTIONS.pythons,
    question: &[
        "-I",
        "-Xutf8",
        "-c",
        "import site, sys; print('%d.%d' % sys.version_info[:2], sys.executable, sys.prefix, \
         sys.base_prefix, site.getusersitepackages(), sep='\\n')",
    ],
    read: read_toolchain,
    install: "Python 3.8 or later, so that `python3` (on Windows, `py`) is on PATH",
};

/// Prints a syntax error without a trace of its own.
const SYNTAX_CHECK: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

fn read_toolchain(_: &Path, answer: &str) -> Option<Toolchain> {
    let mut lines = answer.lines();
    let (version, executable) = (lines.next()?, lines.next()?);
    let folders = lines.take(3).map(PathBuf::from);
    Some(Toolchain {
        name: format!("Python {version}"),
        executable: executable.into(),
        parts: folders.filter(|folder| folder.parent().is_some() && folder.is_dir()).collect(),
    })
}

pub fn recipe(job: &BuildJob) -> Result<Recipe, BuildError> {
    if let Some(offset) = job.text.find('\0') {
        let line = job.text[..offset].split('\n').count();
        return Err(BuildError::Rejected(format!(
            "{}:{line}: a null byte is not Python",
            job.name
        )));
    }
    // The copy is in UTF-8, whatever the original declares.
    let declaration = regex!(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
    let mut text = declaration.replace(job.text, "${1}utf-8");
    if job.options.switched {
        text = format!("{SWITCH}{text}").into();
    }
    let check = job.toolchain.launch().args(["-I", "-S", "-Xutf8", "-c", SYNTAX_CHECK, SOURCE]);
    let built = Build::new(job.toolchain, SOURCE, &text, check)
        .with_file(WORKER, include_str!("../workers/fork_server.py"))
        .run(job.options);
    let folder = job.as_author(SOURCE, built.map_err(blame_source))?;

    let mut python = job.toolchain.launch().reading([&folder]);
    // Its own idea of the user's packages rests on HOME, which it does not get.
    let packages = job.toolchain.parts.iter().find(|part| part.ends_with("site-packages"));
    if let Some(packages) = packages {
        python = python.env("PYTHONPATH", packages);
    }
    if job.options.other_hash_seed {
        python = python.env("PYTHONHASHSEED", "1");
    }
    let launch = python.clone().arg(folder.join(SOURCE));
    let mut recipe = Recipe::new(launch, 16 * MIB, read_trace);
    recipe.staged = job.staged_at(SOURCE);
    if CONVENTIONS.forks && suits_worker(&text) {
        let plan = WorkerPlan {
            launch: python.args([folder.join(WORKER), folder.join(SOURCE)]),
            role: Role::ForkServer,
        };
        recipe.worker = Some(Box::new(move |_| Ok(Some(plan.clone()))));
    }
    Ok(recipe)
}

/// Python names no file when a source is too deeply nested to compile.
fn blame_source(error: BuildError) -> BuildError {
    match error {
        BuildError::Machine(Error::BrokenToolchain { reason, .. })
            if regex!("^(Memory|Recursion|Syntax)Error").is_match(&reason) =>
        {
            BuildError::Rejected(format!("{SOURCE}: {reason}"))
        }
        other => other,
    }
}

/// Names that start a process or look at the program's own stack.
const REVEALING: &str = "fork system popen posix_spawn spawnl spawnle spawnlp spawnlpe spawnv \
    spawnve spawnvp spawnvpe subprocess multiprocessing concurrent ctypes getppid killpg inspect \
    _getframe __del__";

/// A fork cannot hide its parent from a program that starts processes or looks at its own stack.
pub fn suits_worker(text: &str) -> bool {
    let revealing: HashSet<&str> = words(REVEALING).collect();
    let reveals = |text: &str| words(text).any(|word| revealing.contains(word));
    // Most programs have no such word even in a comment, and need no parsing.
    if !reveals(text) {
        return true;
    }
    let tree = parse(Language::Python, text);
    // Strings count too, as in `__import__("subprocess")`.
    let kinds = ["identifier", "string_content", "ERROR"];
    let pieces = tree.root().outline(|node| node.is_any(&kinds));
    !pieces.filter(|node| node.is_any(&kinds)).any(|node| reveals(node.text()))
}

pub fn read_trace(stderr: &str) -> Option<Cause> {
    let (_, trace) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
    let error = trace.lines().find(|line| !line.starts_with(' '))?;
    if error.split(':').next()?.ends_with("MemoryError") {
        return Some(Cause::OutOfMemory);
    }
    let frame = regex!(r#"^  File ".*solution\.py", line (\d+)"#);
    let line = trace.lines().rev().find_map(|line| line_number(frame, line));
    Some(Cause::crash(error, line))
}
