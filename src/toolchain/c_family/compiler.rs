//! The command lines that compile C and C++, old and new.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::source::local_includes;
use super::{sanitizer, uninitialised, visual_studio};
use crate::language::syntax::Tree;
use crate::language::{Language, Source, Staging};
use crate::text::words;
use crate::toolchain::common::{
    Build, BuildError, Context, executable_name, native, parse_with, staged, texts_of,
};

/// How the compiler is called for one of the two languages.
pub struct Dialect {
    pub grammar: fn() -> tree_sitter::Language,
    /// The name under which a lone file is compiled.
    source: &'static str,
    flags: &'static [&'static str],
    /// More flags, which the fallbacks leave out.
    first_try: &'static [&'static str],
    /// If the usual flags fail: phrases to look for in the errors, and the flags to try next.
    fallbacks: &'static [(&'static [&'static str], &'static [&'static str])],
}

pub const C: Dialect = Dialect {
    grammar: || tree_sitter_c::LANGUAGE.into(),
    source: "solution.c",
    // Newer compilers reject these, but judges have always accepted them.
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
        // The program defines one of those names itself.
        (&["undeclared.h"], &[]),
        (&["bool", "true", "false"], &["-include", "stdbool.h"]),
        (&["bool", "true", "false", "nullptr"], &["-std=gnu2x", "-include", "stdbool.h"]),
    ],
};

pub const CPP: Dialect = Dialect {
    grammar: || tree_sitter_cpp::LANGUAGE.into(),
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

/// What gives a program the library that it has on a judge. On Windows, `printf` would otherwise
/// come from an old library that lacks `%zu` and `%Lf`.
const LIBRARY_FLAGS: &[&str] =
    if cfg!(windows) { &["-D__USE_MINGW_ANSI_STDIO=1"] } else { &["-lm", "-pthread"] };

const DRIVER: &str = "turnwise-driver.h";

const NO_CONSOLE: &str = "no_console.c";

/// A program's files, as a compiler gets them.
#[derive(Clone)]
pub struct StagedFiles {
    dialect: &'static Dialect,
    pub staging: Staging,
    pub texts: Vec<String>,
    /// The arguments that name them.
    arguments: Vec<String>,
}

impl StagedFiles {
    pub fn of(source: &Source) -> Self {
        let is_c = source.language == Some(Language::C);
        let dialect = if is_c { &C } else { &CPP };
        let staging = Staging::by_name(&source.files, dialect.source);
        let texts = texts_of(source);
        if !source.has_several_files() {
            return Self { dialect, arguments: staging.paths.clone(), staging, texts };
        }
        let trees = texts.iter().map(|text| parse_with((dialect.grammar)(), text));
        let included = trees.flat_map(|tree| local_includes(&tree));
        let included: Vec<PathBuf> = included.map(PathBuf::from).collect();
        let is_compiled = |path: &Path| {
            let is_included = included.iter().any(|it| it.file_name() == path.file_name());
            Language::of_path(path).is_some() && !is_included
        };
        // Other compilers let a header define a variable for every file that includes it.
        let mut arguments = vec!["-fcommon".to_owned()];
        let folders: BTreeSet<_> = (0..texts.len()).map(|it| staging.folder_of(it)).collect();
        arguments.extend(folders.iter().map(|folder| format!("-iquote{folder}")));
        arguments.extend(folders.iter().map(|folder| format!("-idirafter{folder}")));
        arguments.push(if is_c { "-xc" } else { "-xc++" }.into());
        arguments.push(staging.paths[0].clone());
        arguments.extend(staging.paths[1..].iter().filter(|it| is_compiled(it.as_ref())).cloned());
        Self { dialect, staging, texts, arguments }
    }

    pub fn trees(&self) -> Vec<Tree> {
        self.texts.iter().map(|text| parse_with((self.dialect.grammar)(), text)).collect()
    }

    pub fn compile(&self, context: &Context, flags: &[&str]) -> Result<PathBuf, BuildError> {
        let compiler = |extra: &[&str]| {
            let launch = context.launch().env("CCACHE_DISABLE", "1");
            launch
                .args(["-w", "-pipe", "-DONLINE_JUDGE", "-idirafter", "include"])
                .args(["-include", uninitialised::FILE])
                .args(&self.arguments)
                .args([self.dialect.flags, flags, extra].concat())
                .args(no_console_flags(&self.texts))
                .args(native::stack_flags(context.options.limits.memory))
                .args(["-o", &executable_name()])
                .args(LIBRARY_FLAGS)
        };
        let headers = COMMON_HEADERS.split_whitespace();
        let umbrella: String = headers.map(|name| format!("#include <{name}>\n")).collect();
        let mut texts = self.texts.clone();
        let driver = context.driver().map(|it| it.text.as_str());
        // In one unit with the student's file, a function of the wrong type does not compile.
        if driver.is_some() {
            texts[0] += &format!("\n\n#include <{DRIVER}>\n");
        }
        let driver_path = format!("include/{DRIVER}");
        let source = staged(&self.staging, &texts);
        let mut build = Build::new(context, &source, compiler(self.dialect.first_try))
            .with_driver(&driver_path, driver)
            .with_files(&[
                ("include/bits/stdc++.h", &umbrella),
                ("include/gets.h", GETS),
                ("include/undeclared.h", UNDECLARED),
                ("include/switch.h", SWITCH),
                (NO_CONSOLE, include_str!("support/no_console.c")),
                (uninitialised::FILE, include_str!("support/fill.h")),
                native::OWN_STACK,
                (sanitizer::UNBUFFERED, include_str!("support/unbuffered.c")),
            ])
            .with_files(&visual_studio::PRECOMPILED_HEADERS.map(|header| (header, "")));
        build.source_errors = native::LINKER_ERRORS;
        build.unknown_flags = &["-std="];
        for (phrases, extra) in self.dialect.fallbacks {
            build = build.or_on(phrases, compiler(extra));
        }
        build.run()
    }
}

pub fn is_gcc(context: &Context) -> bool {
    context.installation.name.contains("GCC")
}

/// Programs from Windows often end with `system("pause")` or `getch()`. There, those would print a
/// line or wait for a key, and so fail a program that a judge accepts.
fn no_console_flags(texts: &[String]) -> &'static [&'static str] {
    let mut all_words = texts.iter().flat_map(|text| words(text));
    let may_pause =
        cfg!(windows) && all_words.any(|it| ["system", "getch", "_getch"].contains(&it));
    if may_pause { &[NO_CONSOLE, "-Wl,--wrap=system,--wrap=getch"] } else { &[] }
}
