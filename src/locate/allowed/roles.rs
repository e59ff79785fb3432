//! What each token of a source is: a declaration, a use of a name, a member, or mere text.

use std::collections::HashSet;

use super::lists::{Lists, TEXTS};
use crate::check::Language;
use crate::exercise::SourceFile;
use crate::syntax::{Node, Tree};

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
    /// `owner` is what stands before its dot.
    Member {
        owner: Option<&'t str>,
    },
    /// Without a `scope`, it holds in the whole program.
    Declared {
        scope: Option<Node<'t>>,
        owner: Option<&'t str>,
    },
}

const TYPE_WORDS: &[&str] = &["primitive_type", "sized_type_specifier", "type_qualifier"];
const GLOBAL: Role = Role::Declared { scope: None, owner: None };

pub struct Roles<'t> {
    /// In the order of the text. What cannot run, such as a `using` line, is one token.
    pub tokens: Vec<Node<'t>>,
    language: Language,
    lists: &'static Lists,
    /// The files but the one in which the program starts.
    helpers: &'t [SourceFile],
    data_files: Vec<Node<'t>>,
    texts: HashSet<&'static str>,
    patterns: Places,
    variables: Places,
    definitions: Places,
    labels: Places,
    /// Whether C#'s `new("name")` could open a file.
    has_streams: bool,
}

