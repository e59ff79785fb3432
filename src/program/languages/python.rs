//! Python.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use super::job::{BuildJob, as_author, staged};
use crate::check::{Language, Source};
use crate::program::build::{Build, BuildError};
use crate::program::options::MIB;
use crate::program::platform::{CONVENTIONS, Role};
use crate::program::recipe::{Recipe, WorkerPlan};
use crate::program::toolchain::{Toolchain, ToolchainQuery};
use crate::program::{Error, parse};
use crate::staging::python::{SOURCE, read_trace, texts};
use crate::staging::{self, Staging};
use crate::text::{regex, words};

const FORK_SERVER: &str = "worker/fork_server.py";
const HOST: &str = "worker/host.py";
const SYNTAX_CHECK: &str = "worker/check_syntax.py";
const WORKER_FILES: [(&str, &str); 8] = [
    (FORK_SERVER, include_str!("../workers/python/fork_server.py")),
    (HOST, include_str!("../workers/python/host.py")),
    (SYNTAX_CHECK, include_str!("../workers/python/check_syntax.py")),
    ("worker/tw_checker.py", include_str!("../workers/python/tw_checker.py")),
    ("worker/tw_library.py", include_str!("../workers/python/tw_library.py")),
    ("worker/tw_program.py", include_str!("../workers/python/tw_program.py")),
    ("worker/tw_run.py", include_str!("../workers/python/tw_run.py")),
    ("worker/tw_streams.py", include_str!("../workers/python/tw_streams.py")),
];
/// No `import` can spell this name, so no file of the program has it.
const CELL_RUNNER: &str = "run-cells.py";

pub const QUERY: ToolchainQuery = ToolchainQuery {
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

fn read_toolchain(_: &Path, answer: &str) -> Option<Toolchain> {
    let mut lines = answer.lines();
    let (version, executable) = (lines.next()?, lines.next()?);
    // An older one may come before the one that the student uses.
    version.strip_prefix("3.")?.parse::<u32>().ok().filter(|&minor| minor >= 8)?;
    let folders = lines.take(3).map(PathBuf::from);
    Some(Toolchain {
        name: format!("Python {version}"),
        executable: executable.into(),
        parts: folders.filter(|folder| folder.parent().is_some() && folder.is_dir()).collect(),
    })
}

pub fn recipe(job: &BuildJob) -> Result<Recipe, BuildError> {
    let staging = stage(job.source);
    let texts = texts(job.source, job.options.switched).map_err(BuildError::Rejected)?;
    let cell_runner = format!("{}{CELL_RUNNER}", staging.folder_of(0));
    let is_notebook = job.source.cells > 0;
    let start = if is_notebook { &cell_runner } else { &staging.paths[0] };

    let check = job.toolchain.launch().args(["-I", "-S", "-Xutf8", SYNTAX_CHECK, start]);
    let check = check.args(other_files(job, &staging, start));
    let mut build = Build::new(job.toolchain, &staged(&staging, &texts), check);
    for (path, text) in WORKER_FILES {
        build = build.with_file(path, text);
    }
    if is_notebook {
        build = build.with_file(&cell_runner, include_str!("../workers/python/run_cells.py"));
    }
    let built = build.run(job.options).map_err(|error| blame_source(error, &staging.paths[0]));
    let folder = as_author(&staging, built)?;

    let mut python = job.toolchain.launch().reading([&folder]);
    let module_folders =
        env::join_paths(module_folders(job, &staging, &folder)).unwrap_or_default();
    if !module_folders.is_empty() {
        python = python.env("PYTHONPATH", module_folders);
    }
    python = python.env("PYTHONHASHSEED", job.options.hash_seed.to_string());
    let mut recipe = Recipe::new(python.clone().arg(folder.join(start)), 16 * MIB, read_trace);
    if texts.iter().all(|text| suits_worker(text)) {
        let (worker, role) = match job.options.forks {
            true => (FORK_SERVER, Role::ForkServer),
            false => (HOST, Role::Host),
        };
        let launch = python.args([folder.join(worker), folder.join(start)]);
        let launch = launch.args(staging.paths.iter().map(|path| folder.join(path)));
        let plan = WorkerPlan { launch, role };
        recipe.worker = Some(Box::new(move |_| Ok(Some(plan.clone()))));
    }
    Ok(Recipe { staging, ..recipe })
}

/// For the syntax check: the files that must compile, then `--`, and then those that need not.
fn other_files<'a>(job: &BuildJob, staging: &'a Staging, start: &str) -> Vec<&'a str> {
    let may_be_broken = if job.source.has_several_files() {
        let trees = job.source.files.iter().map(|file| parse(Language::Python, &file.text));
        staging::may_be_broken(job.source, &trees.collect::<Vec<_>>(), job.options.switched)
    } else {
        vec![false]
    };
    let paths = |wanted: bool| {
        let files = staging.paths.iter().zip(&may_be_broken);
        files.filter(move |&(path, &may)| path != start && may == wanted).map(|it| it.0.as_str())
    };
    paths(false).chain(["--"]).chain(paths(true)).collect()
}

/// Where the program may import from, besides its own folder and the library.
fn module_folders(job: &BuildJob, staging: &Staging, build: &Path) -> Vec<PathBuf> {
    // PyCharm lets a program import from the folders above it.
    let mut own: Vec<&Path> = Path::new(staging.folder_of(0)).ancestors().skip(1).collect();
    // What a program adds to `sys.path` may start from its own folder, in which it is not run.
    if job.source.files[0].text.contains("sys.path.") {
        own.extend((1..staging.paths.len()).map(|file| Path::new(staging.folder_of(file))));
    }
    own.retain(|folder| folder.starts_with(staging::FOLDER));
    // Python finds the user's packages by HOME, which it does not get.
    let packages = job.toolchain.parts.iter().filter(|part| part.ends_with("site-packages"));
    own.into_iter().map(|folder| build.join(folder)).chain(packages.cloned()).collect()
}

fn stage(source: &Source) -> Staging {
    let mut staging = Staging::by_name(source, SOURCE);
    for cell in 0..source.cells {
        staging.paths[cell] = format!("{}cell-{cell}.py", staging.folder_of(cell));
    }
    staging
}

/// Python names no file when a source is too deeply nested to compile.
fn blame_source(error: BuildError, path: &str) -> BuildError {
    match error {
        BuildError::Machine(Error::BrokenToolchain { reason, .. })
            if regex!("^(Memory|Recursion|Syntax)Error").is_match(&reason) =>
        {
            BuildError::Rejected(format!("{path}: {reason}"))
        }
        other => other,
    }
}

/// Names that start a process or look at the program's own stack.
const REVEALING: &str = "fork system popen posix_spawn spawnl spawnle spawnlp spawnlpe spawnv \
    spawnve spawnvp spawnvpe subprocess multiprocessing concurrent ctypes getppid killpg inspect \
    _getframe __del__";

/// A worker cannot hide from a program that starts processes or looks at its own stack.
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
