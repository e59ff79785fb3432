//! Checks the syntax of a JavaScript program, and says how to run it.

use std::path::PathBuf;

use crate::language::javascript::function_form::{FunctionForm, reads_input};
use crate::language::javascript::{is_module, node_environment, read_crash, with_switch};
use crate::language::syntax::{Node, Tree};
use crate::language::{self, Source, Staging};
use crate::process::{Launch, MIB, Role};
use crate::toolchain::common::{
    Build, BuildError, Context, Recipe, as_author, parse_with, staged, texts_of,
};

const SCRIPT: &str = "solution.cjs";
const MODULE: &str = "solution.mjs";
/// The function form plus the code that calls it, with the original's line numbers.
const CALLED: &str = "called/solution.cjs";
const PRELOAD: &str = "preload.cjs";
const WORKER: &str = "host.cjs";
const WORKER_FILES: [(&str, &str); 5] = [
    (PRELOAD, include_str!("support/preload.cjs")),
    (WORKER, include_str!("support/host.cjs")),
    ("frames.cjs", include_str!("support/frames.cjs")),
    ("imitations.cjs", include_str!("support/imitations.cjs")),
    ("loader.cjs", include_str!("support/loader.cjs")),
];

pub fn recipe(source: &Source, context: &Context) -> Result<Recipe, BuildError> {
    let files = &source.files;
    let trees: Vec<Tree> =
        files.iter().map(|it| parse_with(tree_sitter_javascript::LANGUAGE, &it.text)).collect();
    let form = FunctionForm::find(&trees[0]).filter(|_| !trees[1..].iter().any(reads_input));
    let mut modules: Vec<bool> =
        files.iter().zip(&trees).map(|(file, tree)| is_module(&file.name, tree)).collect();
    modules[0] &= form.is_none();

    let may_be_broken = language::may_be_broken(source, &trees, context.mode.is_schemata());
    let mut texts = texts_of(source);
    if let Some(form) = &form {
        texts[0] = form.called.clone();
    }
    for file in (0..files.len()).filter(|&file| !files[file].name.ends_with(".json")) {
        if context.mode.is_schemata() {
            texts[file] = with_switch(&texts[file], modules[file]);
        }
        if file > 0 && !may_be_broken[file] {
            check_syntax(context, &files[file].name, &texts[file], modules[file], &[])?;
        }
    }
    let plain = if modules[0] { MODULE } else { SCRIPT };
    let staging = Staging::by_name(&source.files, if form.is_some() { CALLED } else { plain });
    // This tells Node.js whether a `.js` file is a module.
    let has_module =
        files.iter().zip(&modules).any(|(it, &module)| module && it.name.ends_with(".js"));
    let package = format!(r#"{{"type": "{}"}}"#, if has_module { "module" } else { "commonjs" });
    let package_path = format!("{}package.json", language::FOLDER);
    let mut others = staged(&staging, &texts);
    others.extend(WORKER_FILES);
    others.push((&package_path, &package));
    let checked = form.as_ref().map_or(&texts[0], |form| &form.script);
    let folder = check_syntax(context, &files[0].name, checked, modules[0], &others)?;

    let paths: Vec<_> = staging.paths.iter().map(|path| folder.join(path)).collect();
    let heap = format!("--max-old-space-size={}", context.options.limits.memory / MIB + 16);
    let node = context.launch().reading([&folder]).arg(heap);
    let launch = node.clone().arg("--require").arg(folder.join(PRELOAD)).arg(&paths[0]);
    let mut recipe =
        Recipe { staging, ..Recipe::new(launch, 96 * MIB, read_crash).starting_in(120) };
    let is_fit = context.mode.is_schemata() || trees.iter().all(suits_worker);
    if is_fit && modules.iter().all(|&module| module == modules[0]) {
        let kind = match &form {
            Some(_) => "function-form",
            None if modules[0] => "module",
            None => "script",
        };
        let node = node.args(["--experimental-vm-modules", "--no-warnings"]);
        let launch = node.arg(folder.join(WORKER)).arg(kind).args(paths);
        let launch = launch.envs(context.mode.is_schemata().then_some(("TW_SCHEMATA", "1")));
        recipe.workers.push(Box::new(move || Some(Launch { role: Role::Host, ..launch.clone() })));
    }
    recipe.warnings = node_environment::warnings(files, &trees);
    recipe.warnings.extend(form.into_iter().flat_map(|form| form.warnings));
    Ok(recipe)
}

/// Node.js checks one file at a time. Returns a folder that also holds `others`.
fn check_syntax(
    context: &Context,
    name: &str,
    text: &str,
    is_module: bool,
    others: &[(&str, &str)],
) -> Result<PathBuf, BuildError> {
    let path = if is_module { MODULE } else { SCRIPT };
    let check = context.launch().args(["--check", path]);
    let mut built = Build::new(context, &[(path, text)], check).with_files(others).run();
    if let Err(BuildError::Rejected(message)) = &mut built {
        // The trace after a syntax error is about Node.js itself.
        message.truncate(message.find("\n    at ").unwrap_or(message.len()));
    }
    as_author(&Staging::of_one(name, path), built)
}

/// A worker notices most of what it cannot imitate, but not this. Its runs share the prototypes of
/// Node.js's own objects, so a program must have no way to reach those. And it cannot load modules
/// on demand, or follow work outside the event loop.
pub fn suits_worker(tree: &Tree) -> bool {
    let is_unfit = |node: Node| match node.text() {
        "__proto__" | "getPrototypeOf" | "setPrototypeOf" | "Function" | "Atomics"
        | "WebAssembly" => node.is_name(),
        "prototype" => node.is_name() && !is_of_a_named_class(node),
        "constructor" => node.field_name() == "property" && !is_only_looked_at(node),
        // As in `import(name)` and `import.meta`.
        "import" => node.parent().is_some_and(|parent| parent.is_any(&["import", "meta_property"])),
        _ => false,
    };
    // Our own code for a test of calls uses these words only on the program's own values.
    let is_ours = |node: Node| node.field("name").is_some_and(|name| name.text() == "__runCalls");
    let is_token = |node: &Node| node.children().next().is_none();
    !tree.is_unread() && !tree.root().outline(is_ours).filter(is_token).any(is_unfit)
}

/// As in `Array.prototype`, unless Node.js's own objects are of that class too. They would lack what
/// the program adds to it.
fn is_of_a_named_class(prototype: Node) -> bool {
    let Some(path) = prototype.parent() else { return false };
    let is_shared = |name: Node| ["Object", "Promise", "Uint8Array"].contains(&name.text());
    // As in `Object.prototype.hasOwnProperty.call`.
    let is_read = path.ancestors().take(2).all(|it| it.kind() == "member_expression");
    path.field("object").is_some_and(|it| it.kind() == "identifier" && (is_read || !is_shared(it)))
}

/// As in `this.constructor` and `shape.constructor.name`.
fn is_only_looked_at(constructor: Node) -> bool {
    let Some(path) = constructor.parent() else { return false };
    let member = path.parent().and_then(|it| it.field("property"));
    path.field("object").is_some_and(|it| it.kind() == "this")
        || member.is_some_and(|it| it.text() == "name")
}

#[cfg(any(fuzzing, test))]
pub fn inspect(text: &str) {
    let tree = parse_with(tree_sitter_javascript::LANGUAGE, text);
    is_module("", &tree);
    suits_worker(&tree);
    if let Some(form) = FunctionForm::find(&tree) {
        let line_ends = |text: &str| text.matches('\n').count();
        assert_eq!(line_ends(&form.script), line_ends(text), "line numbers must hold");
    }
}
