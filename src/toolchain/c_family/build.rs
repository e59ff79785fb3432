//! Compiles a program in C or C++, and says how to run it.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::thread;

use super::compiler::{StagedFiles, is_gcc};
use super::crash::read_crash;
use super::messages::Rejection;
use super::source::{has_no_exit_code, line_with_name};
use super::{sanitizer, uninitialised, visual_studio};
use crate::check::Probe;
use crate::language::{Language, Source, SourceFile};
use crate::process::{Launch, MIB, Role, Status};
use crate::text::regex;
use crate::toolchain::common::{
    Build, BuildError, Context, Error, Purpose, Recipe, as_author, native, parse_with,
};

const SWITCH: &str = include_str!("support/switch.c");
const FORK_SERVER: &str = include_str!("support/fork_server.c");

pub fn recipe(source: &Source, context: &Context) -> Result<Recipe, BuildError> {
    let as_written = StagedFiles::of(source);
    let is_c = source.language == Some(Language::C);
    let (mut files, trees) = (as_written.clone(), as_written.trees());
    let driver = context.driver().map(|it| parse_with(tree_sitter_c::LANGUAGE, &it.text));
    let has_exit_code = !is_c || !has_no_exit_code(driver.as_ref().unwrap_or(&trees[0]));
    let mut variables = uninitialised::fill(&mut files.texts, &trees, &files.staging);
    // The sanitized build is needed soon, and another core can make it meanwhile.
    let is_probed = matches!(context.mode.purpose, Purpose::Original | Purpose::Proof);
    let is_wanted = is_probed && context.mode.workshop.is_some() && context.options.jobs > 1;
    let (mut built, mut sanitized) = thread::scope(|scope| {
        let other = is_wanted.then(|| scope.spawn(|| files.compile(context, sanitizer::FLAGS)));
        (link(context, &files), other.and_then(|it| it.join().ok()?.ok()))
    });
    // Errors must quote the author's own text. This also helps if our added calls do not compile.
    let is_rejected = matches!(built, Err(BuildError::Rejected(_)));
    if is_rejected && !variables.is_empty() && !context.mode.is_schemata() {
        (files, variables, sanitized) = (as_written, Vec::new(), None);
        built = link(context, &files);
    }
    if let Err(BuildError::Rejected(message)) = &mut built {
        *message = reword(message, &files, context.driver());
    }
    let folder = as_author(&files.staging, built)?;

    let is_crash: fn(&Status) -> bool =
        if has_exit_code { |_| true } else { |it| matches!(it, Status::Fault(_)) };
    let original = Original { context: context.clone(), files, folder, sanitized, is_crash };
    let mut recipe = Recipe { uninitialised: variables, ..original.recipe(&[]) };
    let all_zero = vec![true; recipe.uninitialised.len()];
    if cfg!(windows) && !context.mode.is_schemata() {
        let mut parsed = source.files.iter().zip(&trees);
        let warning = parsed.find_map(|(file, tree)| visual_studio::warning(&file.name, tree));
        recipe.warnings.extend(warning);
    }
    if has_fork_server(context) {
        let launch =
            Launch { role: Role::ForkServer, ..recipe.launch.clone().env("TW_WORKER", "1") };
        recipe.workers.push(Box::new(move || Some(launch.clone())));
    }
    recipe.probes = Some(Box::new(move |probe| original.probe(probe, &all_zero)));
    Ok(recipe)
}

/// A program that compiles, kept so that it can be probed for undefined behaviour.
struct Original {
    context: Context,
    files: StagedFiles,
    folder: PathBuf,
    /// The folder of the build for [`Probe::Sanitizers`], if it has been made.
    sanitized: Option<PathBuf>,
    /// In old C, `main` may end without an exit code. Then only a signal is a crash.
    is_crash: fn(&Status) -> bool,
}

impl Original {
    /// `zeros` says which uninitialised variables start at zero. If it is empty, none does.
    fn recipe(&self, zeros: &[bool]) -> Recipe {
        let recipe = Recipe::new(self.launch(&self.folder, zeros), 8 * MIB, read_crash);
        Recipe { staging: self.files.staging.clone(), is_crash: self.is_crash, ..recipe }
    }

    /// `None` if the compiler lacks the sanitizers.
    fn probe(&self, probe: &Probe, all_zero: &[bool]) -> Result<Option<Recipe>, Error> {
        let flags = match probe {
            Probe::Zeros(zeros) => return Ok(Some(self.recipe(zeros))),
            Probe::Sanitizers => sanitizer::FLAGS.to_vec(),
            Probe::Writes { .. } => sanitizer::flags_for_writes(is_gcc(&self.context)),
        };
        let made = self.sanitized.clone().filter(|_| matches!(probe, Probe::Sanitizers));
        let folder = match made.map_or_else(|| self.files.compile(&self.context, &flags), Ok) {
            Ok(folder) => folder,
            Err(BuildError::Rejected(_)) => return Ok(None),
            Err(BuildError::Machine(Error::BrokenToolchain { .. })) => return Ok(None),
            Err(BuildError::Machine(error)) => return Err(error),
        };
        let recipe = match *probe {
            Probe::Writes { finds_line } => {
                sanitizer::recipe_for_writes(self.launch(&folder, &[]), finds_line)
            }
            _ => sanitizer::recipe(self.launch(&folder, all_zero)),
        };
        Ok(Some(Recipe { staging: self.files.staging.clone(), ..recipe }))
    }

