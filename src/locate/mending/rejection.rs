//! What the compiler and the grammar have against one version of a program.

use itertools::Itertools;

use crate::language::syntax::{Tree, line_at};
use crate::language::{Language, Source, error_places, is_syntax_error};
use crate::text::words;

/// Later errors mostly follow from the first.
const MOST_UNKNOWN_NAMES: usize = 3;
const MOST_DAMAGED_PLACES: usize = 2;

/// A compiler's message, as far as it is about the file of its first error.
pub struct Rejection {
    pub file: usize,
    /// For each error, the lines that it names, the main one first.
    pub errors: Vec<Vec<usize>>,
    pub unknown_names: Vec<String>,
}

impl Rejection {
    pub fn read(language: Language, source: &Source, message: &str) -> Self {
        let places = error_places(source, message);
        let file = places.iter().flatten().next().map_or(0, |&(file, _)| file);
        let lines = |error: &Vec<(usize, usize)>| -> Vec<usize> {
            error.iter().filter(|place| place.0 == file).map(|place| place.1).collect()
        };
        let errors = places.iter().map(lines).filter(|lines| !lines.is_empty()).collect();
        let pattern = language.spec().mending.unknown_name;
        let found = pattern.iter().flat_map(|pattern| pattern().captures_iter(message));
        let paths = found.filter_map(|groups| groups.iter().skip(1).flatten().next());
        // Of `java.utl`, the last part is the likeliest.
        let names = paths.flat_map(|path| words(path.as_str()).collect_vec().into_iter().rev());
        let unknown_names = names.unique().take(MOST_UNKNOWN_NAMES).map(str::to_owned).collect();
        Self { file, errors, unknown_names }
    }

    pub fn first_line(&self) -> Option<usize> {
        self.errors.first().map(|lines| lines[0])
    }
}

/// What the grammar cannot read. It is only a guide: a grammar accepts some programs that the
/// compiler rejects, and rejects a few that it accepts.
#[derive(Clone, Default)]
pub struct Damage {
    /// Zero if it reads everything.
    pub size: usize,
    /// Where the first unreadable pieces start and end.
    pub lines: Vec<usize>,
}

impl Damage {
    pub fn of(language: Language, tree: &Tree) -> Self {
        let is_error = |node: &_| is_syntax_error(language, *node);
        let errors = tree.root().descendants().filter(is_error).collect_vec();
        let size = errors.iter().map(|error| 1 + error.children().count()).sum();
        let innermost =
            errors.iter().filter(|it| !it.descendants().skip(1).any(|it| is_error(&it)));
        let ends = innermost.take(MOST_DAMAGED_PLACES).flat_map(|it| [it.start(), it.end()]);
        Self { size, lines: ends.map(|offset| line_at(tree.text(), offset)).collect() }
    }

    pub fn is_less_than(&self, other: &Self) -> bool {
        self.size < other.size || other.size > 0 && self.lines.first() > other.lines.first()
    }
}
