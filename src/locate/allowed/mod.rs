//! Decides whether a source may run without a sandbox: nothing in it may reach a file, a process
//! or the network.
//!
//! Every word of the code has to be on its language's allowlist, be part of one of its `phrases`,
//! or be a name that the program declares. `roles` tells which of these a token needs. The order in
//! which statements run does not matter, so the answer for mutant schemata holds for every mutant.

mod phrases;
mod roles;
#[cfg(test)]
mod tests;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use roles::Roles;

use super::rebuilder::Rebuilder;
use crate::check::NotAllowed;
use crate::language::spec::{Allowlist, Role};
use crate::language::syntax::{Node, Tree};
use crate::language::{Language, Source, SourceFile};
use crate::text::regex;

/// The first thing that keeps a program from running without a sandbox.
///
/// `files` are those that `tree` was joined from. Their names tell the program's own modules from
/// the library's. For a program in one file they can be left out.
pub fn first_not_allowed(
    language: Language,
    tree: &Tree,
    files: &[SourceFile],
) -> Option<NotAllowed> {
    Review::of(language, tree, files).not_allowed.into_iter().next()
}

/// The same for a `source` of this program. `None` in a sandbox, where anything may run.
pub fn obstacle(program: &dyn Rebuilder, source: &Source) -> Option<NotAllowed> {
    let language = source.language.filter(|_| !program.is_confined())?;
    first_not_allowed(language, &program.parse_all(language, &source.text()), &source.files)
}

pub struct Review {
    /// In the order of the text.
    pub not_allowed: Vec<NotAllowed>,
    /// The places that are allowed only as they are written, such as `open(0)`.
    pub phrases: Vec<Range<usize>>,
}

impl Review {
    pub fn of(language: Language, tree: &Tree, files: &[SourceFile]) -> Self {
        let allowlist = &language.spec().allowlist;
        let roles = Roles::new(allowlist, tree, files);
        let (in_phrase, phrases) = phrases::find(language, &roles.tokens.all);
        let rest = (0..roles.tokens.all.len()).filter(|&index| !in_phrase[index]);
        let rest: Vec<(Node, Role)> = rest.map(|it| (roles.tokens.all[it], roles.of(it))).collect();
        let names = Names::new(allowlist, &rest);
        let not_allowed = |&(token, role): &(Node, Role)| {
            let name = names.refused_in(token, role)?;
            let name = (token.kind() != "ERROR").then(|| name.to_owned());
            Some(NotAllowed { name, offset: token.start() })
        };
        let mut not_allowed: Vec<NotAllowed> = rest.iter().filter_map(not_allowed).collect();
        for found in allowlist.refused_text.iter().flat_map(|it| it().find_iter(tree.text())) {
            not_allowed
                .push(NotAllowed { name: Some(found.as_str().into()), offset: found.start() });
        }
        not_allowed.sort_by_key(|it| it.offset);
        Self { not_allowed, phrases }
    }
}

/// The names that one program may use.
struct Names<'t> {
    listed: HashSet<&'t str>,
    modules: HashSet<&'t str>,
    hard_to_hide: HashSet<&'t str>,
    /// For each of its own, where each declaration holds. `None` stands for everywhere.
    own: HashMap<&'t str, Vec<Option<Local>>>,
}

struct Local {
    scope: Range<usize>,
    declared_at: usize,
}

impl<'t> Names<'t> {
    fn new(allowlist: &Allowlist, tokens: &[(Node<'t>, Role<'t>)]) -> Self {
        let set = |lists: &[&'static str]| -> HashSet<&str> {
            lists.iter().flat_map(|list| list.split_whitespace()).collect()
        };
        let mut own: HashMap<_, Vec<_>> = HashMap::new();
        for &(token, role) in tokens {
            if let Role::Declared { scope, .. } = role {
                let declared_at = token.start();
                let local = scope.map(|scope| Local { scope: scope.range(), declared_at });
                own.entry(token.text()).or_default().push(local);
            }
        }
        Self {
            listed: &set(allowlist.words) | &set(&[allowlist.modules]),
            modules: set(&[allowlist.modules]),
            hard_to_hide: set(&[allowlist.hard_to_hide]),
            own,
        }
    }

    /// The part of `token` that is not allowed.
    fn refused_in(&self, token: Node<'t>, role: Role) -> Option<&'t str> {
        let name = token.text();
        let is_module = |owner: Option<&str>| {
            owner.is_some_and(|it| self.modules.contains(it) && !self.own.contains_key(it))
        };
        let is_allowed = match role {
            Role::Harmless => true,
            Role::Refused => false,
            Role::Code => return self.refused_in_code(name),
            _ if self.listed.contains(name) => true,
            Role::Library => false,
            Role::Member(owner) | Role::Declared { owner, .. } if is_module(owner) => false,
            Role::Declared { .. } => true,
            Role::Member(_) => self.is_declared(name),
            Role::Qualified => self.is_own_everywhere(name),
            Role::Name => self.is_own_at(name, token.start()),
        };
        (!is_allowed).then_some(name)
    }

    /// For a keyword, and for the text of a macro, which may end up anywhere.
    fn refused_in_code(&self, code: &'t str) -> Option<&'t str> {
        if self.listed.contains(code) {
            return None;
        }
        // Literals, comments, members and numbers are passed over. `##` makes new names.
        let piece = regex!(
            r#""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|//.*|(?:\.|->)\s*\w+|\d[\w.']*|(##|%:|[\w$]+)"#
        );
        let mut names = piece.captures_iter(code).filter_map(|it| Some(it.get(1)?.as_str()));
        names.find(|name| !self.is_own_everywhere(name) && !self.listed.contains(name))
    }

    fn is_own_everywhere(&self, name: &str) -> bool {
        self.is_declared(name) && !self.hard_to_hide.contains(name)
    }

    /// A name such as `__class__` belongs to the language, whoever else declares it.
    fn is_declared(&self, name: &str) -> bool {
        self.own.contains_key(name) && !(name.starts_with("__") && name.ends_with("__"))
    }

    fn is_own_at(&self, name: &str, offset: usize) -> bool {
        let Some(all) = self.own.get(name).filter(|_| self.is_declared(name)) else { return false };
        let is_global = all.iter().any(Option::is_none);
        let mut locals = all.iter().flatten().filter(|local| local.scope.contains(&offset));
        match self.hard_to_hide.contains(name) {
            true => !is_global && locals.any(|local| local.declared_at < offset),
            false => is_global || locals.next().is_some(),
        }
    }
}
