//! Java, under any package, class and file name.

mod build;
mod crash;
mod messages;
mod project;
mod structure;
#[cfg(test)]
mod tests;

use std::env::consts::EXE_SUFFIX;
use std::path::Path;

use crate::text::{capture, regex};
use crate::toolchain::common::{Environment, Installation, KeyboardUse, Query, Toolchain};

pub const TOOLCHAIN: Toolchain = Toolchain {
    grammar: || tree_sitter_java::LANGUAGE.into(),
    query: Query {
        // Not `java`, which may be a runtime without a compiler.
        commands: &["javac"],
        // Its path may not be ASCII, so ask for UTF-8. Java 19 renamed the second flag.
        question: |command| {
            command.args([
                "-J-XshowSettings:properties",
                "-J-Dsun.stderr.encoding=UTF-8",
                "-J-Dstderr.encoding=UTF-8",
                "-version",
            ])
        },
        read: read_installation,
        install: messages::INSTALL,
    },
    environment: Environment {
        fixed: &[],
        settings: &["java"],
        locators: &["CLASSPATH", "JAVA_HOME"],
        inherited: &[],
        selectors: &["JENV_"],
        home_paths: &[],
        runtimes: &["java"],
        shims: &[],
    },
    recipe: build::recipe,
    read_crash: crash::read_crash,
    crash_reader_order: 0,
    keyboard_uses: &[
        KeyboardUse {
            name: "System.console",
            precautions: &["= null"],
            remedy: messages::READ_A_LINE,
        },
        KeyboardUse {
            name: "JOptionPane.showInputDialog",
            precautions: &[],
            remedy: messages::READ_A_LINE,
        },
    ],
    project: project::RULES,
    #[cfg(any(fuzzing, test))]
    inspect: |text| _ = structure::Structure::of(text),
};

fn read_installation(_: &Path, answer: &str) -> Option<Installation> {
    let home = Path::new(capture(regex!(r"java\.home = (.*)"), answer)?.trim());
    let version = capture(regex!(r"java\.specification\.version = (\d\d+)"), answer)?;
    let executable = home.join("bin").join(format!("java{EXE_SUFFIX}"));
    Some(Installation { name: format!("Java {version}"), executable, parts: vec![home.into()] })
}
