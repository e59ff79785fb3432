//! Makes a JavaScript program into the body of one function, which the page's worker can call
//! again and again. Every line keeps its number.

use std::ops::Range;
use std::slice::from_ref;

use super::function_form::FunctionForm;
use super::script::{is_module, with_switch};
use super::{messages, node_environment};
use crate::language::SourceFile;
use crate::language::spec::{NotPrepared, Parse, Prepared};
use crate::language::syntax::{Node, Tree, edited};

const LOOPS: &[&str] = &["do_statement", "for_in_statement", "for_statement", "while_statement"];
/// With any of these, a run has work left when its function returns.
const ASYNC_WORDS: &[&str] = &["async", "await", "Promise", "then", "queueMicrotask"];

pub fn prepare(
    file: &SourceFile,
    is_schemata: bool,
    parse: Parse,
) -> Result<Prepared, NotPrepared> {
    let tree = parse(&file.text);
    let is_async = tree.root().tokens().any(suggests_promises);
    if tree.root().descendants().any(|node| node.kind() == "import" && node.is_named()) {
        return Err(NotPrepared::Unsupported(messages::CALLS_IMPORT));
    }

    let form = FunctionForm::find(&tree);
    let is_module = form.is_none() && is_module(&file.name, &tree);
    let packages = node_environment::packages(&tree).map(String::from).collect();
    let mut warnings = node_environment::warnings(from_ref(file), from_ref(&tree));
    let texts = match form {
        Some(form) => {
            warnings.extend(form.warnings);
            [form.script, form.called]
        }
        None if is_module => as_script(&tree).map(|script| [script.clone(), script])?,
        None => [file.text.clone(), file.text.clone()],
    };
    // Inside a function, `#!` starts no comment.
    let shebangs = usize::from(file.text.starts_with("#!"));
    let [own, mut text] = texts.map(|text| text.replacen("#!", "//", shebangs));
    if is_schemata {
        text = with_switch(&text, false);
    }
    if is_module {
        let kind = if is_async { "async " } else { "" };
        text = format!("return ({kind}function () {{'use strict';{text}\n}})()");
    }
    // A switch counts the steps itself, and needs `require`.
    let guarded = (!is_schemata).then(|| guarded(&parse(&text)));
    let is_module = is_module && !is_schemata;
    Ok(Prepared { text, guarded, own: Some(own), packages, is_async, is_module, warnings })
}

fn suggests_promises(token: Node) -> bool {
    let is_name_or_keyword = token.is_name() || !token.is_named();
    let is_async_word = is_name_or_keyword && ASYNC_WORDS.contains(&token.text());
    // As in `readline/promises`.
    is_async_word || token.text().ends_with("promises")
}

/// Each loop asks the worker whether it may go on, since nothing can interrupt it from outside.
fn guarded(tree: &Tree) -> String {
    let loops = tree.root().of_kind(LOOPS);
    let mut edits = Vec::new();
    for Range { start, end } in loops.filter_map(|it| it.field("body")).map(Node::range) {
        edits.extend([(start..start, "{tw_guard();".into()), (end..end, "}".into())]);
    }
    edited(tree.text(), edits)
}

/// A module, with `require` at its very start in place of each `import`.
fn as_script(tree: &Tree) -> Result<String, NotPrepared> {
    if tree.root().descendants().any(|node| node.kind() == "export_statement") {
        return Err(NotPrepared::Unsupported(messages::HAS_EXPORT));
    }
    if tree.root().tokens().any(|token| token.kind() == "meta") {
        return Err(NotPrepared::Unsupported(messages::USES_IMPORT_META));
    }
    let (mut start, mut edits) = (String::new(), Vec::new());
    for import in tree.root().children().filter(|node| node.kind() == "import_statement") {
        let module = import.field("source").map_or("", Node::text);
        let clauses = import.children().filter(|node| node.kind() == "import_clause");
        start += &format!("tw_import({module});");
        for part in clauses.flat_map(Node::named_children) {
            start += &format!("const {} = tw_import({module});", pattern_of(part));
        }
        edits.push((import.range(), "\n".repeat(import.text().matches('\n').count())));
    }
    Ok(start + &edited(tree.text(), edits))
}

/// Such as `{ a: b }` for `{ a as b }`, and `fs` for `* as fs`.
fn pattern_of(part: Node) -> String {
    if part.kind() != "named_imports" {
        return part.tokens().last().map_or("", Node::text).to_owned();
    }
    let member = |specifier: Node| {
        let name = specifier.field("name").map_or("", Node::text);
        format!("{name}: {}", specifier.field("alias").map_or(name, Node::text))
    };
    format!("{{ {} }}", part.named_children().map(member).collect::<Vec<_>>().join(", "))
}
