//! What a language's grammar calls things, and how its blocks, variables and types work.

use regex_lite::Regex;

use crate::language::syntax::Tree;
use crate::text::regex;

/// Lists of words: first node kinds of its tree-sitter grammar, then names from its library.
///
/// The search pools each list across all languages. So a node kind must not mean something else in
/// another grammar, and a name that another language already lists need not be repeated.
pub struct Vocabulary {
    pub functions: &'static str,
    pub loops: &'static str,
    pub ifs: &'static str,
    pub blocks: &'static str,
    /// The statements under one label of a `switch`.
    pub cases: &'static str,
    /// Statements that declare variables.
    pub declarations: &'static str,
    /// Statements that must not be moved or changed.
    pub fixed_statements: &'static str,
    pub binaries: &'static str,
    pub assignments: &'static str,
    pub calls: &'static str,
    pub members: &'static str,
    pub subscripts: &'static str,
    pub numbers: &'static str,
    pub strings: &'static str,
    pub characters: &'static str,
    /// An expression inside a string.
    pub interpolations: &'static str,
    /// What may stand between a name and the node that declares it.
    pub patterns: &'static str,
    /// Nodes that declare their first child.
    pub declarers: &'static str,
    pub parameter_lists: &'static str,
    /// Scopes in which a variable can be used above its declaration.
    pub unordered_scopes: &'static str,
    /// Nodes that hold no code, such as the text of a string.
    pub inert: &'static str,
    /// Names that read from standard input.
    pub readers: &'static str,
    pub number_types: &'static str,
    /// Words before a variable's name that forbid assigning to it again.
    pub constant_markers: &'static str,
    /// Functions and properties that give a number, a text and a list. Case is ignored.
    pub number_functions: &'static str,
    pub text_functions: &'static str,
    pub list_functions: &'static str,
}

pub struct Syntax {
    pub blocks: Blocks,
    pub terminator: Terminator,
    pub top_level: TopLevel,
    pub operators: Operators,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Blocks {
    /// A block is indented after a `:`, and holds at least `pass`. `else if` is written `elif`.
    Indented,
    Braces,
    /// A block is in braces, and its last expression is its value.
    Expressions,
}

/// What ends a statement.
pub enum Terminator {
    LineBreak,
    OptionalSemicolon,
    Semicolon,
}

/// What a file holds outside its functions and classes.
#[derive(PartialEq, Eq)]
pub enum TopLevel {
    Statements,
    /// Statements, each wrapped in a `global_statement` node.
    GlobalStatements,
    Declarations,
}

pub struct Operators {
    pub and: &'static str,
    pub or: &'static str,
    /// `$` stands for the operand.
    pub not: &'static str,
    /// The words for true and false.
    pub booleans: [&'static str; 2],
    /// Which of `//`, `//=`, `**`, `in` and `not in` mutations may write.
    pub extra: &'static [&'static str],
}

impl Operators {
    pub const C_STYLE: Self =
        Self { and: "&&", or: "||", not: "!$", booleans: ["true", "false"], extra: &[] };
}

impl Syntax {
    pub fn is_indented(&self) -> bool {
        self.blocks == Blocks::Indented
    }

    pub fn else_if(&self) -> &'static str {
        if self.is_indented() { "elif" } else { "else if" }
    }

    /// An `if` with a `statement` of one line.
    pub fn only_if(&self, test: &str, statement: &str) -> String {
        match self.blocks {
            Blocks::Indented => format!("if {test}: {statement}"),
            Blocks::Braces => format!("if ({test}) {{ {statement} }}"),
            Blocks::Expressions => format!("if {test} {{ {statement} }}"),
        }
    }

    pub fn semicolon(&self) -> &'static str {
        if matches!(self.terminator, Terminator::LineBreak) { "" } else { ";" }
    }
}

pub struct Semantics {
    pub typing: Typing,
    pub scoping: Scoping,
    /// The word that lets a variable be assigned again, if variables are constant without it.
    pub mutable_marker: Option<&'static str>,
    /// Whether a variable that a lambda uses cannot be assigned again.
    pub freezes_captures: bool,
    /// Whether the compiler rejects a function that can end without its result.
    pub requires_return: bool,
    /// Whether the compiler rejects a `case` that runs on into the next.
    pub forbids_fall_through: bool,
}

#[derive(PartialEq, Eq)]
pub enum Typing {
    Dynamic,
    /// The compiler checks types, and converts between numbers by itself.
    Static,
    /// The compiler infers a variable's type from all its uses, and converts nothing by itself.
    Inferred,
}

#[derive(PartialEq, Eq)]
pub enum Scoping {
    /// A declaration holds to the end of its block.
    Block,
    /// The first assignment declares a variable for the rest of its function.
    Function,
}

/// For a language that loads a file only when it is imported.
pub struct Imports {
    /// The part that names the module, of each import that always runs.
    pub unconditional: fn(&Tree) -> Vec<&str>,
    /// Kinds of node that the grammar accepts and the language rejects.
    pub obsolete_kinds: &'static [&'static str],
    /// The file, without its extension, that is loaded when a folder is imported.
    pub index_file: &'static str,
}

/// Whether `word` is among `words`, which are separated by spaces.
pub fn lists(words: &str, word: &str) -> bool {
    words.split_whitespace().any(|it| it == word)
}

pub fn c_style_comment() -> &'static Regex {
    regex!(r"(?m)(?:^[ \t]*//.*\n?)+|^[ \t]*/\*(?s:.*?)\*/")
}
