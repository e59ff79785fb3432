//! A sample source for each language. They are only parsed, and many of their slips are on purpose.

use crate::language::Language;
use crate::language::syntax::Tree;
use crate::toolchain::parse;

pub fn tree(language: Language) -> Tree {
    let text = match language {
        Language::Python => include_str!("../../../tests/programs/samples/sample.py"),
        Language::JavaScript => include_str!("../../../tests/programs/samples/sample.js"),
        Language::Java => include_str!("../../../tests/programs/samples/Sample.java"),
        Language::CSharp => include_str!("../../../tests/programs/samples/Sample.cs"),
        Language::C => include_str!("../../../tests/programs/samples/sample.c"),
        Language::Cpp => include_str!("../../../tests/programs/samples/sample.cpp"),
        Language::Rust => include_str!("../../../tests/programs/samples/sample.rs"),
    };
    parse(language, text)
}

/// The lines that differ between a sample and its `copy`.
pub fn difference(sample: &Tree, copy: &str) -> String {
    similar::TextDiff::from_lines(sample.text(), copy).unified_diff().context_radius(0).to_string()
}
