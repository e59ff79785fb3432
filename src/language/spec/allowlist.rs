//! What a program may use where there is no sandbox.
//!
//! A word is listed only if no argument makes it reach a file, a process or the network, or run
//! text as code. One that is harmless with certain arguments, as `open` is, goes into a phrase.

use std::cell::OnceCell;
use std::collections::HashSet;

use regex_lite::Regex;

use super::grammar::lists;
use crate::language::SourceFile;
use crate::language::syntax::Node;

/// A *place* is the kind of a node's parent, optionally followed by a dot and the node's field,
/// which may be empty.
pub struct Allowlist {
    /// Keywords, and the library's functions, types and members.
    pub words: &'static [&'static str],
    /// The library's modules that may be named. After one of them and a dot, the program's own
    /// names do not count.
    pub modules: &'static str,
    /// True where no value of an allowed type has a member that leads any further.
    pub allows_any_member: bool,
    /// Code that is allowed only as a whole. Spaces divide a phrase into parts, `|` stands between
    /// the choices for a part, and `$` is any name.
    pub phrases: &'static [&'static str],
    /// A declaration makes a name the program's own. These names can still mean the library's after
    /// that, as an overload or before the first assignment, so only a local variable may have one.
    pub hard_to_hide: &'static str,
    /// Places that pass a declaration on to the name inside, as in `a, b = …` and `int *a`.
    pub patterns: &'static str,
    /// Places that declare a name for the nearest of the `scopes`.
    pub variables: &'static str,
    pub scopes: &'static str,
    /// Places that declare a name for the whole program.
    pub definitions: &'static str,
    /// Places where a name stands for no value.
    pub labels: &'static str,
    /// Whether a node has no effect at run time, so that its words need not be allowed. An import
    /// counts if it only makes names of types known, since each is checked where it is used.
    pub cannot_run: fn(&Tokens, Node) -> bool,
    /// Whether a declaration only announces a name that is defined elsewhere.
    pub is_external: fn(name: Node, declaration: Node) -> bool,
    /// Text that is refused even in a comment or a string.
    pub refused_text: Option<fn() -> &'static Regex>,
    /// The role of the token at an index, where the general rules do not apply.
    pub special_role: for<'t> fn(&Tokens<'t>, usize) -> Option<Role<'t>>,
    /// The role of a name that is neither being declared nor a member.
    pub role_of_free_name: for<'t> fn(&Tokens<'t>, usize) -> Role<'t>,
}

/// What a token is, which decides what it takes to be allowed.
#[derive(Clone, Copy)]
pub enum Role<'t> {
    Harmless,
    Refused,
    /// A keyword, or text that the grammar does not take apart, such as that of a macro.
    Code,
    /// A name that can only be the library's.
    Library,
    /// A name on its own.
    Name,
    /// A name after `::`, or before it.
    Qualified,
    /// A member, with the text before its dot.
    Member(Option<&'t str>),
    /// Without a `scope`, it holds in the whole program.
    Declared {
        scope: Option<Node<'t>>,
        owner: Option<&'t str>,
    },
}

impl Role<'_> {
    pub const GLOBAL: Self = Self::Declared { scope: None, owner: None };

    pub fn by_qualifier<'t>(tokens: &Tokens<'t>, index: usize) -> Role<'t> {
        if tokens.near(index, -1) == "::" { Role::Qualified } else { Role::Name }
    }
}

/// A program under review.
pub struct Tokens<'t> {
    /// In the order of the text. What cannot run, such as a `using` line, is one token.
    pub all: Vec<Node<'t>>,
    root: Node<'t>,
    modules: &'static str,
    /// All files but the one in which the program starts.
    helpers: &'t [SourceFile],
    texts: OnceCell<HashSet<&'t str>>,
}

impl<'t> Tokens<'t> {
    /// The caller fills in [`Self::all`].
    pub fn new(allowlist: &Allowlist, root: Node<'t>, files: &'t [SourceFile]) -> Self {
        let helpers = files.get(1..).unwrap_or_default();
        Self { all: Vec::new(), root, modules: allowlist.modules, helpers, texts: OnceCell::new() }
    }

    /// Whether the program has any of `words`.
    pub fn mention(&self, words: &[&str]) -> bool {
        let texts = self.texts.get_or_init(|| self.root.tokens().map(Node::text).collect());
        words.iter().any(|word| texts.contains(word))
    }

    /// Whether a helper's path ends with `path` and one of the `endings`.
    pub fn has_file(&self, path: &str, endings: &[&str]) -> bool {
        let is_there = |end: String| {
            self.helpers.iter().any(|file| format!("/{}", file.name.to_lowercase()).ends_with(&end))
        };
        endings.iter().any(|ending| is_there(format!("/{}{ending}", path.to_lowercase())))
    }

    pub fn is_module(&self, name: &str) -> bool {
        lists(self.modules, name)
    }

    /// The text of the token `distance` places after the one at `index`.
    pub fn near(&self, index: usize, distance: isize) -> &'t str {
        let token = index.checked_add_signed(distance).and_then(|at| self.all.get(at));
        token.map_or("", |token| token.text())
    }
}
