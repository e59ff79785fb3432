//! A program given as a command: what it runs, and what it may read.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::messages::Message;
use crate::interface::Misfit;
use crate::process::{Doing, Launch, MIB, Options, access};
use crate::toolchain::common::{Error, Recipe};
use crate::toolchain::{self, gather};

/// These three lists add to each language's `Environment`. They cover general version managers,
/// and languages that can only be checked as commands.
const LOCATORS: &[&str] = &[
    "ASDF_DATA_DIR",
    "ASDF_DIR",
    "CONDA_PREFIX",
    "GEM_HOME",
    "GEM_PATH",
    "GOROOT",
    "LD_LIBRARY_PATH",
    "PERL5LIB",
];
const INHERITED: &[&str] = &["HOME", "USERPROFILE", "APPDATA", "RBENV_VERSION"];
const HOME_PATHS: &[&str] = &[".local/lib", ".tool-versions"];

/// Enough for any runtime, since we do not know which it is.
const RUNTIME_MEMORY: u64 = 96 * MIB;

/// The command's name for people, and how to run it.
pub fn recipe(words: &[OsString], options: &Options) -> Result<(String, Recipe), Error> {
    // It runs in the user's folder, and a test's files must not be put there.
    if options.interface.has_files {
        return Err(Misfit::NoSource.into());
    }
    let name = words.first().map_or(OsStr::new(""), OsString::as_os_str);
    let here = env::current_dir().doing("find the current folder")?;
    let found = here.join(which::which(name).map_err(|_| not_runnable(name))?);
    let launch = match toolchain::behind_shim(&found, &here, options)? {
        Some(installation) => installation.launch(),
        None => Launch::new(&found).reading(access::installation(&found)),
    };
    let launch = toolchain::for_any_runtime(launch)
        .args(&words[1..])
        .inherit(INHERITED)
        .inherit(locators().chain(gather(|it| it.environment.inherited)))
        .reading(named_folders(&words[1..]))
        .reading(tool_folders())
        .reading([&here, &found]);
    let launch =
        Launch { folder: Some(here), is_tool: true, stack: options.limits.memory, ..launch };
    let recipe = Recipe::new(launch, RUNTIME_MEMORY, toolchain::read_any_crash).starting_in(250);
    let name = Path::new(name).file_name().unwrap_or(name);
    Ok((name.to_string_lossy().into(), recipe))
}

fn locators() -> impl Iterator<Item = &'static str> {
    gather(|it| it.environment.locators).chain(LOCATORS.iter().copied())
}

fn not_runnable(name: &OsStr) -> Error {
    let shown = name.display().to_string();
    let is_file = Path::new(name).is_file();
    Error::CommandNotFound(if is_file { Message::NotExecutable(shown).to_string() } else { shown })
}

/// The folders that the arguments name, and those of the files that they name.
fn named_folders(args: &[OsString]) -> Vec<PathBuf> {
    let values = args.iter().filter_map(|arg| Some(arg.to_str()?.split_once('=')?.1.as_ref()));
    let lists = args.iter().map(OsString::as_os_str).chain(values);
    let paths = lists.flat_map(|list| env::split_paths(list).chain([list.into()]));
    let mut folders = Vec::new();
    // As in the class path `lib/*`.
    for path in paths.map(|path| if path.ends_with("*") { path.with_file_name("") } else { path }) {
        if path.is_file() {
            folders.extend(path.parent().map(Path::to_owned));
        }
        // The `//` of a comment in a script must not grant access to the whole disk.
        if path.parent().is_some() {
            folders.push(path);
        }
    }
    folders
}

/// All that a script may start by name, and what that needs in turn.
fn tool_folders() -> Vec<PathBuf> {
    let listed =
        |name: &str| env::split_paths(&env::var_os(name).unwrap_or_default()).collect::<Vec<_>>();
    let mut folders: Vec<_> = locators().flat_map(listed).collect();
    let on_path = listed("PATH").into_iter().filter(|folder| folder.is_absolute());
    folders.extend(on_path.map(|folder| access::installation_around(&folder)));
    let runtimes = gather(|it| it.environment.runtimes).flat_map(which::which);
    folders.extend(runtimes.flat_map(|runtime| access::installation(&runtime)));
    if let Some(home) = env::home_dir() {
        let own = gather(|it| it.environment.home_paths);
        folders.extend(own.chain(HOME_PATHS.iter().copied()).map(|path| home.join(path)));
    }
    folders
}
