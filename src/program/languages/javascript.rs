//! JavaScript, on Node.js: a script, an ES module, or a function for a judge to call.

use std::path::Path;

use super::code::{self, Syntax};
use super::function_form::FunctionForm;
use super::{BuildJob, line_number};
use crate::check::Language;
use crate::program::build::{Build, BuildError};
use crate::program::options::MIB;
use crate::program::platform::Role;
use crate::program::recipe::{Cause, Recipe, WorkerPlan};
use crate::program::toolchain::{Lookup, Toolchain};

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
    let code = code::bare(job.text, Syntax::JavaScript);
    let form = FunctionForm::find(job.text);
    let (name, text) = match &form {
        Some(form) => (SCRIPT, form.script.as_str()),
        None if is_module(job.name, &code) => (MODULE, job.text),
        None => (SCRIPT, job.text),
    };
    let check = job.toolchain.launch().args(["--check", name]);
    let mut build = Build::new(job.toolchain, name, text, check)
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
    if suits_worker(&code) {
        let node = node.args(["--experimental-vm-modules", "--no-warnings"]);
        let launch = node.arg(folder.join(WORKER)).arg(program);
        let launch = launch.args(form.is_some().then_some("function-form"));
        let plan = WorkerPlan { launch, role: Role::Host };
        recipe.worker = Some(Box::new(move |_| Ok(Some(plan.clone()))));
    }
    recipe.warnings = form.map(|form| form.warnings).unwrap_or_default();
    Ok(recipe)
}

/// A worker notices most of what it cannot imitate, but not this. Its runs share the prototypes of
/// Node.js's own objects, which are not those of the program's context. And it cannot load modules
/// on demand, or follow work outside the event loop.
fn suits_worker(code: &str) -> bool {
    let unfit = regex!(
        r"(?x) \b( prototype | __proto__ | [gs]etPrototypeOf | instanceof | eval | Function
                   | Atomics | WebAssembly )\b
               | \.constructor\b | \bimport\s*[(.]"
    );
    !unfit.is_match(code)
}

pub fn is_module(name: &str, code: &str) -> bool {
    let statement = regex!(
        r#"(?m)(^|;)\s*(import(\s+[\w$]|\s*[{*"'])|export(\s+\w|\s*[{*]))|\bimport\.meta\b"#
    );
    let depths = code::depths(code);
    let awaits_at_top = regex!(r"(?m)^(for\s+|(const|let|var)\s[^=]+=\s*\(?)?await\b")
        .find_iter(code)
        .any(|found| depths[found.start()] == 0);
    name.to_ascii_lowercase().ends_with(".mjs") || statement.is_match(code) || awaits_at_top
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
