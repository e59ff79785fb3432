//! What C and C++ from Visual Studio hold that other compilers do not know.

use super::native_source::line_with_name;
use crate::check::Warning;
use crate::syntax::{Node, Tree, line_at};
use crate::text::{regex, words};

/// A new project includes one of these. SoftUni's judge drops that line, so here they are empty.
pub const PRECOMPILED_HEADERS: [&str; 2] = ["include/pch.h", "include/stdafx.h"];

/// Completes "install …" on Windows. Visual Studio's compiler takes much that a judge's does not.
pub const INSTALL_GCC: &str = "MinGW-w64, so that `gcc` and `g++` are on PATH. Turnwise cannot use \
    Visual Studio's compiler, but it can check what you have built there, without naming a line:\n  \
    turnwise check --game memory -- x64\\Debug\\YourProject.exe";

/// Each name, and what to do in its place.
const OWN_NAMES: &[(&str, &str)] = &[
    ("scanf_s", "Write `scanf`, without the sizes that follow `%s` and `%c`."),
    ("sscanf_s", "Write `sscanf`, without the sizes that follow `%s` and `%c`."),
    ("fscanf_s", "Write `fscanf`, without the sizes that follow `%s` and `%c`."),
    ("printf_s", "Write `printf`."),
    ("fprintf_s", "Write `fprintf`."),
    ("sprintf_s", "Write `snprintf`, with the array's size after the array."),
    ("gets_s", "Write `fgets(line, sizeof line, stdin)`, which keeps the line's end."),
    ("strcpy_s", "Write `strcpy`, without the size."),
    ("strncpy_s", "Write `strncpy`, without the size of the target."),
    ("strcat_s", "Write `strcat`, without the size."),
    ("strtok_s", "Write `strtok`, without the last argument."),
    ("memcpy_s", "Write `memcpy`, without the size of the target."),
    ("_strdup", "Write `strdup`."),
    ("_stricmp", "Write `strcasecmp`."),
    ("_itoa", "Write `sprintf(text, \"%d\", number)`."),
    ("_itoa_s", "Write `sprintf(text, \"%d\", number)`."),
    ("_getch", "Remove it: a judge presses no key at the end."),
    ("__int64", "Write `long long`."),
    ("_tmain", "Write `int main()`."),
];

/// Headers that only Windows has.
const OWN_HEADERS: [&str; 3] = ["conio.h", "tchar.h", "windows.h"];

pub fn owns(name: &str) -> bool {
    OWN_NAMES.iter().any(|(own, _)| *own == name)
}

/// A sentence for each such name in `tree` that the compiler's `complaint` is about.
pub fn advice(file: &str, tree: &Tree, complaint: &str) -> Vec<String> {
    let mut advice = Vec::new();
    for (name, remedy) in OWN_NAMES {
        // Apple's linker puts `_` before a name.
        if words(complaint).any(|word| word == *name || word.strip_prefix('_') == Some(name))
            && let Some(line) = line_with_name(tree, name)
        {
            advice
                .push(format!("{file}:{line}: `{name}` is Visual Studio's own, so GCC lacks it."));
            advice.push(format!("  {remedy}"));
        }
    }
    if advice.iter().any(|line| line.contains("_s`")) {
        advice.push("For Visual Studio to take that, make this the file's first line:".into());
        advice.push("  #define _CRT_SECURE_NO_WARNINGS".into());
    }
    let complaint = complaint.to_lowercase();
    for header in OWN_HEADERS {
        let is_missing = complaint.contains(&format!("{header}: no such file"))
            || complaint.contains(&format!("{header}' file not found"));
        if is_missing {
            advice.push(format!("{file}: `{header}` is only on Windows. Remove it and its calls."));
        }
    }
    advice
}

/// For a file that has compiled on Windows, with something in it that a judge on Linux lacks.
pub fn warning(file: &str, tree: &Tree) -> Option<Warning> {
    // With a macro or a condition, the author may have seen to that.
    let text = tree.text();
    if regex!(r"#\s*if.*(_WIN|_MSC_VER|ONLINE_JUDGE)").is_match(text) {
        return None;
    }
    let macros = regex!(r"#\s*define\s+(\w+)").captures_iter(text);
    let macros: Vec<&str> = macros.filter_map(|found| Some(found.get(1)?.as_str())).collect();
    let mut names = OWN_NAMES.iter().filter(|(name, _)| !macros.contains(name));
    let name = names.find_map(|&(name, remedy)| Some((name, line_with_name(tree, name)?, remedy)));
    let header = || {
        let mut includes = tree.root().descendants().filter(|it| it.kind() == "system_lib_string");
        let header = |node: Node| {
            let name = node.text().trim_matches(['<', '>']);
            let name = OWN_HEADERS.into_iter().find(|own| own.eq_ignore_ascii_case(name))?;
            Some((name, line_at(text, node.range().start), "Remove it and its calls."))
        };
        includes.find_map(header)
    };
    let (name, line, remedy) = name.or_else(header)?;
    let message = format!(
        "`{name}` on line {line} of {file} is only on Windows, so a judge that runs Linux will \
         not compile it. {remedy}"
    );
    Some(Warning::new("windows-only", message))
}
