//! Syntax trees, from the parsers in the page's worker.

use super::question::CheckQuestion;
use crate::language::Language;
use crate::language::syntax::{NodeData, Tree};
use crate::web::host;

/// Its kind, its field, whether it is named, its start and end in UTF-16, and its parent.
type ParsedNode = (String, String, bool, usize, usize, Option<usize>);

pub fn parse(language: Language, text: &str) -> Tree {
    let question = CheckQuestion::Parse { language: language.id(), text };
    let Ok((Some(nodes), _)) = host::ask::<Option<Vec<ParsedNode>>>(&question) else {
        return Tree::unread(text);
    };
    // For each unit of UTF-16, the byte at which its character starts.
    let units = text.char_indices().flat_map(|(at, it)| std::iter::repeat_n(at, it.len_utf16()));
    let offsets: Vec<usize> = units.collect();
    let offset = |unit: usize| offsets.get(unit).copied().unwrap_or(text.len());
    let node = |(kind, field, is_named, start, end, parent): ParsedNode| NodeData {
        kind: kind.into(),
        field: field.into(),
        is_named,
        range: offset(start)..offset(end),
        parent,
    };
    Tree::new(text.to_owned(), nodes.into_iter().map(node).collect())
}
