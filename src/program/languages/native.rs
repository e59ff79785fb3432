//! C and C++, old and new, with GCC or Clang.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::job::{BuildJob, as_author, optional, staged};
use super::native_source::{has_no_exit_code, line_with_name, local_includes};
use super::native_trace::read_trace;
use super::{no_console, sanitizer, stack, uninitialised, visual_studio};
use crate::check::{Language, Probe};
use crate::exercise::SourceFile;
use crate::program::build::{Build, BuildError, executable_name};
use crate::program::launch::Launch;
use crate::program::options::MIB;
use crate::program::platform::{CONVENTIONS, Status};
use crate::program::recipe::Recipe;
use crate::program::toolchain::{Toolchain, ToolchainQuery, follow_up};
use crate::program::{Error, Options, parse};
use crate::staging::Staging;
use crate::text::regex;

/// C or C++.
pub struct Dialect {
    pub query: ToolchainQuery,
    /// The name under which a lone file is compiled.
    source: &'static str,
    flags: &'static [&'static str],
    /// More flags, which the fallbacks leave out.
    first_try: &'static [&'static str],
    /// Flags for a source that the usual ones reject, each after the complaints that call for them.
    fallbacks: &'static [(&'static [&'static str], &'static [&'static str])],
}

pub const C: Dialect = Dialect {
    query: ToolchainQuery {
        language: Language::C,
        commands: &["gcc", "clang", "cc"],
        question: &["-v"],
        read: |command, answer| read_toolchain("C", &[], command, answer),
        install: match cfg!(windows) {
            true => visual_studio::INSTALL_GCC,
            false => "GCC or Clang, so that `gcc` or `clang` is on PATH",
        },
    },
    source: "solution.c",
    // Newer compilers make errors of what judges have always let pass.
    flags: &[
        // C17 is the same language, and the GCC 5 and 6 of many Windows machines lack that name.
        "-std=gnu11",
        "-Wno-implicit-int",
        "-Wno-implicit-function-declaration",
        "-Wno-int-conversion",
        "-Wno-incompatible-pointer-types",
        "-Wno-return-type",
        "-Wno-return-mismatch",
    ],
    first_try: &["-include", "include/undeclared.h"],
    fallbacks: &[
        // The program has a use of its own for one of those names.
        (&["undeclared.h"], &[]),
        (&["bool", "true", "false"], &["-include", "stdbool.h"]),
        (&["bool", "true", "false", "nullptr"], &["-std=gnu2x", "-include", "stdbool.h"]),
    ],
};

pub const CPP: Dialect = Dialect {
    query: ToolchainQuery {
        language: Language::Cpp,
        commands: &["g++", "clang++", "c++"],
        question: &["-v"],
        read: |command, answer| read_toolchain("C++", &["libstdc++.a"], command, answer),
        install: match cfg!(windows) {
            true => visual_studio::INSTALL_GCC,
            false => "GCC or Clang, so that `g++` or `clang++` is on PATH",
        },
    },
    source: "solution.cpp",
    // C++17, by the name that GCC 5 knows too.
    flags: &["-std=gnu++1z"],
    first_try: &[],
    fallbacks: &[
        // Such as a variable named `size` or `data`, which C++17 added to `std`.
        (&["ambiguous", "C++17 does not allow"], &["-std=gnu++14"]),
        (&["++2", "member named", "not a member of", "ranges", "erase"], &["-std=gnu++2b"]),
        // C++20, for a GCC before 11.
        (&["++2", "member named", "not a member of", "ranges", "erase"], &["-std=gnu++2a"]),
        (&["gets"], &["-include", "include/gets.h"]),
    ],
};

/// The standards have dropped `gets`, but the libraries still have it.
const GETS: &str = "extern \"C\" char *gets(char *);\n";

/// Old C calls these without a declaration. The compiler would then take each result for an `int`,
/// which cuts a pointer in half.
const UNDECLARED: &str = "char *gets(char *); char *strtok(char *, const char *); \
    double atof(const char *); long long atoll(const char *);\n";

/// A thousand reads of a variable compile faster than a thousand calls.
const SWITCH: &str = "int tw_pick(int); extern int tw_variant;\n#define tw_picked() tw_variant\n";

/// What `bits/stdc++.h` stands for where the library is not GCC's.
const COMMON_HEADERS: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath \
    complex cstdint cstdio cstdlib cstring ctime deque fstream functional iomanip iostream \
    iterator limits list map memory numeric optional queue random regex set sstream stack \
    stdexcept string string_view tuple unordered_map unordered_set utility vector";

/// Its parts are the static C library and the other `libraries`, if it has them all.
fn read_toolchain(
    language: &str,
    libraries: &[&str],
    command: &Path,
    answer: &str,
) -> Option<Toolchain> {
    // Such a Clang has Visual Studio's library and linker, and takes other flags.
    if regex!(r"Target: \S+-msvc").is_match(answer) {
        return None;
    }
    let version = regex!(r"\b(gcc|clang)[ -][^\d\n]{1,12} (\d+)\.").captures_iter(answer).last()?;
    let maker = if &version[1] == "gcc" { "GCC" } else { "Clang" };
    let locate = |library| {
        let path = follow_up(command, &format!("-print-file-name={library}"))?;
        Some(PathBuf::from(path.trim())).filter(|path| path.is_absolute())
    };
    let libraries = [CONVENTIONS.c_library].into_iter().chain(libraries.iter().copied());
    Some(Toolchain {
        name: format!("{language} ({maker} {})", &version[2]),
        executable: command.into(),
        parts: libraries.map(locate).collect::<Option<_>>().unwrap_or_default(),
    })
}

/// A program's files, as a compiler gets them.
#[derive(Clone)]
struct StagedFiles {
    staging: Staging,
    texts: Vec<String>,
    /// The arguments that name them.
    arguments: Vec<String>,
}

/// A program that compiles, with all that its special forms are made from.
struct Built {
    dialect: &'static Dialect,
    toolchain: Toolchain,
    files: StagedFiles,
    folder: PathBuf,
    stack: u64,
    /// In old C, `main` may end without one.
    has_exit_code: bool,
    /// How many are uninitialised.
    variables: usize,
}

impl Built {
    /// `zeros` says which uninitialised variables start at zero. If it is empty, none does.
    fn launch(&self, folder: &Path, zeros: &[bool]) -> Launch {
        uninitialised::with_zeros(launch(&self.toolchain, folder).with_stack(self.stack), zeros)
    }

    fn recipe(&self, zeros: &[bool]) -> Recipe {
        let mut recipe = Recipe::new(self.launch(&self.folder, zeros), 8 * MIB, read_trace);
        if !self.has_exit_code {
            recipe.is_crash = |status| matches!(status, Status::Fault(_));
        }
        Recipe { staging: self.files.staging.clone(), ..recipe }
    }

    fn probe(&self, probe: &Probe, options: &Options) -> Result<Option<Recipe>, Error> {
        let Self { dialect, toolchain, files, stack, .. } = self;
        let build = |flags| optional(dialect.compile(toolchain, files, flags, *stack, options));
        let for_writes = sanitizer::flags_for_writes(toolchain.name.contains("GCC"));
        let recipe = match probe {
            Probe::Zeros(zeros) => Some(self.recipe(zeros)),
            Probe::Sanitizers => build(sanitizer::FLAGS)?
                .map(|folder| sanitizer::recipe(self.launch(&folder, &vec![true; self.variables]))),
            Probe::Writes { finds_line } => build(&for_writes)?
                .map(|folder| sanitizer::recipe_for_writes(self.launch(&folder, &[]), *finds_line)),
        };
        Ok(recipe.map(|recipe| Recipe { staging: files.staging.clone(), ..recipe }))
    }
}

impl Dialect {
    pub fn recipe(&'static self, job: &BuildJob) -> Result<Recipe, BuildError> {
        let as_written = self.files(job);
        let has_exit_code =
            self.query.language != Language::C || !has_no_exit_code(&as_written.texts[0]);
        let mut files = as_written.clone();
        let mut variables =
            uninitialised::fill(self.query.language, &mut files.texts, &files.staging);
        let mut built = self.link(job, &files);
        // Errors must quote the author's own text. That also serves where our calls do not compile.
        let is_rejected = matches!(built, Err(BuildError::Rejected(_)));
        if is_rejected && !variables.is_empty() && !job.options.switched {
            (files, variables) = (as_written, Vec::new());
            built = self.link(job, &files);
        }
        let built = built.map_err(|error| error.reworded(|it| self.reword(it, &files)));
        let folder = as_author(&files.staging, built)?;

        let program = Built {
            dialect: self,
            toolchain: job.toolchain.clone(),
            files,
            folder,
            stack: job.options.limits.memory,
            has_exit_code,
            variables: variables.len(),
        };
        let mut recipe = Recipe { uninitialised: variables, ..program.recipe(&[]) };
        if cfg!(windows) && !job.options.switched {
            let warning = |file: &SourceFile| {
                visual_studio::warning(&file.name, &parse(self.query.language, &file.text))
            };
            recipe.warnings.extend(job.source.files.iter().find_map(warning));
        }
        recipe.probes = Some(Box::new(move |probe, options| program.probe(probe, options)));
        Ok(recipe)
    }

    fn link(&self, job: &BuildJob, files: &StagedFiles) -> Result<PathBuf, BuildError> {
        let link = |flags: &[&str]| {
            let flags = [&optimisation_flags(job), flags].concat();
            self.compile(job.toolchain, files, &flags, job.options.limits.memory, job.options)
        };
        // Loading shared libraries takes longer than most runs, and Windows may find wrong ones.
        match job.toolchain.parts.is_empty() {
            true => link(&[]),
            false => link(&["-static"]).or_else(|error| match error {
                // A name that the library also has is harmless in a dynamic link.
                BuildError::Rejected(text) if text.contains("multiple definition") => link(&[]),
                BuildError::Machine(Error::BrokenToolchain { .. }) => link(&[]),
                error => Err(error),
            }),
        }
    }

    fn files(&self, job: &BuildJob) -> StagedFiles {
        let staging = Staging::by_name(job.source, self.source);
        let texts = job.texts();
        if !job.source.has_several_files() {
            return StagedFiles { arguments: staging.paths.clone(), staging, texts };
        }
        let language = self.query.language;
        let included = texts.iter().flat_map(|text| local_includes(&parse(language, text)));
        let included: Vec<PathBuf> = included.map(PathBuf::from).collect();
        let is_compiled = |path: &Path| {
            let is_included = included.iter().any(|it| it.file_name() == path.file_name());
            Language::of_path(path).is_some() && !is_included
        };
        // Other compilers let a header define a variable for all who include it.
        let mut arguments = vec!["-fcommon".to_owned()];
        let folders: BTreeSet<&str> =
            (0..texts.len()).map(|file| staging.folder_of(file)).collect();
        arguments.extend(folders.iter().map(|folder| format!("-iquote{folder}")));
        arguments.extend(folders.iter().map(|folder| format!("-idirafter{folder}")));
        arguments.push(if language == Language::C { "-xc" } else { "-xc++" }.into());
        arguments.push(staging.paths[0].clone());
        arguments.extend(staging.paths[1..].iter().filter(|it| is_compiled(it.as_ref())).cloned());
        StagedFiles { staging, texts, arguments }
    }

    fn compile(
        &self,
        toolchain: &Toolchain,
        files: &StagedFiles,
        flags: &[&str],
        stack: u64,
        options: &Options,
    ) -> Result<PathBuf, BuildError> {
        let compiler = |extra: &[&str]| {
            let launch = toolchain.launch().env("CCACHE_DISABLE", "1");
            launch
                .args(["-w", "-pipe", "-DONLINE_JUDGE", "-idirafter", "include"])
                .args(["-include", uninitialised::FILE])
                .args(&files.arguments)
                .args([self.flags, flags, extra].concat())
                .args(no_console::flags(&files.texts))
                .args(stack::link_flags(stack))
                .args(["-o", &executable_name()])
                .args(CONVENTIONS.c_flags)
        };
        let headers = COMMON_HEADERS.split_whitespace();
        let umbrella: String = headers.map(|name| format!("#include <{name}>\n")).collect();
        let source = staged(&files.staging, &files.texts);
        let mut build = Build::new(toolchain, &source, compiler(self.first_try))
            .with_file("include/bits/stdc++.h", &umbrella)
            .with_file("include/gets.h", GETS)
            .with_file("include/undeclared.h", UNDECLARED)
            .with_file("include/switch.h", SWITCH)
            .with_file("include/switch.c", include_str!("../workers/switch/switch.c"))
            .with_file(no_console::FILE, no_console::SOURCE)
            .with_file(uninitialised::FILE, uninitialised::SOURCE)
            .with_file(stack::FILE, stack::SOURCE)
            .with_file(sanitizer::UNBUFFERED, include_str!("../workers/unbuffered.c"));
        for header in visual_studio::PRECOMPILED_HEADERS {
            build = build.with_file(header, "");
        }
        for (clues, extra) in self.fallbacks {
            build = build.or_on(clues, compiler(extra));
        }
        build.run(options)
    }

    /// A compiler's complaint, without what concerns only how we build it.
    fn reword(&self, complaint: &str, files: &StagedFiles) -> String {
        // An older GCC does not know all our flags, and says so beside any error.
        let ours = regex!(r"(?m)^.*(unrecognized command.line option|At top level:$).*\n?");
        let complaint = ours.replace_all(complaint, "");
        // The linker speaks of temporary files and offsets, and gives no line.
        let missing = regex!(r#"undefined reference to `(.+)'|"_?(.+)", referenced from"#);
        let missing = missing.captures_iter(&complaint);
        let missing: BTreeSet<&str> =
            missing.filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str())).collect();
        let paths = &files.staging.paths;
        let trees: Vec<_> = files.texts.iter().map(|it| parse(self.query.language, it)).collect();
        let advice = |(path, tree): (&String, _)| visual_studio::advice(path, tree, &complaint);
        let mut lines: Vec<String> = paths.iter().zip(&trees).flat_map(advice).collect();
        if missing.is_empty() {
            lines.push(complaint.trim_end().to_owned());
        }
        for name in missing.into_iter().filter(|name| !visual_studio::owns(name)) {
            // A C++ name comes with its parameters.
            let bare = name.split('(').next().and_then(|it| it.rsplit("::").next()).unwrap_or(name);
            let place = |(path, tree)| Some(format!("{path}:{}", line_with_name(tree, bare)?));
            let place = paths.iter().zip(&trees).find_map(place).unwrap_or(paths[0].clone());
            lines.push(match name {
                // MinGW's start-up code asks for this if it finds no `main`.
                "main" | "WinMain" | "WinMain@16" => {
                    format!("{}: there is no function `main`", paths[0])
                }
                _ => format!("{place}: `{name}` is used, but it is defined nowhere"),
            });
        }
        lines.join("\n")
    }
}

fn optimisation_flags(job: &BuildJob) -> Vec<&'static str> {
    if !job.options.switched {
        return vec![if job.options.unoptimised { "-O0" } else { "-O2" }];
    }
    let mut flags = vec!["-O0", "-include", "include/switch.h", "include/switch.c"];
    // GCC takes longer to quote the library's templates than to compile.
    if job.toolchain.name.contains("GCC") {
        flags.push("-fno-diagnostics-show-caret");
    }
    // So that a variable without a value does not hold what some variant left behind.
    if regex!(r"GCC (1[2-9]|[2-9]\d)|Clang (1[6-9]|[2-9]\d)").is_match(&job.toolchain.name) {
        flags.push("-ftrivial-auto-var-init=zero");
    }
    flags
}

/// Starts the executable in a build's folder.
pub fn launch(toolchain: &Toolchain, folder: &Path) -> Launch {
    toolchain.launch_other(&folder.join(executable_name())).reading([folder])
}
