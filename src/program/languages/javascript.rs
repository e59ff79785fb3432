//! JavaScript, on Node.js: a script, an ES module, or a function for a judge to call.

use std::path::Path;

use super::function_form::{FunctionForm, is_module_word};
use super::{BuildJob, line_number};
use crate::check::Language;
use crate::program::build::{Build, BuildError};
use crate::program::options::MIB;
use crate::program::parse;
use crate::program::platform::Role;
use crate::program::recipe::{Cause, Recipe, WorkerPlan};
use crate::program::toolchain::{Lookup, Toolchain};
use crate::syntax::{Node, Tree};

const SCRIPT: &str = "solution.cjs";
const MODULE: &str = "solution.mjs";
/// The function form with what calls it. Its lines are the original's.
const CALLED: &str = "called/solution.cjs";
const PRELOAD: &str = "preload.cjs";
const WORKER: &str = "host.cjs";

pub const LOOKUP: Lookup = Lookup {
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
    let tree = parse(Language::JavaScript, job.text);
    let mut form = FunctionForm::find(&tree);
    let (name, mut text) = match &form {
        Some(form) => (SCRIPT, form.script.clone()),
        None if is_module(job.name, &tree) => (MODULE, job.text.to_owned()),
        None => (SCRIPT, job.text.to_owned()),
    };
    if job.options.switched {
        let program = form.as_mut().map_or(&mut text, |form| &mut form.called);
        *program = with_switch(program, name == MODULE);
    }
    let check = job.toolchain.launch().args(["--check", name]);
    let mut build = Build::new(job.toolchain, name, &text, check)
        .with_file(PRELOAD, include_str!("../workers/preload.cjs"))
        .with_file(WORKER, include_str!("../workers/host.cjs"))
        .with_file("frames.cjs", include_str!("../workers/frames.cjs"))
        .with_file("imitations.cjs", include_str!("../workers/imitations.cjs"));
    if let Some(form) = &form {
        build = build.with_file(CALLED, &form.called);
    }
    let folder = job.as_author(name, build.run(job.options).map_err(without_own_trace))?;
    let program = folder.join(if form.is_some() { CALLED } else { name });

    let heap = format!("--max-old-space-size={}", job.options.limits.memory / MIB + 16);
    let node = job.toolchain.launch().reading([&folder]).arg(heap);
    let launch = node.clone().arg("--require").arg(folder.join(PRELOAD)).arg(&program);
    let mut recipe = Recipe::new(launch, 96 * MIB, read_trace);
    recipe.staged = job.staged_at(if form.is_some() { CALLED } else { name });
    if suits_worker(&tree) {
        let node = node.args(["--experimental-vm-modules", "--no-warnings"]);
        let launch = node.arg(folder.join(WORKER)).arg(program);
        let launch = launch.args(form.is_some().then_some("function-form"));
        let plan = WorkerPlan { launch, role: Role::Host };
        recipe.worker = Some(Box::new(move |_| Ok(Some(plan.clone()))));
    }
    recipe.warnings = form.map(|form| form.warnings).unwrap_or_default();
    Ok(recipe)
}

/// Sets the switch before all else, and leaves each line its number.
fn with_switch(text: &str, is_module: bool) -> String {
    let fs = match is_module {
        true => "import { readSync as tw_read, writeSync as tw_write } from 'node:fs';",
        false => "const { readSync: tw_read, writeSync: tw_write } = require('node:fs');",
    };
    let start =
        "const [tw_pick, tw_picked] = __startSwitch({ readSync: tw_read, writeSync: tw_write });";
    let text = regex!(r"\A#!").replace(text, "//");
    format!("{fs}{start}{text}\n{}", include_str!("../workers/switch/switch.cjs"))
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

pub fn is_module(name: &str, tree: &Tree) -> bool {
    let root = tree.root();
    // `import(name)` is the one use of these words that a script may make.
    let is_call = |word: Node| word.parent().is_some_and(|parent| parent.kind() == "import");
    let imports_or_exports = root.tokens().any(|token| is_module_word(token) && !is_call(token));
    name.to_ascii_lowercase().ends_with(".mjs") || imports_or_exports || awaits_at_top(root)
}

fn awaits_at_top(root: Node) -> bool {
    let is_function =
        |node: Node| node.kind().contains("function") || node.kind() == "method_definition";
    // The grammar takes `await (value)` for a call.
    let awaits = |node: Node| {
        node.kind() == "await" || node.field_name() == "function" && node.text() == "await"
    };
    root.outline(is_function).any(awaits)
}

/// Drops the part of a syntax error that is about Node.js itself.
fn without_own_trace(error: BuildError) -> BuildError {
    match error {
        BuildError::Rejected(message) => {
            BuildError::Rejected(regex!(r"(?s)\n    at .*").replace(&message, "").into())
        }
        fault => fault,
    }
}

pub fn read_trace(stderr: &str) -> Option<Cause> {
    if regex!("heap out of memory|Array buffer allocation failed|invalid size error")
        .is_match(stderr)
    {
        return Some(Cause::OutOfMemory);
    }
    // An error's text, which may have several lines, and then its frames.
    let error = regex!(r"(?m)^(\w*Error\b.*)\n(?:.*\n){0,8}?((?:    at .*\n?)+)");
    let error = error.captures_iter(stderr).last()?;
    let line = line_number(regex!(r"solution\.[cm]js:(\d+)"), &error[2]);
    Some(Cause::crash(&error[1], line))
}
