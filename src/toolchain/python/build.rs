//! Checks the syntax of a Python program, and says how to run it.

use std::collections::HashSet;
use std::env;
use std::path::Path;

use crate::language::python::{SOURCE, read_crash, texts};
use crate::language::{self, Source, SourceFile, Staging};
use crate::process::{Launch, MIB, Role};
use crate::text::{regex, words};
use crate::toolchain::common::{
    Build, BuildError, Context, Error, Purpose, Recipe, as_author, parse_with, staged,
};

const FORK_SERVER: &str = "worker/fork_server.py";
const HOST: &str = "worker/host.py";
const SYNTAX_CHECK: &str = "worker/check_syntax.py";
const WORKER_FILES: [(&str, &str); 8] = [
    (FORK_SERVER, include_str!("support/fork_server.py")),
    (HOST, include_str!("support/host.py")),
    (SYNTAX_CHECK, include_str!("support/check_syntax.py")),
    ("worker/tw_checker.py", include_str!("support/tw_checker.py")),
    ("worker/tw_library.py", include_str!("support/tw_library.py")),
    ("worker/tw_program.py", include_str!("support/tw_program.py")),
    ("worker/tw_run.py", include_str!("support/tw_run.py")),
    ("worker/tw_streams.py", include_str!("support/tw_streams.py")),
];
/// This is not a valid module name, so it cannot clash with a file of the program.
const CELL_RUNNER: &str = "run-cells.py";

pub fn recipe(source: &Source, context: &Context) -> Result<Recipe, BuildError> {
    let mut staging = Staging::by_name(&source.files, SOURCE);
    for cell in 0..source.cells {
        staging.paths[cell] = format!("{}cell-{cell}.py", staging.folder_of(cell));
    }
    let texts = texts(&source.files, context.mode.is_schemata()).map_err(BuildError::Rejected)?;
    let cell_runner = format!("{}{CELL_RUNNER}", staging.folder_of(0));
    let is_notebook = source.cells > 0;
    let start = if is_notebook { &cell_runner } else { &staging.paths[0] };

    let check = context.launch().args(["-I", "-S", "-Xutf8", SYNTAX_CHECK, start]);
    let parse = |file: &SourceFile| parse_with(tree_sitter_python::LANGUAGE, &file.text);
    let may_be_broken = match source.has_several_files() {
        true => {
            let trees: Vec<_> = source.files.iter().map(parse).collect();
            language::may_be_broken(source, &trees, context.mode.is_schemata())
        }
        false => vec![false],
    };
    let others = staging.paths.iter().zip(may_be_broken).filter(|(path, _)| *path != start);
    // The files after `--` need not compile.
    let (optional, required): (Vec<_>, Vec<_>) = others.partition(|&(_, may)| may);
    let check =
        check.args(required.iter().map(|it| it.0)).arg("--").args(optional.iter().map(|it| it.0));
    let mut build = Build::new(context, &staged(&staging, &texts), check).with_files(&WORKER_FILES);
    if is_notebook {
        build = build.with_files(&[(&cell_runner, include_str!("support/run_cells.py"))]);
    }
    let mut built = build.run();
    // Python names no file when a source is too deeply nested to compile.
    if let Err(BuildError::Machine(Error::BrokenToolchain { reason, .. })) = &built
        && regex!("^(Memory|Recursion|Syntax)Error").is_match(reason)
    {
        built = Err(BuildError::Rejected(format!("{}: {reason}", staging.paths[0])));
    }
    let folder = as_author(&staging, built)?;

    let mut python = context.launch().reading([&folder]);
    let own = module_folders(source, &staging).into_iter().map(|it| folder.join(it));
    // Python finds the user's packages by HOME, which it does not get.
    let packages = context.installation.parts.iter().filter(|part| part.ends_with("site-packages"));
    let module_folders = env::join_paths(own.chain(packages.cloned())).unwrap_or_default();
    if !module_folders.is_empty() {
        python = python.env("PYTHONPATH", module_folders);
    }
    python = python.env("PYTHONHASHSEED", context.options.hash_seed.to_string());
    let mut recipe =
        Recipe::new(python.clone().arg(folder.join(start)), 16 * MIB, read_crash).starting_in(60);
    // The host is several times as quick as a fork, but more programs are beyond it. So a
    // verdict rests on forks where there are any, and mutants try the host first.
    let forks = context.options.forks;
    let is_mutant = context.mode.purpose != Purpose::Original;
    let kinds = [(HOST, Role::Host, is_mutant || !forks), (FORK_SERVER, Role::ForkServer, forks)];
    let is_fit = context.mode.is_schemata() || texts.iter().all(|text| suits_worker(text));
    for (worker, role, _) in kinds.into_iter().filter(|&(.., is_used)| is_used && is_fit) {
        let launch = python.clone().args([folder.join(worker), folder.join(start)]);
        let launch = launch.args(staging.paths.iter().map(|path| folder.join(path)));
        recipe.workers.push(Box::new(move || Some(Launch { role, ..launch.clone() })));
    }
    Ok(Recipe { staging, ..recipe })
}

/// The folders of the build that the program may import from, besides its own.
fn module_folders<'a>(source: &Source, staging: &'a Staging) -> Vec<&'a Path> {
    // PyCharm lets a program import from the folders above it.
    let mut own: Vec<&Path> = Path::new(staging.folder_of(0)).ancestors().skip(1).collect();
    // What a program adds to `sys.path` may be relative to its folder, but we run it elsewhere.
    if source.files[0].text.contains("sys.path.") {
        own.extend((1..staging.paths.len()).map(|file| Path::new(staging.folder_of(file))));
    }
    own.retain(|folder| folder.starts_with(language::FOLDER));
    own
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
    let tree = parse_with(tree_sitter_python::LANGUAGE, text);
    // Strings count too, as in `__import__("subprocess")`.
    let kinds = ["identifier", "string_content", "ERROR"];
    let pieces = tree.root().outline(|node| node.is_any(&kinds));
    !pieces.filter(|node| node.is_any(&kinds)).any(|node| reveals(node.text()))
}
