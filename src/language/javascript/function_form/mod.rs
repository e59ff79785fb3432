//! JavaScript's function form: a file that holds a function, to be called with the input's lines.
//!
//! It is rewritten, line for line, into a script that reads standard input.

mod calls;
mod top_level;
mod warnings;

use calls::Calls;
use top_level::{Function, TopLevel};

use super::messages;
use super::node_environment::asks_a_person;
use crate::language::Warning;
use crate::language::syntax::{Node, Tree, edited};

/// Functions that read a file or a stream.
const READERS: &[&str] =
    &["readFileSync", "readFile", "readSync", "createReadStream", "createInterface", "openStdin"];

pub struct FunctionForm {
    /// The file as a valid script: its function has a name, and nothing is exported.
    pub script: String,
    /// The same with code that calls the function.
    pub called: String,
    /// What works here, but not on the judge that takes this form.
    pub warnings: Vec<Warning>,
}

impl FunctionForm {
    /// `None` for a program that reads its input by itself, or that has no function to call.
    pub fn find(tree: &Tree) -> Option<Self> {
        if reads_input(tree) || tree.root().tokens().any(needs_a_module) {
            return None;
        }
        // Asking for input only to pass it to the function makes a sample call like any other.
        if asks_a_person(tree) && (!has_one_entry(tree) || prints_outside_functions(tree)) {
            return None;
        }
        let top = TopLevel::of(tree);
        let calls = Calls::among(&top.functions, tree.root());
        let candidates = || (0..top.functions.len()).filter(|&at| top.functions[at].parameters > 0);
        let is_helper = |at| candidates().any(|other| other != at && calls.reaches(other, at));
        let chosen = candidates().max_by_key(|&at| {
            let Function { name, node, .. } = &top.functions[at];
            let is_exported = top.exported.as_ref() == Some(name);
            (is_exported, !is_helper(at), calls.is_called(at), node.range().len())
        })?;
        let entry = &top.functions[chosen];
        let warnings = [
            calls.is_called(chosen).then(messages::sample_calls),
            warnings::code_outside(tree, &top, entry)
                .or_else(|| warnings::no_expression(tree, entry, calls.is_called(chosen))),
            warnings::process_exit(tree),
        ];
        Some(Self {
            script: edited(tree.text(), top.edits.clone()),
            called: called(tree, &top, entry),
            warnings: warnings.into_iter().flatten().collect(),
        })
    }
}

/// Whether one function of one parameter leads to all the others, as in a solution for a judge.
pub fn has_one_entry(tree: &Tree) -> bool {
    let functions = TopLevel::of(tree).functions;
    let calls = Calls::among(&functions, tree.root());
    let all = || 0..functions.len();
    all().any(|at| functions[at].parameters == 1 && all().all(|other| calls.reaches(at, other)))
}

fn prints_outside_functions(tree: &Tree) -> bool {
    let mut outside = tree.root().outline(|node| node.kind().contains("function"));
    outside.any(|node| node.is_name() && node.text() == "console")
}

pub fn reads_input(tree: &Tree) -> bool {
    let tokens: Vec<Node> = tree.root().tokens().collect();
    let calls_reader = |pair: &[Node]| READERS.contains(&pair[0].text()) && pair[1].kind() == "(";
    let is_stdin = |token: &Node| token.is_name() && token.text() == "stdin";
    tokens.windows(2).any(calls_reader)
        || tree.text().contains("process") && tokens.iter().any(is_stdin)
}

/// Whether it is the keyword `import` or `export`. After a syntax error, the parser may take
/// either for a variable.
pub fn is_module_word(token: Node) -> bool {
    matches!(token.text(), "import" | "export")
        && (!token.is_named() || token.kind() == "identifier")
}

/// An import, or an export that a syntax error keeps us from taking away.
fn needs_a_module(token: Node) -> bool {
    is_module_word(token) && !token.is_child_of(&["export_statement", "import", "meta_property"])
}

/// Wraps the script for `call_function.cjs`. While the file loads, its function returns at once,
/// so that sample calls cannot hang or leave anything in its variables.
fn called(tree: &Tree, top: &TopLevel, entry: &Function) -> String {
    let mut edits = top.edits.clone();
    let is_block = |body: &Node| body.kind() == "statement_block" && body.text().starts_with('{');
    if let Some(block) = entry.body.filter(is_block) {
        let after_brace = block.start() + 1;
        let guard = format!("{}if (__judge.loading) return;", strictness(block));
        edits.push((after_brace..after_brace, guard));
    }
    format!(
        "__callFunction(function (__judge) {{{}__judge.entry = () => {};{}\n}});\n{}",
        strictness(tree.root()),
        entry.name,
        edited(tree.text(), edits),
        include_str!("call_function.cjs"),
    )
}

/// `'use strict'` counts only at the start of a block, so it must be said again before our code.
fn strictness(block: Node) -> &'static str {
    let first = block.named_children().find(|child| child.kind() != "hash_bang_line");
    let text = first.map_or("", Node::text);
    let is_strict = text.starts_with("'use strict'") || text.starts_with("\"use strict\"");
    if is_strict { "'use strict';" } else { "" }
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::proptest;
    use proptest::sample::select;

    use super::*;
    use crate::language::Language;
    use crate::toolchain::parse;

    const PIECES: &str = "function |const |export |default |module.exports|async |f|é|=|=>|(|)|{|}|\
        ;|\n| |'|`|${|/|//|#!|'use strict'|(a)|function f(a) {|const g = (a) =>";

    proptest! {
        #[test]
        fn any_text_keeps_its_lines(pieces in vec(select(PIECES.split('|').collect::<Vec<_>>()), 0..16)) {
            let text = pieces.concat();
            if let Some(form) = FunctionForm::find(&parse(Language::JavaScript, &text)) {
                assert_eq!(form.script.matches('\n').count(), text.matches('\n').count());
            }
        }
    }
}
