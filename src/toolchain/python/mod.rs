//! Python, as a script or a Jupyter notebook.

mod build;
mod messages;
mod notebook;
mod project;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use crate::language;
use crate::process::Launch;
use crate::toolchain::common::{Environment, Installation, KeyboardUse, Query, Toolchain};

pub const TOOLCHAIN: Toolchain = Toolchain {
    grammar: || tree_sitter_python::LANGUAGE.into(),
    query: Query {
        // The Store's stubs for `python` and `python3` fail when given arguments, and so are
        // skipped. `py` comes after `python` because it knows nothing of an active conda environment.
        commands: if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] },
        question: ask,
        read: read_installation,
        install: messages::INSTALL,
    },
    environment: Environment {
        fixed: &[("PYTHONUTF8", "1"), ("PYTHONHASHSEED", "0"), ("PYTHONDONTWRITEBYTECODE", "1")],
        settings: &["pypy", "python"],
        locators: &["PYENV_ROOT", "PYTHONHOME", "PYTHONPATH", "VIRTUAL_ENV"],
        inherited: &["PYENV_VERSION"],
        selectors: &["PYENV_", "PY_"],
        home_paths: &[".local/share/uv/python"],
        runtimes: &["python3"],
        shims: &["python", "python3"],
    },
    recipe: build::recipe,
    read_crash: language::python::read_crash,
    crash_reader_order: 0,
    keyboard_uses: &[KeyboardUse {
        name: "msvcrt.getch",
        precautions: &["ImportError", "isatty"],
        remedy: messages::READ_A_LINE,
    }],
    project: project::RULES,
    #[cfg(any(fuzzing, test))]
    inspect: |text| _ = build::suits_worker(text),
};

fn ask(command: Launch) -> Launch {
    let script = "import site, sys; print('%d.%d' % sys.version_info[:2], sys.executable, \
        sys.prefix, sys.base_prefix, site.getusersitepackages(), sep='\\n')";
    // Or else Windows's `py` would download a Python, if it has none.
    command.args(["-I", "-Xutf8", "-c", script]).env("PYTHON_MANAGER_AUTOMATIC_INSTALL", "false")
}

fn read_installation(_: &Path, answer: &str) -> Option<Installation> {
    let mut lines = answer.lines();
    let (version, executable) = (lines.next()?, lines.next()?);
    // An older one may come before the one that the student uses.
    version.strip_prefix("3.")?.parse::<u32>().ok().filter(|&minor| minor >= 8)?;
    let folders = lines.take(3).map(PathBuf::from);
    let parts = folders.filter(|folder| folder.parent().is_some() && folder.is_dir()).collect();
    Some(Installation { name: format!("Python {version}"), executable: executable.into(), parts })
}
