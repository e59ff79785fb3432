//! A program given as a command: what it runs, and what it may read.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::error::Doing;
use super::launch::Launch;
use super::options::MIB;
use super::recipe::Recipe;
use super::{Error, Options, access, languages};

/// Variables that tell runtimes and version managers where things are. The paths in them become
/// readable.
const LOCATORS: &[&str] = &[
    "ASDF_DATA_DIR",
    "ASDF_DIR",
    "CLASSPATH",
    "CONDA_PREFIX",
    "DOTNET_ROOT",
    "GEM_HOME",
    "GEM_PATH",
    "GOROOT",
    "JAVA_HOME",
    "LD_LIBRARY_PATH",
    "NODE_PATH",
    "PERL5LIB",
    "PYENV_ROOT",
    "PYTHONHOME",
    "PYTHONPATH",
    "RUSTUP_HOME",
    "VIRTUAL_ENV",
];

const OTHER_VARIABLES: &[&str] =
    &["HOME", "USERPROFILE", "APPDATA", "PYENV_VERSION", "RBENV_VERSION", "RUSTUP_TOOLCHAIN"];

/// Where runtimes and version managers keep their files, in the user's home.
const HOME_PATHS: &[&str] = &[".local/lib", ".local/share/uv/python", ".rustup", ".tool-versions"];

/// Enough for any runtime, since we do not know which it is.
const RUNTIME_MEMORY: u64 = 96 * MIB;

/// The command's name for people, and how to run it.
pub fn recipe(words: &[OsString], options: &Options) -> Result<(String, Recipe), Error> {
    let name = words.first().map_or(OsStr::new(""), OsString::as_os_str);
    let here = env::current_dir().doing("find the current folder")?;
    let found = which::which(name).map_err(|_| not_runnable(name))?;
    let found = here.join(found);
    let mut launch = match languages::behind_shim(&found, &here, options)? {
        Some(toolchain) => toolchain.launch(),
        None => Launch::new(&found).reading(access::installation(&found)),
    };
    launch = launch
        .args(&words[1..])
        .inherit(LOCATORS)
        .inherit(OTHER_VARIABLES)
        .reading(named_folders(&words[1..]))
        .reading(tool_folders())
        .reading([&here, &found])
        .with_stack(options.limits.memory);
    launch.folder = Some(here);
    launch.is_tool = true;
    let recipe = Recipe::new(launch, RUNTIME_MEMORY, languages::read_any_trace);
    let name = Path::new(name).file_name().unwrap_or(name);
    Ok((name.to_string_lossy().into(), recipe))
}

fn not_runnable(name: &OsStr) -> Error {
    let shown = name.display();
    Error::CommandNotFound(match Path::new(name).is_file() {
        true => format!("{shown} (the file is not executable, or needs ./ before its name)"),
        false => shown.to_string(),
    })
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
        // The `//` of a comment in a script is no request for the whole disk.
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
    let mut folders: Vec<_> = LOCATORS.iter().flat_map(|name| listed(name)).collect();
    for folder in listed("PATH").iter().filter(|folder| folder.is_absolute()) {
        folders.push(access::installation_around(folder));
    }
    for runtime in ["python3", "node", "java", "dotnet"].iter().flat_map(which::which) {
        folders.extend(access::installation(&runtime));
    }
    if let Some(home) = env::home_dir() {
        folders.extend(HOME_PATHS.iter().map(|path| home.join(path)));
    }
    folders
}
