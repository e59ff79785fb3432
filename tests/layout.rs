//! Holds `src/` to the two rules of docs/architecture.md that the compiler cannot check.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use regex_lite::Regex;
use walkdir::WalkDir;

type Module = Vec<String>;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).unwrap()
}

/// The code of each module, without comments or tests.
fn modules() -> BTreeMap<Module, String> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let no_code =
        regex(r#"(?m)^\s*//.*$|"[^"\n]*crate::.*"|^#\[cfg\(test\)\]\nmod \w+ \{(?s:.*?)^\}"#);
    let mut modules = BTreeMap::new();
    for entry in WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        let inner = path.strip_prefix(&root).unwrap().with_extension("");
        let names = inner.iter().map(|name| name.to_str().unwrap().to_owned());
        let module: Module = names.filter(|name| name != "mod" && name != "lib").collect();
        let is_test =
            |name: &String| ["tests", "testing", "conformance", "fuzzing"].contains(&&**name);
        if path.extension().is_some_and(|it| it == "rs") && !module.iter().any(is_test) {
            let text = fs::read_to_string(&path).unwrap();
            modules.insert(module, no_code.replace_all(&text, "").into_owned());
        }
    }
    modules
}

/// Each path in `code`, with `a::{b, c}` spelled out as `a::b` and `a::c`.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let mut paths = Vec::new();
    for found in regex(r"((?:\w+::)+)(?:\{([^}]*)\}|(\w+))").captures_iter(code) {
        let start = found.get(1).unwrap().as_str().split_terminator("::");
        let ends = found.get(2).or(found.get(3)).unwrap().as_str().split(',');
        for end in ends.filter_map(|end| end.split_whitespace().next()) {
            paths.push(start.clone().chain(end.split("::")).collect());
        }
    }
    paths
}

/// The module that defines what `path` names in `from`, if it is one of ours.
fn resolve(modules: &BTreeMap<Module, String>, from: &Module, path: &[&str]) -> Option<Module> {
    let mut at = from.clone();
    for (index, &name) in path.iter().enumerate() {
        match name {
            "crate" => at.clear(),
            "super" => drop(at.pop()),
            "self" => {}
            _ if modules.contains_key(&[&at[..], &[name.into()]].concat()) => at.push(name.into()),
            _ if index == 0 => return None,
            _ => {
                let imports = modules[&at].split(';').filter(|it| it.contains("use "));
                let import = imports.flat_map(paths).find(|it| it.last() == Some(&name));
                let import = import.filter(|import| at != *from || import != path);
                return import.and_then(|import| resolve(modules, &at, &import)).or(Some(at));
            }
        }
    }
    Some(at)
}

#[test]
fn no_files_or_folders_use_each_other_in_a_circle() {
    let modules = modules();
    // Between the entries of one folder. Its `mod.rs` is one of them.
    let mut uses = BTreeSet::new();
    for (from, code) in &modules {
        for to in paths(code).iter().filter_map(|path| resolve(&modules, from, path)) {
            let shared = from.iter().zip(&to).take_while(|(one, other)| one == other).count();
            let entry = |module: &Module| match module.get(..=shared) {
                Some(names) => names.join("/"),
                None => module.join("/") + "/mod.rs",
            };
            uses.extend((*from != to).then(|| (entry(from), entry(&to))));
        }
    }
    assert!(uses.contains(&("locate".into(), "check".into())), "no paths were understood");
    let circular = uses.iter().filter(|(from, to)| reached(&uses, to).contains(from));
    let lines: Vec<_> = circular.map(|(from, to)| format!("{from} uses {to}")).collect();
    assert!(lines.is_empty(), "{}", lines.join("\n"));
}

/// All that `start` uses, directly or not.
fn reached<'a>(uses: &'a BTreeSet<(String, String)>, start: &'a String) -> BTreeSet<&'a String> {
    let (mut reached, mut next) = (BTreeSet::new(), vec![start]);
    while let Some(entry) = next.pop() {
        if reached.insert(entry) {
            next.extend(uses.iter().filter(|(from, _)| from == entry).map(|(_, to)| to));
        }
    }
    reached
}

#[test]
fn a_language_is_named_only_in_its_two_folders_and_the_lists() {
    let modules = modules();
    let list = &modules[&["language", "languages"].map(String::from).to_vec()];
    let entries: Vec<[&str; 2]> =
        regex(r"(\w+) => (\w+),").captures_iter(list).map(|found| found.extract().1).collect();
    assert!(entries.contains(&["Python", "python"]), "the list was not understood");
    let mut names = vec![r"C#|C\+\+".to_owned()];
    for [variant, folder] in &entries {
        // A lone `C` is also a drive, a locale and an ABI.
        let word = if variant.len() > 1 { "" } else { "Language::" };
        names.push(format!(r"\b{word}{variant}\b|\b{folder}::"));
    }
    let name = regex(&names.join("|"));
    let may_name = |module: &Module| match module.iter().map(String::as_str).collect::<Vec<_>>()[..]
    {
        ["language", "languages"] | ["toolchain", "list" | "c_family", ..] => true,
        ["language" | "toolchain", folder, ..] => entries.iter().any(|[_, it]| *it == folder),
        _ => false,
    };
    let shared = modules.iter().filter(|(module, _)| !may_name(module));
    let found =
        shared.filter_map(|(module, code)| Some((module.join("/"), name.find(code)?.as_str())));
    assert_eq!(found.collect::<Vec<_>>(), []);
}
