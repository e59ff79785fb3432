//! Parses a source with tree-sitter. The text may be anything at all: a compiler judges it later.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use tree_sitter::{ParseOptions, ParseState, Parser};

use crate::language::syntax::{NodeData, Tree};

/// A step is a hundred of the parser's operations, or one piece of the text that it asks for.
/// A mebibyte of ordinary code takes 20,000 steps.
const MOST_STEPS: usize = 50_000;
/// In bytes. Pieces are counted because each unclosed comment has the rest of the text read again.
const PIECE: usize = 256;
/// A last resort, for nonsense that makes each step slower than the one before.
const LONGEST: Duration = Duration::from_secs(5);

/// A text that takes too much work gives a tree that [`Tree::is_unread`].
pub fn parse_with(grammar: impl Into<tree_sitter::Language>, text: &str) -> Tree {
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).expect("the grammars suit this tree-sitter");
    match parse_within_bounds(&mut parser, text.as_bytes()) {
        Some(parsed) => Tree::new(text.to_owned(), nodes_of(&parsed, text)),
        None => Tree::unread(text),
    }
}

fn parse_within_bounds(parser: &mut Parser, text: &[u8]) -> Option<tree_sitter::Tree> {
    let (start, steps) = (Instant::now(), Cell::new(0));
    let may_step = || {
        steps.set(steps.get() + 1);
        steps.get() <= MOST_STEPS && start.elapsed() <= LONGEST
    };
    // Reading cannot be cancelled, so it is told that the text has ended.
    let mut read = |offset: usize, _| match text.get(offset..) {
        Some(rest) if may_step() => &rest[..rest.len().min(PIECE)],
        _ => &[],
    };
    let mut progress = |_: &ParseState| {
        if may_step() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut progress);
    parser.parse_with_options(&mut read, None, Some(options)).filter(|_| may_step())
}

fn nodes_of(parsed: &tree_sitter::Tree, text: &str) -> Vec<NodeData> {
    let mut nodes = Vec::new();
    let mut parents = Vec::new();
    let mut cursor = parsed.walk();
    loop {
        let node = cursor.node();
        if !node.kind().ends_with("comment") {
            let range = node.byte_range();
            nodes.push(NodeData {
                kind: node.kind().into(),
                field: cursor.field_name().unwrap_or_default().into(),
                is_named: node.is_named(),
                range: text.floor_char_boundary(range.start)..text.ceil_char_boundary(range.end),
                parent: parents.last().copied(),
            });
            if cursor.goto_first_child() {
                parents.push(nodes.len() - 1);
                continue;
            }
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return nodes;
            }
            parents.pop();
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::language::Language;
    use crate::toolchain::parse;

    #[test]
    fn a_text_that_takes_too_much_work_is_left_unread() {
        for piece in ["/* ", "a*a;"] {
            let text = piece.repeat((1 << 20) / piece.len());
            assert!(parse(Language::Cpp, &text).is_unread(), "{piece}");
        }
    }

    #[test]
    fn deep_nesting_is_read() {
        let text = format!("{}1{}", "[".repeat(30_000), "]".repeat(30_000));
        assert_eq!(parse(Language::JavaScript, &text).root().tokens().count(), text.len());
    }

    #[test]
    fn a_character_may_lie_across_two_pieces() {
        let name = "語".repeat(super::PIECE);
        let tree = parse(Language::JavaScript, &name);
        assert_eq!(tree.root().tokens().map(|token| token.text()).collect::<Vec<_>>(), [&name]);
    }
}
