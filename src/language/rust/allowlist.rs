//! What a Rust program may use where there is no sandbox.

use crate::language::spec::*;
use crate::language::syntax::Node;

pub const ALLOWLIST: Allowlist = Allowlist {
    words: &[
        "_ as bool break const continue crate dyn else enum false fn for if impl in let loop \
         macro_rules match mod move mut pub ref return self Self static struct super trait true \
         type unsafe use where while std core",
        "assert assert_eq assert_ne dbg debug_assert eprint eprintln format matches panic print \
         println todo unimplemented unreachable vec write writeln allow cfg derive inline test",
        "BTreeMap BTreeSet BinaryHeap Box BufRead BufReader BufWriter Debug Default Display Entry \
         Error From FromStr HashMap HashSet Into Iterator Option Ord Ordering Rc Read RefCell \
         Result Reverse Stdin String ToString Vec VecDeque Write max mem min prelude replace stdin \
         stdout swap take",
    ],
    modules: "cell char cmp collections consts convert error f32 f64 fmt hash hash_map i128 i16 \
        i32 i64 i8 io isize iter num ops rc slice str string u128 u16 u32 u64 u8 usize",
    allows_any_member: true,
    phrases: &["process::exit", "usestd::process;"],
    hard_to_hide: "fs include",
    patterns: "",
    variables: "",
    scopes: "",
    definitions: "const_item.name enum_item.name enum_variant.name function_item.name \
        macro_definition.name mod_item.name static_item.name struct_item.name trait_item.name \
        type_item.name type_parameter.name use_as_clause.alias",
    labels: "",
    cannot_run: |_, _| false,
    is_external: |_, _| false,
    refused_text: None,
    special_role: |_, _| None,
    role_of_free_name: role_of_name,
};

/// The library is reached only by a path, a macro, an attribute or `extern`.
fn role_of_name<'t>(tokens: &Tokens<'t>, index: usize) -> Role<'t> {
    let name = tokens.all[index];
    let place = name.parent().map_or("", Node::kind);
    if tokens.near(index, -1) == "::" {
        let owner = tokens.near(index, -2);
        let is_type = owner.starts_with(|it: char| it.is_uppercase() || it == '>');
        if is_type || tokens.is_module(owner) { Role::Harmless } else { Role::Qualified }
    } else if place == "attribute" || name.text() == "extern" {
        Role::Library
    } else if matches!(tokens.near(index, 1), "::" | "!") || place.starts_with("use_") {
        Role::Qualified
    } else {
        Role::Harmless
    }
}
