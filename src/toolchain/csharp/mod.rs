//! C#, without a project: the SDK's compiler is called directly.

mod build;
mod crash;
mod messages;
mod project;
mod rewrite;
#[cfg(test)]
mod tests;
mod usings;

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use crate::text::regex;
use crate::toolchain::common::{Environment, Installation, KeyboardUse, Query, Toolchain};

pub const TOOLCHAIN: Toolchain = Toolchain {
    grammar: || tree_sitter_c_sharp::LANGUAGE.into(),
    query: Query {
        commands: &["dotnet"],
        question: |command| command.args(["--list-sdks"]),
        read: read_installation,
        install: messages::INSTALL,
    },
    environment: Environment {
        fixed: &[
            ("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1"),
            ("DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY", "0"),
            // These two need a socket and a huge file, which the sandbox refuses.
            ("DOTNET_EnableDiagnostics", "0"),
            ("DOTNET_EnableWriteXorExecute", "0"),
        ],
        settings: &["mono"],
        locators: &["DOTNET_ROOT"],
        inherited: &[],
        selectors: &[],
        home_paths: &[],
        runtimes: &["dotnet"],
        shims: &[],
    },
    recipe: build::recipe,
    read_crash: crash::read_crash,
    crash_reader_order: 0,
    keyboard_uses: &[KeyboardUse {
        name: "Console.ReadKey",
        precautions: &["IsInputRedirected", "#if"],
        remedy: messages::READ_A_LINE,
    }],
    project: project::RULES,
    #[cfg(any(fuzzing, test))]
    inspect: |text| _ = rewrite::hosted_text(text, false),
};

/// Takes the newest SDK. Its parts are the compiler and the folder of reference assemblies.
fn read_installation(_: &Path, answer: &str) -> Option<Installation> {
    let sdks: Vec<_> = regex!(r"(?m)^((\d+)\.\S+) \[(.+)\]").captures_iter(answer).collect();
    sdks.iter().rev().find_map(|sdk| {
        let (version, major, folder) = (&sdk[1], &sdk[2], Path::new(&sdk[3]));
        let root = folder.parent()?;
        let packs = fs::read_dir(root.join("packs").join("Microsoft.NETCore.App.Ref")).ok()?;
        let references =
            packs.flatten().map(|it| it.path().join("ref").join(format!("net{major}.0")));
        let references = references.filter(|folder| folder.is_dir()).max()?;
        let compiler = folder.join(version).join("Roslyn").join("bincore").join("csc.dll");
        let (name, parts) = (format!("C# (.NET {major})"), vec![compiler, references]);
        Some(Installation { name, executable: root.join(format!("dotnet{EXE_SUFFIX}")), parts })
    })
}
