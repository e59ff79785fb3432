//! JavaScript, on Node.js: a script, an ES module, or a function for a judge to call.

use std::path::{Path, PathBuf};

use super::job::{BuildJob, as_author, staged};
use crate::check::Language;
use crate::program::build::{Build, BuildError};
use crate::program::options::MIB;
use crate::program::parse;
use crate::program::platform::Role;
use crate::program::recipe::{Recipe, WorkerPlan};
use crate::program::toolchain::{Toolchain, ToolchainQuery};
use crate::staging::function_form::{FunctionForm, reads_input};
use crate::staging::javascript::{is_module, read_trace, with_switch};
use crate::staging::{self, Staging, node_environment};
use crate::syntax::{Node, Tree};
use crate::text::regex;

const SCRIPT: &str = "solution.cjs";
const MODULE: &str = "solution.mjs";
/// The function form with what calls it. Its lines are the original's.
const CALLED: &str = "called/solution.cjs";
const PRELOAD: &str = "preload.cjs";
const WORKER: &str = "host.cjs";
const WORKER_FILES: [(&str, &str); 5] = [
    (PRELOAD, include_str!("../workers/preload.cjs")),
    (WORKER, include_str!("../workers/host.cjs")),
    ("frames.cjs", include_str!("../workers/frames.cjs")),
    ("imitations.cjs", include_str!("../workers/imitations.cjs")),
    ("loader.cjs", include_str!("../workers/loader.cjs")),
];

pub const QUERY: ToolchainQuery = ToolchainQuery {
    language: Language::JavaScript,
    commands: &["node", "nodejs"],
    question: &["-p", "process.versions.node.split('.')[0] + '\\n' + process.execPath"],
    read: read_toolchain,
    install: "Node.js 18 or later, so that `node` is on PATH",
};

fn read_toolchain(_: &Path, answer: &str) -> Option<Toolchain> {
    let mut lines = answer.lines();
    Some(Toolchain {
        name: format!("Node.js {}", lines.next()?),
        executable: lines.next()?.into(),
        parts: Vec::new(),
    })
}

pub fn recipe(job: &BuildJob) -> Result<Recipe, BuildError> {
    let files = &job.source.files;
    let trees: Vec<Tree> = files.iter().map(|it| parse(Language::JavaScript, &it.text)).collect();
    let form = FunctionForm::find(&trees[0]).filter(|_| !trees[1..].iter().any(reads_input));
    let mut modules: Vec<bool> =
        files.iter().zip(&trees).map(|(file, tree)| is_module(&file.name, tree)).collect();
    modules[0] &= form.is_none();

    let may_be_broken = staging::may_be_broken(job.source, &trees, job.options.switched);
    let mut texts = job.texts();
    if let Some(form) = &form {
        texts[0] = form.called.clone();
    }
    for file in (0..files.len()).filter(|&file| !files[file].name.ends_with(".json")) {
        if job.options.switched {
            texts[file] = with_switch(&texts[file], modules[file]);
        }
        if file > 0 && !may_be_broken[file] {
            check_syntax(job, &files[file].name, &texts[file], modules[file], &[])?;
        }
    }
    let plain = if modules[0] { MODULE } else { SCRIPT };
    let staging = Staging::by_name(job.source, if form.is_some() { CALLED } else { plain });
    // Node.js goes by this to tell what kind of file a `.js` is.
    let has_module =
        files.iter().zip(&modules).any(|(it, &module)| module && it.name.ends_with(".js"));
    let package = format!(r#"{{"type": "{}"}}"#, if has_module { "module" } else { "commonjs" });
    let package_path = format!("{}package.json", staging::FOLDER);
    let mut others = staged(&staging, &texts);
    others.extend(WORKER_FILES);
    others.push((&package_path, &package));
    let checked = form.as_ref().map_or(&texts[0], |form| &form.script);
    let folder = check_syntax(job, &files[0].name, checked, modules[0], &others)?;

    let paths: Vec<_> = staging.paths.iter().map(|path| folder.join(path)).collect();
    let heap = format!("--max-old-space-size={}", job.options.limits.memory / MIB + 16);
    let node = job.toolchain.launch().reading([&folder]).arg(heap);
    let launch = node.clone().arg("--require").arg(folder.join(PRELOAD)).arg(&paths[0]);
    let mut recipe = Recipe { staging, ..Recipe::new(launch, 96 * MIB, read_trace) };
    if trees.iter().all(suits_worker) && modules.iter().all(|&module| module == modules[0]) {
        let kind = match &form {
            Some(_) => "function-form",
            None if modules[0] => "module",
            None => "script",
        };
        let node = node.args(["--experimental-vm-modules", "--no-warnings"]);
        let launch = node.arg(folder.join(WORKER)).arg(kind).args(paths);
        let plan = WorkerPlan { launch, role: Role::Host };
        recipe.worker = Some(Box::new(move |_| Ok(Some(plan.clone()))));
    }
    recipe.warnings = node_environment::warnings(files, &trees);
    recipe.warnings.extend(form.into_iter().flat_map(|form| form.warnings));
    Ok(recipe)
}

/// Node.js checks one file at a time. Gives a folder that has `others` too.
fn check_syntax(
    job: &BuildJob,
    name: &str,
    text: &str,
    is_module: bool,
    others: &[(&str, &str)],
) -> Result<PathBuf, BuildError> {
    let path = if is_module { MODULE } else { SCRIPT };
    let check = job.toolchain.launch().args(["--check", path]);
    let mut build = Build::new(job.toolchain, &[(path, text)], check);
    for (path, text) in others {
        build = build.with_file(path, text);
    }
    as_author(&Staging::of_one(name, path), build.run(job.options).map_err(without_own_trace))
}

/// A worker notices most of what it cannot imitate, but not this. Its runs share the prototypes of
/// Node.js's own objects, which are not those of the program's context. And it cannot load modules
/// on demand, or follow work outside the event loop.
pub fn suits_worker(tree: &Tree) -> bool {
    let is_unfit = |node: Node| match node.text() {
        "prototype" | "__proto__" | "getPrototypeOf" | "setPrototypeOf" | "eval" | "Function"
        | "Atomics" | "WebAssembly" => node.is_name(),
        "instanceof" => !node.is_named(),
        "constructor" => node.field_name() == "property",
        // As in `import(name)` and `import.meta`.
        "import" => node.parent().is_some_and(|parent| parent.is_any(&["import", "meta_property"])),
        _ => false,
    };
    !tree.is_unread() && !tree.root().tokens().any(is_unfit)
}

/// Drops the part of a syntax error that is about Node.js itself.
fn without_own_trace(error: BuildError) -> BuildError {
    error.reworded(|message| regex!(r"(?s)\n    at .*").replace(message, "").into())
}
