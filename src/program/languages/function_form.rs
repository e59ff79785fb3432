//! JavaScript's function form: a file that holds a function, to be called with the input's lines.
//!
//! It is rewritten, line for line, into a script that reads standard input.

use std::ops::Range;

use super::capture;
use super::code::{self, Syntax, end_of_bracket};
use crate::check::Warning;

/// More than any solution has. It bounds the work on a file that is none.
const MOST_FUNCTIONS: usize = 100;

const EXPORTED_NAME: &str = r"(?x)
    (?: \bmodule\.exports \s*=\s* \{? | \bexport\s+default\s ) \s* ([\w$]+) \s* (?: [;}\n] | $ )";

/// A function that stands alone or is exported. Group 1 is where its name must go.
const UNNAMED: &str = r"(?mx)
    ^[\x20\t]* ( export\s+default\s+ | (?:module\.)? exports (?:\.[\w$]+)? \s*=\s* | )
    (?: \(\s* )? (?: async\s+ )?
    (?: function\s*\( | \([^()]*\) \s*=> | [\w$]+ \s*=> )";

/// Group 1 is what exports something that has a name.
const EXPORTS: [&str; 2] = [
    r"(?mx) ^[\x20\t]* ( (?:module\.)? exports (?:\.[\w$]+)? \s*=\s* ) (?:async\s+)? function\s+[\w$]",
    r"(?mx) ^[\x20\t]*
      ( export\s*\{[^}]*\} | export\s+default\s+[\w$]+\s*(?:;|$) | export\s+(?:default\s)? )",
];

/// A function's declaration, up to the bracket before its parameters if it has one.
const HEAD: &str = r"(?mx)
    \bfunction\s+ (?<declared> [^\s(*]+ ) \s*\(
    | (?: \b(?:const|let|var)\s+ | ^ ) (?<assigned> [^\s=(){}\[\],;.]+ ) \s*=\s* (?:async\b\s*)?
      (?: \(?\s*function\b[^(]*\( | \( | (?<parameter> [\w$]+ ) \s*=> )";

pub struct FunctionForm {
    /// The file as a valid script: its function has a name, and nothing is exported.
    pub script: String,
    /// The same with code that calls the function.
    pub called: String,
    /// What works here, but not on the judge that takes this form.
    pub warnings: Vec<Warning>,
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
        let exported = capture(regex!(EXPORTED_NAME), &code);
        let script = as_script(text, &code);
        let code = code::bare(&script, Syntax::JavaScript);
        let functions = functions(&code);
        let reach = reach(&code, &functions);
        let candidates = || (0..functions.len()).filter(|&index| functions[index].takes_input);
        let is_helper = |index| candidates().any(|other| other != index && reach[other][index]);
        let is_called = |index: usize| {
            let own = functions.iter().zip(&reach[index]).filter(|(_, is_own)| **is_own);
            mentions(&code, functions[index].name).take(MOST_FUNCTIONS).any(|at| {
                let statement = code[..at].rsplit(';').next().unwrap_or_default();
                !own.clone().any(|(function, _)| function.span.contains(&at))
                    && !regex!(r"\bexports\b[^()]*$").is_match(statement)
            })
        };
        let entry = candidates().max_by_key(|&index| {
            let Function { name, span, .. } = &functions[index];
            (exported == Some(name), !is_helper(index), is_called(index), span.len())
        })?;
        let warnings = [
            is_called(entry).then(sample_calls_warning),
            outside_warning(&code, &functions, &functions[entry]),
            exit_warning(&code),
        ];
        let warnings = warnings.into_iter().flatten().collect();
        Some(Self { called: called(&script, &code, &functions[entry]), warnings, script })
    }
}

fn sample_calls_warning() -> Warning {
    let message = "The file calls its own function. Those calls were skipped here, but a judge \
                   takes the bare function: remove them before you submit.";
    Warning::new("sample-calls", message)
}

/// For another function beside `entry`, or a variable or class outside it that it uses.
fn outside_warning(code: &str, functions: &[Function], entry: &Function) -> Option<Warning> {
    let helpers = functions.iter().filter(|function| function.span != entry.span);
    let helpers = helpers.map(|function| (function.span.start, function.name));

    let declaration = regex!(r"\b(?:const|let|var|class)\s+([\w$]+)");
    let declared = declaration.captures_iter(code).filter_map(|found| found.get(1));
    let (inside, outside): (Vec<_>, Vec<_>) =
        declared.partition(|name| entry.span.contains(&name.start()));
    let depths = code::depths(code);
    let head = &code[entry.span.start..entry.body.unwrap_or(entry.span.start)];
    let is_used = |name: &str| {
        let is_hidden = mentions(head, name).next().is_some()
            || inside.iter().any(|inner| inner.as_str() == name);
        !is_hidden && mentions(&code[entry.span.clone()], name).next().is_some()
    };
    let variables = outside.iter().take(MOST_FUNCTIONS).map(|name| (name.start(), name.as_str()));
    let variables = variables.filter(|&(at, name)| depths[at] == 0 && is_used(name));

    let (at, name) = helpers.chain(variables).min()?;
    let message = format!(
        "`{name}` on line {} is outside the function that gets the input. SoftUni's judge pastes \
         the file in as one expression, so move it inside before you submit.",
        line_at(code, at),
    );
    Some(Warning::new("code-outside-function", message))
}

fn exit_warning(code: &str) -> Option<Warning> {
    let call = regex!(r"\bprocess\s*\.\s*exit\s*\(").find(code)?;
    let message = format!(
        "`process.exit` on line {} ends the program here, but on SoftUni's judge it does nothing \
         and the function goes on. Use `return`.",
        line_at(code, call.start()),
    );
    Some(Warning::new("process-exit", message))
}

fn line_at(code: &str, offset: usize) -> usize {
    code[..offset].matches('\n').count() + 1
}

/// For each function, which of them all it may call, in any number of steps, itself included.
fn reach(code: &str, functions: &[Function]) -> Vec<Vec<bool>> {
    let names = |caller: &Function| {
        let text = &code[caller.span.clone()];
        functions.iter().map(|callee| mentions(text, callee.name).next().is_some()).collect()
    };
    let mut reach: Vec<Vec<bool>> = functions.iter().map(names).collect();
    for between in 0..functions.len() {
        let further = reach[between].clone();
        for row in reach.iter_mut().filter(|row| row[between]) {
            row.iter_mut().zip(&further).for_each(|(reaches, also)| *reaches |= also);
        }
    }
    reach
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
    let starts_statement =
        |at: usize| depths[at] == 0 && !code[..at].trim_end().ends_with(['=', '>', ',']);
    let patterns =
        [(regex!(UNNAMED), true), (regex!(EXPORTS[0]), false), (regex!(EXPORTS[1]), false)];
    let mut edits = Vec::new();
    for (pattern, needs_name) in patterns {
        let places = pattern.captures_iter(code).filter_map(|found| found.get(1));
        for place in places.filter(|place| starts_statement(place.start())) {
            let name = needs_name.then(|| format!(";var __solution{} = ", edits.len()));
            let lines = "\n".repeat(place.as_str().matches('\n').count());
            edits.push((place.range(), name.unwrap_or_default() + &lines));
        }
    }
    let mut script = code::edited(text, edits);
    if script.starts_with("#!") {
        script.replace_range(..2, "//");
    }
    script
}

fn functions(code: &str) -> Vec<Function<'_>> {
    let depths = code::depths(code);
    let heads = regex!(HEAD).captures_iter(code).filter_map(|head| {
        let whole = head.get(0).filter(|whole| depths[whole.start()] == 0)?;
        let name = head.name("declared").or(head.name("assigned"))?.as_str();
        let (parameters, after) = match head.name("parameter") {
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
    heads.take(MOST_FUNCTIONS).collect()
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

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::proptest;
    use proptest::sample::select;

    use super::*;

    const PIECES: &str = "function |const |export |default |module.exports|async |f|é|=|=>|(|)|{|}|\
        ;|\n| |'|`|${|/|//|#!|'use strict'|(a)|function f(a) {|const g = (a) =>";

    proptest! {
        #[test]
        fn any_text_keeps_its_lines(pieces in vec(select(PIECES.split('|').collect::<Vec<_>>()), 0..16)) {
            let text = pieces.concat();
            if let Some(form) = FunctionForm::find(&text) {
                assert_eq!(form.script.matches('\n').count(), text.matches('\n').count());
            }
        }
    }
}
