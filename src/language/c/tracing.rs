//! C's part in a step table. C cannot ask a value for its shape, so the declarations tell.

use itertools::Itertools;

use crate::language::spec::*;
use crate::language::syntax::{Node, Tree};

pub const TRACER_CODE: &str = include_str!("tracer.h");

pub const TRACING: Tracing = Tracing {
    tracer: |_, _| vec![(0..0, TRACER_CODE.into())],
    own_types,
    mark: "tw_mark(#, @)",
    show,
    result: ["tw_result(#, (", "))"],
    classics: &[("(?i)floating.point exception|division by zero", Classic::DivisionByZero)],
    one_reader: None,
};

fn show(shown: Shown) -> String {
    let (value, dimensions) = match shown {
        Shown::Variable(name) => ("$", dimensions(name)),
        Shown::Place => ("$", 0),
        Shown::Index => ("(long long){$}", 0),
    };
    let length = if dimensions > 0 { "(int)(sizeof($) / sizeof($[0]))" } else { "-1" };
    format!("({}, tw_print(#, {length}))", put(value, dimensions))
}

/// An array among the parameters is only a pointer.
pub fn dimensions(name: Node) -> usize {
    let declarators = name.ancestors().take_while(|it| it.kind() == "array_declarator");
    let is_parameter = name.ancestors().any(|it| it.kind() == "parameter_declaration");
    if is_parameter { 0 } else { declarators.count() }
}

fn put(value: &str, dimensions: usize) -> String {
    let part = |depth: usize| format!("({value}){}", "[0]".repeat(depth));
    let sizes = (0..=dimensions).map(|depth| format!("sizeof({})", part(depth))).join(", ");
    format!("TW_PUT(&({value}), {}, {sizes})", part(dimensions))
}

/// The names of the data members in the `body` of a struct or a class, but for those that have no
/// address.
pub fn fields(body: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let is_plain = |it: &Node| {
        it.kind() == "field_declaration"
            && it.of_kind(&["bitfield_clause", "function_declarator", "static"]).next().is_none()
    };
    let parts = body.children().filter(is_plain).flat_map(Node::children);
    let declarators = parts.filter(|it| it.field_name() == "declarator");
    declarators.filter_map(|it| it.of_kind(&["field_identifier"]).next())
}

/// After each struct, a writer for it and one for a pointer to it.
fn own_types(tree: &Tree) -> Changes {
    let (mut changes, mut cases) = (Changes::new(), String::new());
    for (number, item) in tree.root().top_level().enumerate() {
        let definition = item.field("type").unwrap_or(item);
        let Some(body) =
            definition.field("body").filter(|_| definition.kind() == "struct_specifier")
        else {
            continue;
        };
        let alias = item.field("declarator").filter(|it| it.kind() == "type_identifier");
        let tag = definition.field("name").map(|it| format!("struct {}", it.text()));
        let Some(name) = tag.or(alias.map(|it| it.text().into())) else { continue };
        let member = |field: Node| {
            let value = put(&format!("tw->{}", field.text()), dimensions(field));
            format!("tw_put(\"{}=\"); {value};", field.text())
        };
        let members = fields(body).map(member).join(" tw_put(\", \"); ");
        let (whole, pointer) = (format!("tw_struct{number}"), format!("tw_pointer{number}"));
        cases += &format!("{name}: {whole}, {name} *: {pointer}, const {name} *: {pointer}, ");
        let code = format!(
            ";\nstatic void {whole}(const void *);\n\
             static void {pointer}(const void *tw) {{ tw_follow(tw, {whole}); }}\n\
             #undef TW_STRUCTS\n#define TW_STRUCTS {cases}\n\
             static void {whole}(const void *tw_start) {{ {name} *tw = ({name} *)tw_start; \
             tw_put(\"{{\"); {members} tw_put(\"}}\"); }}\n"
        );
        changes.push((item.end()..item.end(), code));
    }
    changes
}
