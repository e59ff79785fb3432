//! JavaScript's function form: a file that holds a function, to be called with the input's lines.
//!
//! It is rewritten, line for line, into a script that reads standard input.

use std::ops::Range;

use super::code::{self, Syntax, end_of_bracket};

/// Given to a function that has no name of its own.
const UNNAMED: &str = "__solution";

pub struct FunctionForm {
    /// The file as a valid script: its function has a name, and nothing is exported.
    pub script: String,
    /// The same with code that calls the function.
    pub called: String,
    pub has_sample_calls: bool,
}

/// A function that is declared at the top level.
struct Function<'a> {
    name: &'a str,
    span: Range<usize>,
    /// Just after the brace that opens its body, if it has one.
    body: Option<usize>,
    takes_input: bool,
}

impl FunctionForm {
    /// `None` for a program that reads its input by itself, or that has no function to call.
    pub fn find(text: &str) -> Option<Self> {
        let code = code::bare(text, Syntax::JavaScript);
        if reads_input(text, &code) || regex!(r#"(?m)^\s*import[\s{*"']"#).is_match(&code) {
            return None;
        }
        let exported = super::capture(
            regex!(
                r"(?:\bmodule\.exports\s*=\s*\{?|\bexport\s+default\s)\s*([\w$]+)\s*(?:[;}\n]|$)"
            ),
            &code,
        );
        let script = as_script(text, &code);
        let code = code::bare(&script, Syntax::JavaScript);
        let functions = functions(&code);
        let used_outside = |function: &Function| {
            mentions(&code, function.name).any(|at| {
                let line = code[..at].rsplit('\n').next().unwrap_or_default();
                !functions.iter().any(|other| other.span.contains(&at)) && !line.contains("exports")
            })
        };
        let entry = functions.iter().max_by_key(|function| {
            let others = functions.iter().filter(|other| other.name != function.name);
            let is_helper = others
                .into_iter()
                .any(|other| mentions(&code[other.span.clone()], function.name).next().is_some());
            let is_exported = exported == Some(function.name);
            let size = function.span.len();
            (function.takes_input, is_exported, !is_helper, used_outside(function), size)
        });
        let entry = entry.filter(|entry| entry.takes_input)?;
        Some(Self {
            called: called(&script, &code, entry),
            has_sample_calls: used_outside(entry),
            script,
        })
    }
}

fn reads_input(text: &str, code: &str) -> bool {
    let reader = regex!(
        r"\b(readFileSync|readFile|readSync|createReadStream|createInterface|openStdin)\s*\("
    );
    reader.is_match(code) || text.contains("process") && regex!(r"\bstdin\b").is_match(code)
}

/// Gives a bare function a name, and takes away what only a module may say.
fn as_script(text: &str, code: &str) -> String {
    let depths = code::depths(code);
    let unnamed = regex!(
        r"(?m)^[ \t]*((?:export\s+default\s+|(?:module\.)?exports(?:\.[\w$]+)?\s*=\s*)?)(?:\(\s*)?(?:async\s+)?(?:function\s*\(|(?:\([^()]*\)|[\w$]+)\s*=>)"
    );
    let named_export = regex!(
        r"(?m)^[ \t]*((?:module\.)?exports(?:\.[\w$]+)?\s*=\s*)(?:async\s+)?function\s+[\w$]"
    );
    let export = regex!(
        r"(?m)^[ \t]*(export\s*\{[^}]*\}|export\s+default\s+[\w$]+\s*(?:;|$)|export\s+(?:default\s)?)"
    );
    let starts_statement =
        |at: usize| depths[at] == 0 && !code[..at].trim_end().ends_with(['=', '>', ',']);
    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for pattern in [unnamed, named_export, export] {
        for found in pattern.captures_iter(code).filter_map(|found| found.get(1)) {
            if starts_statement(found.start())
                && edits.iter().all(|(at, _)| at.start != found.start())
            {
                let lines = "\n".repeat(found.as_str().matches('\n').count());
                let name = format!(";var {UNNAMED}{} = ", edits.len());
                let name = if std::ptr::eq(pattern, unnamed) { &name } else { "" };
                edits.push((found.range(), format!("{name}{lines}")));
            }
        }
    }
    edits.sort_by_key(|(at, _)| at.start);
    edits.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    let mut script = text.to_owned();
    for (at, replacement) in edits.into_iter().rev() {
        script.replace_range(at, &replacement);
    }
    if script.starts_with("#!") {
        script.replace_range(..2, "//");
    }
    script
}

