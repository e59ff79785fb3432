//! C and C++, old and new, with GCC or Clang.

use std::path::{Path, PathBuf};

use super::{
    Job, capture,
    code::{self, Syntax},
    optional, sanitizer,
};
use crate::program::{
    Error, Language, Options,
    build::{Build, Refusal, executable_name},
    launch::Launch,
    options::MIB,
    platform::Status,
    recipe::{Cause, Recipe},
    toolchain::{Search, Toolchain, follow_up},
};

/// C or C++.
pub struct Dialect {
    pub search: Search,
    source: &'static str,
    flags: &'static [&'static str],
    /// Flags for a source that the usual ones reject, each after the complaints that call for them.
    fallbacks: &'static [(&'static [&'static str], &'static [&'static str])],
}

pub const C: Dialect = Dialect {
    search: Search {
        language: Language::C,
        commands: &["gcc", "clang", "cc"],
        question: &["-v"],
        read: |command, answer| read_toolchain("C", &["libc.a"], command, answer),
        install: "GCC or Clang, so that `gcc` or `clang` is on PATH",
    },
    source: "solution.c",
    // Newer compilers make errors of what judges have always let pass.
    flags: &[
        "-std=gnu17",
        "-Wno-implicit-int",
        "-Wno-implicit-function-declaration",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-return-type",
        "-Wno-return-mismatch",
    ],
    fallbacks: &[(&["bool", "true", "false", "nullptr"], &["-std=gnu2x", "-include", "stdbool.h"])],
};

pub const CPP: Dialect = Dialect {
    search: Search {
        language: Language::Cpp,
        commands: &["g++", "clang++", "c++"],
        question: &["-v"],
        read: |command, answer| read_toolchain("C++", &["libc.a", "libstdc++.a"], command, answer),
        install: "GCC or Clang, so that `g++` or `clang++` is on PATH",
    },
    source: "solution.cpp",
    flags: &["-std=gnu++17"],
    fallbacks: &[
        // Such as a variable named `size` or `data`, which C++17 added to `std`.
        (&["ambiguous", "C++17 does not allow"], &["-std=gnu++14"]),
        (&["++2", "member named", "not a member of", "ranges", "erase"], &["-std=gnu++2b"]),
        (&["gets"], &["-include", "include/gets.h"]),
    ],
};

/// The standards have dropped `gets`, but the libraries still have it.
const GETS: &str = "extern \"C\" char *gets(char *);\n";

/// What `bits/stdc++.h` stands for where the library is not GCC's.
const COMMON_HEADERS: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath \
    complex cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip iostream \
    iterator limits list map memory numeric optional queue random regex set sstream stack \
    stdexcept string string_view tuple unordered_map unordered_set utility vector";

/// Its parts are the static `libraries`, if it has them all.
fn read_toolchain(
    language: &str,
    libraries: &[&str],
    command: &Path,
    answer: &str,
) -> Option<Toolchain> {
    let version = regex!(r"\b(gcc|clang)[ -][^\d\n]{1,12} (\d+)\.").captures_iter(answer).last()?;
    let maker = if &version[1] == "gcc" { "GCC" } else { "Clang" };
    let locate = |library| {
        let path = follow_up(command, &format!("-print-file-name={library}"))?;
        Some(PathBuf::from(path.trim())).filter(|path| path.is_absolute())
    };
    Some(Toolchain {
        name: format!("{language} ({maker} {})", &version[2]),
        executable: command.into(),
        parts: libraries.iter().map(locate).collect::<Option<_>>().unwrap_or_default(),
    })
}

impl Dialect {
    pub fn recipe(&'static self, job: &Job) -> Result<Recipe, Refusal> {
        let link = |flags| self.compile(job.toolchain, job.text, flags, job.options);
        // Loading shared libraries takes longer than most runs.
        let built = match job.toolchain.parts.is_empty() {
            true => link(&["-O2"]),
            false => link(&["-O2", "-static"]).or_else(|refusal| match refusal {
                // A name that the library also has is harmless in a dynamic link.
                Refusal::Rejected(text) if text.contains("multiple definition") => link(&["-O2"]),
                Refusal::Fault(Error::BrokenToolchain { .. }) => link(&["-O2"]),
                refusal => Err(refusal),
            }),
        };
        let folder = job.as_author(self.source, built)?;
        let mut recipe = Recipe::new(launch(job.toolchain, &folder), 8 * MIB, read_trace);
        let code = code::bare(job.text, Syntax::C);
        if regex!(r"\bvoid\s+main\s*\(").is_match(&code) {
            // Its exit code is whatever a register held.
            recipe.is_crash = |status| matches!(status, Status::Fault(_));
        }
        let (toolchain, text) = (job.toolchain.clone(), job.text.to_owned());
        recipe.sanitized = Some(Box::new(move |options| {
            let built = optional(self.compile(&toolchain, &text, sanitizer::FLAGS, options))?;
            Ok(built.map(|folder| sanitizer::recipe(launch(&toolchain, &folder))))
        }));
        Ok(recipe)
    }

    fn compile(
        &self,
        toolchain: &Toolchain,
        text: &str,
        flags: &[&str],
        options: &Options,
    ) -> Result<PathBuf, Refusal> {
        let compiler = |extra: &[&str]| {
            let launch = toolchain.launch().env("CCACHE_DISABLE", "1");
            launch
                .args(["-w", "-pipe", "-DONLINE_JUDGE", "-idirafter", "include"])
                .args([self.flags, flags, extra].concat())
                .args([self.source, "-o", &executable_name(), "-lm", "-pthread"])
        };
        let headers = COMMON_HEADERS.split_whitespace();
        let umbrella: String = headers.map(|name| format!("#include <{name}>\n")).collect();
        let mut build = Build::new(toolchain, self.source, text, compiler(&[]))
            .with_file("include/bits/stdc++.h", &umbrella)
            .with_file("include/gets.h", GETS);
        for (clues, extra) in self.fallbacks {
            build = build.or_on(clues, compiler(extra));
        }
        build.run(options)
    }
}

/// Starts the executable in a build's folder.
pub fn launch(toolchain: &Toolchain, folder: &Path) -> Launch {
    toolchain.launch_other(&folder.join(executable_name())).reading([folder])
}

pub fn read_trace(stderr: &str) -> Option<Cause> {
    let thrown = regex!(
        r"throwing an instance of '(.+)'(?:\n +what\(\): +(.*))?|uncaught exception of type (\S+?)(?:: (.*))?\n"
    );
    if let Some(thrown) = thrown.captures(stderr) {
        let kind = thrown.get(1).or(thrown.get(3))?.as_str();
        return Some(match thrown.get(2).or(thrown.get(4)) {
            _ if kind == "std::bad_alloc" => Cause::OutOfMemory,
            Some(what) => Cause::crash(&format!("{kind}: {}", what.as_str()), None),
            None => Cause::crash(&format!("uncaught exception of type {kind}"), None),
        });
    }
    if let Some(found) =
        regex!(r"solution\.c(?:pp)?:(\d+): .*: (Assertion .* failed)").captures(stderr)
    {
        return Some(Cause::crash(&found[2], found[1].parse().ok()));
    }
    let abort = regex!(
        r"(?m)^(?:\*\*\* )?(stack smashing detected|buffer overflow detected|(?:free|malloc)\(\): .*|double free .*)"
    );
    Some(Cause::crash(capture(abort, stderr)?, None))
}
