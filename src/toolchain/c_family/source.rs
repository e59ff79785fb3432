//! Facts about a source in C or C++.
//!
//! They are read from tokens, because the grammars parse macros and functions without a return
//! type in unpredictable ways.

use crate::language::syntax::{Node, Tree, line_at};
use crate::text::words;
use crate::toolchain::common::parse_with;

/// The number of the first line that has `name` in its code, or in the text of a macro.
pub fn line_with_name(tree: &Tree, name: &str) -> Option<usize> {
    let first = tree.root().tokens().find(|token| match token.kind() {
        "preproc_arg" => words(token.text()).any(|word| word == name),
        _ => token.is_name() && token.text() == name,
    })?;
    Some(line_at(tree.text(), first.range().start))
}

/// The paths that a file includes in quotes.
pub fn local_includes(tree: &Tree) -> Vec<String> {
    let paths = tree.root().of_kind(&["preproc_include"]).filter_map(|it| it.field("path"));
    paths.filter_map(|it| Some(it.text().strip_prefix('"')?.strip_suffix('"')?.into())).collect()
}

/// Whether C's `main` can end without a value, so that the exit code is what a register held.
pub fn has_no_exit_code(tree: &Tree) -> bool {
    let (text, tokens) = (tree.text(), code_tokens(tree));
    let Some(main) = definition_of_main(&tokens) else { return false };
    match tokens[..main].last().map(|token| token.text()) {
        Some("void") => true,
        Some("int") => has_bare_return(&tokens[main..]),
        _ => {
            // Without a type before `main`, the parser may take the strings in it for code.
            let typed = format!("int {}", &text[tokens[main].range().start..]);
            has_bare_return(&code_tokens(&parse_with(tree_sitter_c::LANGUAGE, &typed)))
        }
    }
}

/// All tokens but what is between quotes.
fn code_tokens(tree: &Tree) -> Vec<Node<'_>> {
    let tokens = tree.root().tokens();
    tokens.filter(|token| !token.is_any(&["string_content", "character"])).collect()
}

/// The index of its name. A prototype or a call has a semicolon after its brackets.
fn definition_of_main(tokens: &[Node]) -> Option<usize> {
    let mut name = None;
    for (at, pair) in tokens.windows(2).enumerate() {
        match (pair[0].text(), pair[1].text()) {
            ("main", "(") => name = Some(at),
            (")", ";") => name = None,
            (")", _) if name.is_some() => return name,
            _ => {}
        }
    }
    None
}

/// Whether `return;` comes before the end of the first block.
fn has_bare_return(tokens: &[Node]) -> bool {
    let mut open = 0;
    for pair in tokens.windows(2) {
        match (pair[0].text(), pair[1].text()) {
            ("return", ";") => return true,
            ("{", _) => open += 1,
            ("}", _) if open <= 1 => return false,
            ("}", _) => open -= 1,
            _ => {}
        }
    }
    false
}
