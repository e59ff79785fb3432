//! Finds the names and headers that only Visual Studio has.

use super::messages::{OWN_NAMES, REMOVE_HEADER, Rejection, windows_only};
use super::source::line_with_name;
use crate::language::Warning;
use crate::language::syntax::{Node, Tree, line_at};
use crate::text::{regex, words};

/// A new project includes one of these. SoftUni's judge drops that line, so here they are empty.
pub const PRECOMPILED_HEADERS: [&str; 2] = ["include/pch.h", "include/stdafx.h"];

/// Headers that only Windows has.
const OWN_HEADERS: [&str; 3] = ["conio.h", "tchar.h", "windows.h"];

pub fn owns(name: &str) -> bool {
    OWN_NAMES.iter().any(|(own, _)| *own == name)
}

/// A sentence for each such name in `tree` that the compiler's `errors` is about.
pub fn advice(file: &str, tree: &Tree, errors: &str) -> Vec<String> {
    let (mut advice, mut has_secure_variant) = (Vec::new(), false);
    for (name, remedy) in OWN_NAMES {
        // Apple's linker puts `_` before a name.
        if words(errors).any(|word| word == *name || word.strip_prefix('_') == Some(name))
            && let Some(line) = line_with_name(tree, name)
        {
            advice.push(Rejection::VisualStudioName { file, line, name, remedy });
            has_secure_variant |= name.ends_with("_s");
        }
    }
    advice.extend(has_secure_variant.then_some(Rejection::AllowInVisualStudio));
    let errors = errors.to_lowercase();
    let says = |header: &str, ending: &str| errors.contains(&format!("{header}{ending}"));
    let is_missing = |it: &&str| says(it, ": no such file") || says(it, "' file not found");
    let missing = OWN_HEADERS.into_iter().filter(is_missing);
    advice.extend(missing.map(|header| Rejection::WindowsHeader { file, header }));
    advice.iter().map(Rejection::to_string).collect()
}

/// For a file that has compiled on Windows, with something in it that a judge on Linux lacks.
pub fn warning(file: &str, tree: &Tree) -> Option<Warning> {
    // With a macro or a condition, the author may have handled that already.
    let text = tree.text();
    if regex!(r"#\s*if.*(_WIN|_MSC_VER|ONLINE_JUDGE)").is_match(text) {
        return None;
    }
    let macros = regex!(r"#\s*define\s+(\w+)").captures_iter(text);
    let macros: Vec<&str> = macros.filter_map(|found| Some(found.get(1)?.as_str())).collect();
    let mut names = OWN_NAMES.iter().filter(|(name, _)| !macros.contains(name));
    let name = names.find_map(|&(name, remedy)| Some((name, line_with_name(tree, name)?, remedy)));
    let header = |node: Node| {
        let name = node.text().trim_matches(['<', '>']);
        let name = OWN_HEADERS.into_iter().find(|own| own.eq_ignore_ascii_case(name))?;
        Some((name, line_at(text, node.range().start), REMOVE_HEADER))
    };
    let mut includes = tree.root().of_kind(&["system_lib_string"]);
    let (name, line, remedy) = name.or_else(|| includes.find_map(header))?;
    Some(windows_only(name, file, line, remedy))
}
