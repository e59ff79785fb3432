//! Parses a source with tree-sitter. The text may be anything at all: a compiler judges it later.

use tree_sitter::Parser;

use crate::check::Language;
use crate::syntax::{NodeData, Tree};

pub fn parse(language: Language, text: &str) -> Tree {
    let grammar = match language {
        Language::Python => tree_sitter_python::LANGUAGE,
        Language::JavaScript => tree_sitter_javascript::LANGUAGE,
        Language::Java => tree_sitter_java::LANGUAGE,
        Language::CSharp => tree_sitter_c_sharp::LANGUAGE,
        Language::C => tree_sitter_c::LANGUAGE,
        Language::Cpp => tree_sitter_cpp::LANGUAGE,
        Language::Rust => tree_sitter_rust::LANGUAGE,
    };
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).expect("the grammars suit this tree-sitter");
    let parsed = parser.parse(text, None).expect("the parser has a language");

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
                return Tree::new(text.to_owned(), nodes);
            }
            parents.pop();
        }
    }
}
