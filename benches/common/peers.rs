//! Other tools that do a like job.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::Result;

use super::{output_of, seconds};

const PACKAGES: [&str; 3] =
    ["online-judge-tools==11.5.1", "setuptools==80.9.0", "hypothesis==6.140.2"];

/// A Python environment that has them.
pub struct Peers(PathBuf);

impl Peers {
    pub fn install() -> Result<Self> {
        let peers = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers"));
        output_of(Command::new("python3").args(["-m", "venv"]).arg(&peers.0))?;
        output_of(peers.command("pip").args(["install", "--quiet"]).args(PACKAGES))?;
        Ok(peers)
    }

    pub fn command(&self, name: &str) -> Command {
        Command::new(self.0.join("bin").join(name))
    }

    /// The seconds that `oj test` takes to pass a program on the tests in `folder/test`.
    pub fn oj_test(&self, folder: &Path, program: &[OsString]) -> Result<f64> {
        let command = shlex::try_join(program.iter().filter_map(|word| word.to_str()))?;
        let mut oj = self.command("oj");
        oj.args(["test", "--silent", "--compare-mode=ignore-spaces-and-newlines"]);
        oj.args(["--command", &command]);
        // A fresh note of its last look for updates keeps `oj` off the network.
        let cache = folder.join("online-judge-tools");
        fs::create_dir_all(&cache)?;
        let note =
            serde_json::json!({ "time": jiff::Timestamp::now().as_second(), "version": "0" });
        let notes =
            serde_json::json!({ "online-judge-tools": note, "online-judge-api-client": note });
        fs::write(cache.join("pypi.json"), notes.to_string())?;
        seconds(oj.env("XDG_CACHE_HOME", folder).current_dir(folder).stdout(Stdio::null()), 0)
    }
}

/// The interpreter itself, since a version manager's shim would slow a rival down.
pub fn python() -> Result<OsString> {
    let ask = ["-c", "import sys; print(sys.executable)"];
    Ok(output_of(Command::new("python3").args(ask))?.trim().into())
}