    fn launch(&self, folder: &Path, zeros: &[bool]) -> Launch {
        uninitialised::with_zeros(native::launch(&self.context, folder), zeros)
    }
}

fn link(context: &Context, files: &StagedFiles) -> Result<PathBuf, BuildError> {
    let parts = [(SWITCH, context.mode.is_schemata()), (FORK_SERVER, has_fork_server(context))];
    let (mut context, mut objects) = (context.clone(), Vec::new());
    for (part, _) in parts.into_iter().filter(|&(_, is_needed)| is_needed) {
        let object = compiled_once(&context, part)?;
        objects.extend(["-xnone".to_owned(), object.to_string_lossy().into()]);
        context.tool = context.tool.reading([object]);
    }
    let mut usual = optimisation_flags(&context);
    usual.extend(objects.iter().map(String::as_str));
    let link = |flags: &[&str]| files.compile(&context, &[&usual, flags].concat());
    // A static link takes as long as a hundred runs.
    let has_few_runs = context.mode.purpose == Purpose::Unscreened && cfg!(unix);
    if context.installation.parts.is_empty() || has_few_runs {
        return link(&[]);
    }
    // Loading shared libraries takes longer than most runs, and Windows may find wrong ones.
    match link(&["-static"]) {
        // A name that the library also has is harmless in a dynamic link.
        Err(BuildError::Rejected(text)) if text.contains("multiple definition") => link(&[]),
        Err(BuildError::Machine(Error::BrokenToolchain { .. })) => link(&[]),
        built => built,
    }
}

/// The object file of our own `source`, from the cache.
fn compiled_once(context: &Context, source: &str) -> Result<PathBuf, BuildError> {
    let context = context.cached();
    let compiler = context.launch().args(["-w", "-O2", "-c", "support.c", "-o", "support.o"]);
    Ok(Build::new(&context, &[("support.c", source)], compiler).run()?.join("support.o"))
}

/// A verdict rests on real processes, so only mutants have one. It cannot pass on arguments.
fn has_fork_server(context: &Context) -> bool {
    let has_many_runs = matches!(context.mode.purpose, Purpose::Schemata | Purpose::Proof);
    cfg!(target_os = "linux") && has_many_runs && !context.options.interface.has_files
}

fn optimisation_flags(context: &Context) -> Vec<&'static str> {
    if !context.mode.is_schemata() {
        return vec![if context.mode.unoptimised { "-O0" } else { "-O2" }];
    }
    let mut flags = vec!["-O0", "-include", "include/switch.h"];
    // GCC takes longer to quote the library's templates than to compile.
    if is_gcc(context) {
        flags.push("-fno-diagnostics-show-caret");
    }
    // So that a variable without a value does not hold what another mutant left behind.
    if regex!(r"GCC (1[2-9]|[2-9]\d)|Clang (1[6-9]|[2-9]\d)").is_match(&context.installation.name) {
        flags.push("-ftrivial-auto-var-init=zero");
    }
    flags
}

/// A compiler's errors, without the parts that are only about how we build.
fn reword(errors: &str, files: &StagedFiles, driver: Option<&SourceFile>) -> String {
    // An older GCC does not know all our flags, and says so beside any error.
    let ours = regex!(r"(?m)^.*(unrecognized command.line option|At top level:$).*\n?");
    let errors = ours.replace_all(errors, "");
    // The line that includes the teacher's driver is ours.
    let include = regex!(r"(?m)^In file included from .*:\n(driver\.)");
    let errors = include.replace_all(&errors, "$1");
    // The linker names temporary files and offsets, and gives no line.
    let missing = regex!(r#"undefined reference to `(.+)'|"_?(.+)", referenced from"#);
    let missing = missing.captures_iter(&errors);
    let missing: BTreeSet<&str> =
        missing.filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str())).collect();
    let (paths, trees) = (&files.staging.paths, files.trees());
    let advice = |(path, tree): (&String, _)| visual_studio::advice(path, tree, &errors);
    let mut lines: Vec<String> = paths.iter().zip(&trees).flat_map(advice).collect();
    if missing.is_empty() {
        lines.push(errors.trim_end().to_owned());
    }
    for name in missing.into_iter().filter(|name| !visual_studio::owns(name)) {
        // A C++ name comes with its parameters.
        let bare = name.split('(').next().and_then(|it| it.rsplit("::").next()).unwrap_or(name);
        let place = |(path, tree)| Some(format!("{path}:{}", line_with_name(tree, bare)?));
        let place = paths.iter().zip(&trees).find_map(place);
        let is_for_driver = place.is_none() && driver.is_some_and(|it| it.text.contains(bare));
        let place = place.unwrap_or(paths[0].clone());
        lines.push(match name {
            // MinGW's start-up code asks for this if it finds no `main`.
            "main" | "WinMain" | "WinMain@16" => {
                Rejection::NoMain { file: driver.map_or(&paths[0], |it| &it.name) }.to_string()
            }
            _ if is_for_driver => Rejection::NoFunction { file: &paths[0], name }.to_string(),
            _ => Rejection::Undefined { place: &place, name }.to_string(),
        });
    }
    lines.join("\n")
}
