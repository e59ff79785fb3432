//! Compiles a Java program, and says how to run it.

use super::crash::read_crash;
use super::messages;
use super::structure::{PLAIN_STEM, Structure, as_driver};
use crate::language::{self, Source, Staging};
use crate::process::{Launch, MIB, Role, run_tool};
use crate::toolchain::common::{Build, BuildError, Context, Recipe, as_author, staged, texts_of};

/// No class has this name, so it cannot be mistaken for a file of the student's.
const DRIVER: &str = "driver-0.java";
const SWITCH: &str = "TurnwiseSwitch.java";
const WORKER_FILES: [(&str, &str); 3] = [
    ("Host.java", include_str!("support/Host.java")),
    ("Standin.java", include_str!("support/Standin.java")),
    ("StandinIO.java", include_str!("support/StandinIO.java")),
];

/// Tuned for a short run on one core, and independent of the user's locale.
const VM_FLAGS: &[&str] = &[
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-Xshare:auto",
    "-Xlog:disable",
    "-XX:-PrintWarnings",
    "-Xss8m",
    "-Dfile.encoding=UTF-8",
    "-Dline.separator=\n",
    "-Dstdin.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];

pub fn recipe(source: &Source, context: &Context) -> Result<Recipe, BuildError> {
    let structure = Structure::of(&source.files[0].text);
    let staging = stage(source, &structure);
    let texts = texts_of(source);
    let mut files = staged(&staging, &texts);
    let mut compiler = javac(context).args(&staging.paths);
    let mut java = java(context);
    if context.mode.is_schemata() {
        files.push((SWITCH, include_str!("support/TurnwiseSwitch.java")));
        compiler = compiler.arg(SWITCH);
        // Report all errors at once. Flow errors are otherwise hidden until the rest are fixed.
        compiler = compiler.args(["-Xmaxerrs", "5000", "-XDshould-stop.ifError=FLOW", "-g:none"]);
        // A worker loads the classes again for each run.
        java = java.args(["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"]);
    }
    let driver =
        context.driver().map(|it| as_driver(&it.text, &texts[0], context.mode.is_schemata()));
    let compiler = compiler.args(driver.as_ref().map(|_| DRIVER));
    let mut build = Build::new(context, &files, compiler).with_driver(DRIVER, driver.as_deref());
    build.warm_compiler = Some(warm_javac);
    let folder = as_author(&staging, build.run())?;
    let Some(main_class) = driver.map_or(structure, |it| Structure::of(&it)).main_class else {
        let name = context.driver().map_or(source.name(), |it| &it.name);
        return Err(BuildError::Rejected(format!("{name}: {}", messages::NO_MAIN)));
    };
    let classes = folder.join("classes");
    let java = java.reading([&folder]);
    let start = |java: Launch| java.arg("-cp").arg(&classes).arg(&main_class);
    // A class that Java cannot find in our folder must not be reported as a crash.
    if cfg!(windows) && !classes.as_os_str().is_ascii() {
        let dry_run = run_tool(start(java.clone().arg("--dry-run")), &context.options)?;
        if dry_run.output.contains("ClassNotFoundException") {
            return Err(context.broken(messages::UNREADABLE_CACHE.into()).into());
        }
    }
    let launch = start(java.clone());
    let mut recipe =
        Recipe { staging, ..Recipe::new(launch, 128 * MIB, read_crash).starting_in(250) };
    let context = context.cached();
    recipe.workers.push(Box::new(move || {
        let java = with_own_classes(&context, java.clone(), &WORKER_FILES)?;
        let launch = java.arg("turnwise.Host").arg(&classes).arg(&main_class);
        Some(Launch { role: Role::Host, ..launch })
    }));
    Ok(recipe)
}

/// A public class must be in a file of its name. A trace names no folder, so files without a public
/// class are numbered.
fn stage(source: &Source, first: &Structure) -> Staging {
    // With a folder, its path cannot be mistaken for the end of another.
    let folder = if source.has_several_files() { language::FOLDER } else { "" };
    let mut paths = vec![format!("{folder}{}.java", first.file_stem)];
    for (number, file) in source.files.iter().enumerate().skip(1) {
        let stem = Structure::of(&file.text).file_stem;
        let suffix = if stem == PLAIN_STEM { format!("-{number}") } else { String::new() };
        paths.push(format!("{folder}{number}/{stem}{suffix}.java"));
    }
    Staging::new(&source.files, paths)
}

fn javac(context: &Context) -> Launch {
    let launch = context.launch().args(VM_FLAGS);
    launch
        .args(["-m", "jdk.compiler/com.sun.tools.javac.Main"])
        .args(["-encoding", "UTF-8", "-g", "-nowarn", "-proc:none", "-d", "classes"])
        // Joining strings the modern way costs more at start-up than a whole run.
        .arg("-XDstringConcat=inline")
}

fn warm_javac(context: &Context) -> Option<Launch> {
    let files = [("Compiler.java", include_str!("support/Compiler.java"))];
    let java = with_own_classes(context, context.launch().args(VM_FLAGS), &files)?;
    Some(java.arg("turnwise.Compiler"))
}

/// Compiles our own `files`, and makes them the class path of `java`.
fn with_own_classes(context: &Context, java: Launch, files: &[(&str, &str)]) -> Option<Launch> {
    let compiler = javac(context).args(files.iter().map(|(name, _)| name));
    let folder = Build::new(context, files, compiler).run().ok()?;
    Some(java.reading([&folder]).arg("-cp").arg(folder.join("classes")))
}

fn java(context: &Context) -> Launch {
    // The young generation is extra, so that one array can take all that the limit allows.
    let heap = format!("-Xmx{}m", context.options.limits.memory / MIB + 24);
    context.launch().args(VM_FLAGS).args([&heap, "-Xms24m", "-Xmn16m"])
}