fn functions(code: &str) -> Vec<Function<'_>> {
    const MOST: usize = 200;
    let depths = code::depths(code);
    let head = regex!(
        r"\b(?:const|let|var)\s+([^\s=(){}\[\],;]+)\s*=\s*(?:async\b\s*)?(?:\(?\s*function\b[^(]*\(|\(|([\w$]+)\s*=>)|\bfunction\s+([^\s(*]+)\s*\(|(?m:^)([\w$]+)\s*=\s*(?:function\b[^(]*)?\("
    );
    let heads = head.captures_iter(code).filter_map(|head| {
        let whole = head.get(0).filter(|whole| depths[whole.start()] == 0)?;
        let name = head.get(1).or(head.get(3)).or(head.get(4))?.as_str();
        let (parameters, after) = match head.get(2) {
            Some(single) => (single.as_str(), single.end()),
            None => {
                let end = end_of_bracket(&depths, whole.end() - 1);
                (code.get(whole.end()..end - 1)?, end)
            }
        };
        let opening = regex!(r"\A\s*(?:=>\s*\{|\{|=>)").find(&code[after..])?;
        let start = after + opening.end();
        let body = opening.as_str().ends_with('{').then_some(start);
        let end = match body {
            Some(body) => end_of_bracket(&depths, body - 1),
            None => end_of_expression(code, &depths, start),
        };
        let is_called_at_once = regex!(r"\A[ \t]*\)?[ \t]*\(").is_match(&code[end..]);
        let span = whole.start()..end;
        let takes_input = !is_called_at_once
            && (!parameters.trim().is_empty() || code[span.clone()].contains("arguments"));
        Some(Function { name, span, body, takes_input })
    });
    heads.take(MOST).collect()
}

/// Where an arrow's expression ends: at a semicolon, or before a line that is not indented.
fn end_of_expression(code: &str, depths: &[u32], start: usize) -> usize {
    let ends = regex!(r";|\n\S").find_iter(&code[start..]);
    let mut ends = ends.map(|end| start + end.start());
    ends.find(|&at| depths[at] == 0).unwrap_or(code.len())
}

/// The offsets at which `name` stands as a whole word, and not as a property.
fn mentions<'a>(code: &'a str, name: &'a str) -> impl Iterator<Item = usize> {
    let in_word = |letter: char| letter.is_alphanumeric() || "_$".contains(letter);
    let offsets = code.match_indices(name).map(|(at, _)| at);
    offsets.filter(move |&at| {
        let before = &code[..at];
        let is_property = before.ends_with('.') && !before.ends_with("...");
        !is_property && !before.ends_with(in_word) && !code[at + name.len()..].starts_with(in_word)
    })
}

/// Wraps the script for `call_function.cjs`. While the file loads, its function returns at once,
/// so that sample calls cannot hang or leave anything in its variables.
fn called(script: &str, code: &str, entry: &Function) -> String {
    let strictness = |at: usize| {
        let start = at + code[at..].len() - code[at..].trim_start().len();
        let is_strict = regex!(r#"\A['"]use strict['"]"#).is_match(&script[start..]);
        if is_strict { "'use strict';" } else { "" }
    };
    let mut guarded = script.to_owned();
    if let Some(body) = entry.body {
        guarded.insert_str(body, &format!("{}if (__judge.loading) return;", strictness(body)));
    }
    format!(
        "__callFunction(function (__judge) {{{}__judge.entry = () => {};{guarded}\n}});\n{}",
        strictness(0),
        entry.name,
        include_str!("../workers/call_function.cjs"),
    )
}
