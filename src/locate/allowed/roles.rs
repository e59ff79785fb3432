//! What each token of a source is: a declaration, a use of a name, a member, or plain text.

use std::collections::HashSet;

use crate::language::SourceFile;
use crate::language::spec::{Allowlist, Role, Tokens, lists};
use crate::language::syntax::{Node, Tree};
use crate::locate::code::nodes::INERT;

pub struct Roles<'t> {
    pub tokens: Tokens<'t>,
    allowlist: &'static Allowlist,
    data_files: Vec<Node<'t>>,
    patterns: Places,
    variables: Places,
    definitions: Places,
    labels: Places,
}

/// Places in a tree, as an allowlist spells them.
struct Places(HashSet<(&'static str, Option<&'static str>)>);

impl Places {
    fn new(list: &'static str) -> Self {
        let place = |it: &'static str| it.split_once('.').map_or((it, None), |(a, b)| (a, Some(b)));
        Self(list.split_whitespace().map(place).collect())
    }

    fn have(&self, node: Node) -> bool {
        let places: &HashSet<(&str, Option<&str>)> = &self.0;
        let fields = [None, Some(node.field_name())];
        node.parent().is_some_and(|it| fields.iter().any(|&at| places.contains(&(it.kind(), at))))
    }
}

impl<'t> Roles<'t> {
    pub fn new(allowlist: &'static Allowlist, tree: &'t Tree, files: &'t [SourceFile]) -> Self {
        let root = tree.root();
        let roots = root.outline(Node::is_file).filter(|node| node.is_file());
        let data_files = roots.zip(files).filter(|(_, file)| file.is_data());
        let mut roles = Self {
            tokens: Tokens::new(allowlist, root, files),
            allowlist,
            data_files: data_files.map(|(node, _)| node).collect(),
            patterns: Places::new(allowlist.patterns),
            variables: Places::new(allowlist.variables),
            definitions: Places::new(allowlist.definitions),
            labels: Places::new(allowlist.labels),
        };
        let is_token = |node: Node| {
            let is_leaf = node.children().next().is_none();
            is_leaf || node.kind() == "ERROR" || node.is_name() || roles.cannot_run(node)
        };
        let tokens = root.outline(is_token).filter(|&it| is_token(it) && !it.text().is_empty());
        roles.tokens.all = tokens.collect();
        roles
    }

    fn cannot_run(&self, node: Node) -> bool {
        let is_inert = node.is_any(&INERT) || self.data_files.contains(&node);
        is_inert || (self.allowlist.cannot_run)(&self.tokens, node)
    }

    pub fn of(&self, index: usize) -> Role<'t> {
        let token = self.tokens.all[index];
        let is_literal = token.kind().ends_with("_literal")
            || token.text().starts_with(|it: char| it.is_ascii_digit())
            || !token.is_named() && token.text().contains(['"', '\'']);
        let special = match token.kind() {
            _ if self.data_files.contains(&token) => Some(Role::Harmless),
            "ERROR" => Some(Role::Refused),
            _ => (self.allowlist.special_role)(&self.tokens, index),
        };
        match special {
            Some(role) => role,
            None if token.is_name() || token.kind() == "implicit_parameter" => self.of_name(index),
            None if is_literal || self.cannot_run(token) => Role::Harmless,
            None if token.is_named() || token.text().contains(char::is_alphabetic) => Role::Code,
            None => Role::Harmless,
        }
    }

    fn of_name(&self, index: usize) -> Role<'t> {
        let (name, before) = (self.tokens.all[index], self.tokens.near(index, -1));
        if self.labels.have(name) {
            return Role::Harmless;
        }
        let mut whole = name;
        while let Some(parent) = whole.parent().filter(|_| self.patterns.have(whole)) {
            whole = parent;
        }
        let is_variable = self.variables.have(whole) && name.kind() != "type_identifier";
        let is_declared = (is_variable || self.definitions.have(whole))
            && whole.parent().is_none_or(|it| !self.is_defined_elsewhere(name, it));
        let owner = matches!(before, "." | "?.").then(|| self.tokens.near(index, -2));
        let is_member = owner.is_some()
            || name.field_name() == "field"
            || name.is_any(&["property_identifier", "private_property_identifier"]);
        // A function's name holds outside it.
        let mut around = whole.ancestors().skip(usize::from(whole.field_name() == "name"));
        let is_scope = |node: &Node| lists(self.allowlist.scopes, node.kind());
        match (is_member, is_declared) {
            (true, true) => Role::Declared { scope: Some(name), owner },
            (true, false) if self.allowlist.allows_any_member => Role::Harmless,
            (true, false) => Role::Member(owner),
            (false, true) if is_variable => Role::Declared { scope: around.find(is_scope), owner },
            (false, true) => Role::GLOBAL,
            (false, false) => (self.allowlist.role_of_free_name)(&self.tokens, index),
        }
    }

    /// Whether `declaration` only refers to a `name` that may be the library's, as an import or a
    /// type without a body does.
    fn is_defined_elsewhere(&self, name: Node, declaration: Node) -> bool {
        declaration.kind().ends_with("_specifier") && declaration.field("body").is_none()
            || (self.allowlist.is_external)(name, declaration)
    }
}
