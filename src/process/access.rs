//! Works out which paths a confined program may read.

use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs, io};

/// What every program needs to read in order to start.
const SYSTEM_FOLDERS: &[&str] = &[
    "/usr",
    "/bin",
    "/sbin",
    "/lib",
    "/lib32",
    "/lib64",
    "/nix/store",
    "/gnu/store",
    "/snap",
    "/home/linuxbrew/.linuxbrew",
    "/proc",
    "/sys/devices/system",
    "/sys/fs/cgroup",
    "/sys/kernel/mm",
    "/dev/random",
    "/dev/urandom",
    "/dev/zero",
    "/etc/ssl/openssl.cnf",
    "/etc/pki/tls/openssl.cnf",
];

/// Prefixes of the entries in `/etc` that any program may read. Others may hold secrets.
const SETTINGS: &[&str] = &[
    "alternatives",
    "crypto-policies",
    "group",
    "ld.so.",
    "ld-musl",
    "locale",
    "localtime",
    "nsswitch.conf",
    "os-release",
    "passwd",
    "perl",
    "php",
    "timezone",
];

static SYSTEM: LazyLock<Vec<PathBuf>> =
    LazyLock::new(|| real(SYSTEM_FOLDERS).chain(real(&settings(SETTINGS))).collect());

/// The entries in `/etc` whose names start with one of `prefixes`.
pub fn settings(prefixes: &[&str]) -> Vec<PathBuf> {
    let is_wanted = |name: &str| prefixes.iter().any(|start| name.starts_with(start));
    let entries = fs::read_dir("/etc").into_iter().flatten().flatten();
    entries.filter(|it| is_wanted(&it.file_name().to_string_lossy())).map(|it| it.path()).collect()
}

/// Holds the builds of all programs, so a program may read only its own part.
pub fn cache_root() -> io::Result<PathBuf> {
    if cfg!(test) {
        // Beside the test binary, so that tests leave the user's cache alone.
        return Ok(std::env::current_exe()?.with_file_name("turnwise-test-cache"));
    }
    crate::home::cache_dir()
}

/// The system's paths and `wanted`, without `hidden`, other programs' builds
/// and the dot files in the user's home. A wanted path inside one of those stays readable.
pub fn readable(wanted: &[PathBuf], hidden: &[PathBuf]) -> Vec<PathBuf> {
    let mut hidden: Vec<_> = real(hidden).collect();
    hidden.extend(cache_root().ok().and_then(|root| root.canonicalize().ok()));
    let home = home();
    let mut granted = Vec::new();
    for path in SYSTEM.iter().cloned().chain(real(wanted)) {
        grant(path, &hidden, home.as_deref(), &mut granted);
    }
    granted.sort();
    granted.dedup_by(|inner, outer| inner.starts_with(outer));
    granted
}

/// Landlock can only allow, so a folder that holds something hidden is granted entry by entry.
fn grant(path: PathBuf, hidden: &[PathBuf], home: Option<&Path>, granted: &mut Vec<PathBuf>) {
    if hidden.contains(&path) {
        return;
    }
    let mut guarded = hidden.iter().map(PathBuf::as_path).chain(home);
    if !guarded.any(|inner| inner.starts_with(&path)) {
        return granted.push(path);
    }
    for entry in fs::read_dir(&path).into_iter().flatten().flatten() {
        let is_setting = home == Some(&path) && entry.file_name().as_encoded_bytes()[0] == b'.';
        // A rule on a link would open up whatever it points to.
        if !is_setting && entry.file_type().is_ok_and(|kind| !kind.is_symlink()) {
            grant(entry.path(), hidden, home, granted);
        }
    }
}

/// The folders that an executable needs: where it was installed, both as named and behind links.
pub fn installation(executable: &Path) -> Vec<PathBuf> {
    let places = [executable.to_owned()].into_iter().chain(executable.canonicalize());
    places.filter_map(|place| Some(installation_around(place.parent()?))).collect()
}

/// The installation that a folder of executables belongs to, or the folder alone where its
/// parent is a place for the user's own files.
pub fn installation_around(folder: &Path) -> PathBuf {
    let is_conda = |root: &&Path| root.join("conda-meta").is_dir();
    let holds_commands = ["bin", "shims"].iter().any(|name| folder.ends_with(name));
    let root = folder.ancestors().find(is_conda);
    let root = root.or(folder.parent().filter(|_| holds_commands));
    let is_personal = |root: &Path| {
        root.parent().is_none()
            || root.ends_with(".local")
            || root.ends_with(".cargo")
            || home().is_some_and(|home| home.starts_with(root))
    };
    root.filter(|root| !is_personal(root)).unwrap_or(folder).into()
}

fn home() -> Option<PathBuf> {
    env::home_dir()?.canonicalize().ok()
}

fn real(paths: &[impl AsRef<Path>]) -> impl Iterator<Item = PathBuf> {
    paths.iter().flat_map(fs::canonicalize)
}