/// Places in a tree, as [`Lists`] spells them.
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
    pub fn new(language: Language, tree: &'t Tree, files: &'t [SourceFile]) -> Self {
        let (lists, root) = (Lists::of(language), tree.root());
        let roots = root.outline(Node::is_file).filter(|node| node.is_file());
        let data_files = roots.zip(files).filter(|(_, file)| file.name.ends_with(".json"));
        let mut roles = Self {
            tokens: Vec::new(),
            language,
            lists,
            helpers: files.get(1..).unwrap_or_default(),
            data_files: data_files.map(|(node, _)| node).collect(),
            texts: TEXTS.split_whitespace().collect(),
            patterns: Places::new(lists.grammar.patterns),
            variables: Places::new(lists.grammar.variables),
            definitions: Places::new(lists.grammar.definitions),
            labels: Places::new(lists.grammar.labels),
            has_streams: root
                .tokens()
                .any(|it| matches!(it.text(), "StreamReader" | "StreamWriter")),
        };
        let is_token = |node: Node| {
            node.children().next().is_none()
                || node.kind() == "ERROR"
                || node.is_name()
                || roles.cannot_run(node)
        };
        let tokens = root.outline(is_token).filter(|&it| is_token(it) && !it.text().is_empty());
        let tokens = tokens.collect();
        roles.tokens = tokens;
        roles
    }

    fn cannot_run(&self, node: Node) -> bool {
        let has = |word: &str| node.children().any(|child| child.text() == word);
        match node.kind() {
            // These only make the names of types known, and each is looked at where it is used.
            "import_declaration" | "using_directive" => !has("static") && !has("="),
            "preproc_include" => node.field("path").is_some_and(|path| self.is_header(path)),
            // The build defines it.
            "preproc_ifdef" => {
                has("#ifndef") && has("ONLINE_JUDGE") && node.field("alternative").is_none()
            }
            kind => self.texts.contains(kind) || self.data_files.contains(&node),
        }
    }

    /// Whether it leads to one of the program's files or to the system's headers, which only declare.
    fn is_header(&self, path: Node) -> bool {
        let name = path.text().trim_matches(['"', '<', '>']);
        path.is_any(&["system_lib_string", "string_literal"])
            && !name.starts_with(['/', '\\'])
            && !name.contains(':')
            && (!name.contains("..") || self.has_file(name.trim_start_matches(['.', '/']), &[""]))
    }

    /// Whether a helper's path ends with `path` and one of the `endings`.
    fn has_file(&self, path: &str, endings: &[&str]) -> bool {
        let is_there = |end: String| {
            self.helpers.iter().any(|file| format!("/{}", file.name.to_lowercase()).ends_with(&end))
        };
        endings.iter().any(|ending| is_there(format!("/{}{ending}", path.to_lowercase())))
    }

    fn is_module(&self, name: &str) -> bool {
        self.lists.modules.split_whitespace().any(|module| module == name)
    }

    /// The text of the token `distance` places after the one at `index`.
    fn near(&self, index: usize, distance: isize) -> &'t str {
        let token = index.checked_add_signed(distance).and_then(|at| self.tokens.get(at));
        token.map_or("", |token| token.text())
    }

    pub fn of(&self, index: usize) -> Role<'t> {
        let token = self.tokens[index];
        let is_literal = token.kind().ends_with("_literal")
            || token.text().starts_with(|it: char| it.is_ascii_digit())
            || !token.is_named() && token.text().contains(['"', '\'']);
        let special = match self.language {
            _ if self.data_files.contains(&token) => Some(Role::Harmless),
            _ if token.kind() == "ERROR" => Some(Role::Refused),
            Language::Python => self.in_python(token),
            Language::JavaScript => self.in_javascript(index),
            Language::CSharp => self.in_csharp(index),
            Language::Java | Language::C | Language::Cpp | Language::Rust => None,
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
        let (name, before) = (self.tokens[index], self.near(index, -1));
        if self.labels.have(name) {
            return Role::Harmless;
        }
        let mut whole = name;
        while let Some(parent) = whole.parent().filter(|_| self.patterns.have(whole)) {
            whole = parent;
        }
        let is_variable = self.variables.have(whole) && name.kind() != "type_identifier";
        let is_declared = (is_variable || self.definitions.have(whole))
            && !self.is_defined_elsewhere(name, whole);
        let owner = matches!(before, "." | "?.").then(|| self.near(index, -2));
        let is_member = owner.is_some()
            || name.field_name() == "field"
            || name.is_any(&["property_identifier", "private_property_identifier"])
            || self.language == Language::Java && before == "::";
        // A function's name holds outside it.
        let mut around = whole.ancestors().skip(usize::from(whole.field_name() == "name"));
        let is_scope = |node: &Node| self.lists.grammar.scopes.contains(&node.kind());
        match (is_member, is_declared) {
            (true, true) => Role::Declared { scope: Some(name), owner },
            (true, false) if self.lists.allows_any_member => Role::Harmless,
            (true, false) => Role::Member { owner },
            (false, true) if is_variable => {
                Role::Declared { scope: around.find(is_scope), owner: None }
            }
            (false, true) => GLOBAL,
            (false, false) if self.language == Language::Rust => self.of_rust_name(index),
            (false, false) if before == "::" => Role::Qualified,
            (false, false) => Role::Name,
        }
    }

    /// In C and C++: a prototype, an `extern` variable or a `struct` without a body. Any of these
    /// may be the library's.
    fn is_defined_elsewhere(&self, name: Node, whole: Node) -> bool {
        let Some(declaration) = whole.parent() else { return false };
        if declaration.kind() != "declaration" {
            return declaration.kind().ends_with("_specifier")
                && declaration.field("body").is_none();
        }
        let declarator = name.ancestors().find(|it| it.kind() != "parenthesized_declarator");
        // The grammar of C++ takes `vector<int> all(count)` for a prototype too.
        let has_types = |list: Node| {
            self.language == Language::C
                || list.named_children().next().is_none()
                || list.named_children().flat_map(Node::children).any(|it| it.is_any(TYPE_WORDS))
        };
        declarator.and_then(|it| it.field("parameters")).is_some_and(has_types)
            || declaration.children().any(|child| child.text() == "extern")
    }

    /// Rust's library is reached only by a path, a macro, an attribute or `extern`.
    fn of_rust_name(&self, index: usize) -> Role<'t> {
        let name = self.tokens[index];
        let place = name.parent().map_or("", Node::kind);
        if self.near(index, -1) == "::" {
            let owner = self.near(index, -2);
            let is_type = owner.starts_with(|it: char| it.is_uppercase() || it == '>');
            if is_type || self.is_module(owner) { Role::Harmless } else { Role::Qualified }
        } else if place == "attribute" || name.text() == "extern" {
            Role::Library
        } else if matches!(self.near(index, 1), "::" | "!") || place.starts_with("use_") {
            Role::Qualified
        } else {
            Role::Harmless
        }
    }

    /// For the names in an `import`.
    fn in_python(&self, token: Node<'t>) -> Option<Role<'t>> {
        let path = token.parent().filter(|it| it.kind() == "dotted_name" && token.is_name())?;
        let import = path.ancestors().take(2).find(|it| it.kind().ends_with("_statement"));
        let import = import.filter(|it| it.kind().contains("import"))?;
        let module = import.field("module_name").unwrap_or(path);
        let folder = module.text().trim_start_matches('.').replace('.', "/");
        let is_own = |path: &str| self.has_file(path.trim_matches('/'), &[".py", "/__init__.py"]);
        let mut items = import.children().filter(|it| it.field_name() == "name");
        let is_own_item =
            |item: Node| is_own(&format!("{folder}/{}", item.field("name").unwrap_or(item).text()));
        let is_library_name = self.lists.hard_to_hide.split_whitespace().any(|it| it == folder);
        Some(match import.kind() {
            "future_import_statement" => Role::Harmless,
            _ if self.is_module(module.text()) => Role::Library,
            _ if is_library_name => Role::Refused,
            _ if is_own(&folder) || items.any(is_own_item) => GLOBAL,
            _ => Role::Refused,
        })
    }

    fn in_javascript(&self, index: usize) -> Option<Role<'t>> {
        let token = self.tokens[index];
        let parent = token.parent()?;
        let may_load = |source: Node| {
            let path = source.text().trim_matches(['"', '\'']);
            let endings = ["", ".js", ".cjs", ".mjs", ".json", "/index.js"];
            let is_own = (path.starts_with("./") || path.starts_with("../"))
                && self.has_file(path.trim_start_matches(['.', '/']), &endings);
            source.kind() == "string"
                && (is_own || self.is_module(path.trim_start_matches("node:")))
        };
        let harmless_if = |is_harmless| if is_harmless { Role::Harmless } else { Role::Refused };
        match (token.kind(), token.text()) {
            ("identifier", "require") if token.field_name() == "function" => {
                Some(harmless_if(parent.field("arguments")?.named_children().all(may_load)))
            }
            ("import", _) => Some(harmless_if(parent.kind() == "import_statement")),
            // A class's own, which must not make `.constructor` a member of the program's.
            (_, "constructor") if parent.kind() == "method_definition" => Some(Role::Harmless),
            ("shorthand_property_identifier_pattern" | "string_fragment", "constructor") => {
                Some(Role::Refused)
            }
            // The text between the quotes, or else the first of them.
            _ if parent.field_name() == "source"
                && (token.is_named() || parent.text().len() < 3) =>
            {
                Some(harmless_if(may_load(parent)))
            }
            _ => None,
        }
    }

    fn in_csharp(&self, index: usize) -> Option<Role<'t>> {
        match self.tokens[index].parent()?.kind() {
            "anonymous_object_creation_expression" if self.near(index, 1) == "=" => Some(GLOBAL),
            "implicit_object_creation_expression" if self.has_streams => {
                (self.near(index, 2) != ")").then_some(Role::Refused)
            }
            _ => None,
        }
    }
}
