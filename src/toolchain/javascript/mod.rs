//! JavaScript, on Node.js: a script, an ES module, or a function for a judge to call.

mod build;
mod messages;
mod project;
#[cfg(test)]
mod tests;

use std::path::Path;

use crate::language;
use crate::toolchain::common::{Environment, Installation, Query, Toolchain};

pub const TOOLCHAIN: Toolchain = Toolchain {
    grammar: || tree_sitter_javascript::LANGUAGE.into(),
    query: Query {
        commands: &["node", "nodejs"],
        question: |command| {
            command.args(["-p", "process.versions.node.split('.')[0] + '\\n' + process.execPath"])
        },
        read: read_installation,
        install: messages::INSTALL,
    },
    environment: Environment {
        fixed: &[],
        settings: &[],
        locators: &["NODE_PATH"],
        inherited: &[],
        selectors: &["NODENV_"],
        home_paths: &[],
        runtimes: &["node"],
        shims: &["node"],
    },
    recipe: build::recipe,
    read_crash: language::javascript::read_crash,
    crash_reader_order: 2,
    // The build warns of these, along with the other things that a judge lacks.
    keyboard_uses: &[],
    project: project::RULES,
    #[cfg(any(fuzzing, test))]
    inspect: build::inspect,
};

fn read_installation(_: &Path, answer: &str) -> Option<Installation> {
    let mut lines = answer.lines();
    let (version, executable) = (lines.next()?, lines.next()?.into());
    Some(Installation { name: format!("Node.js {version}"), executable, parts: Vec::new() })
}
