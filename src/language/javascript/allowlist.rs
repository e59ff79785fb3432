//! What a JavaScript program may use where there is no sandbox.

use crate::language::spec::*;
use crate::language::syntax::Node;

pub const ALLOWLIST: Allowlist = Allowlist {
    words: &[
        "arguments as async await break case catch class const continue default delete do else \
         export exports extends false finally for from function get if in instanceof let new null \
         of return set static super switch this throw true try typeof undefined var void while \
         yield",
        "Array BigInt BigInt64Array Boolean Buffer Date Error Float64Array Infinity Int16Array \
         Int32Array Int8Array JSON Map Math NaN Number Object Promise RangeError RegExp Set String \
         Symbol TypeError Uint16Array Uint32Array Uint8Array WeakMap clearTimeout console isFinite \
         isNaN parseFloat parseInt prompt alert setImmediate setTimeout structuredClone",
        "add apply assign at bind call charAt charCodeAt clear codePointAt concat done endsWith \
         entries every exec fill filter find findIndex findLast findLastIndex flat flatMap forEach \
         freeze defineProperty fromCharCode fromCodePoint fromEntries groups has hasOwn \
         hasOwnProperty includes index indexOf is isArray iterator join keys lastIndex lastIndexOf \
         length localeCompare map match matchAll message name next normalize padEnd padStart parse \
         pop prototype push reduce reduceRight reject repeat replace replaceAll resolve reverse \
         search shift size slice some sort splice split startsWith stringify substr substring test \
         then toExponential toFixed toLocaleLowerCase toLocaleString toLocaleUpperCase toLowerCase \
         toPrecision toReversed toSorted toString toUpperCase trim trimEnd trimLeft trimRight \
         trimStart unshift value valueOf values",
        "E EPSILON MAX_SAFE_INTEGER MAX_VALUE MIN_SAFE_INTEGER MIN_VALUE NEGATIVE_INFINITY PI \
         POSITIVE_INFINITY abs acos asin atan atan2 cbrt ceil cos exp floor hypot isInteger \
         isSafeInteger log log10 log2 max min pow random round sign sin sqrt tan trunc getDate \
         getDay getFullYear getHours getMinutes getMonth getSeconds getTime now setDate",
        "alloc asyncIterator close createInterface debug error info on once pause question read \
         resume setEncoding table warn write",
    ],
    modules: "readline readline/promises",
    allows_any_member: false,
    phrases: &[
        "process. stdin|stdout|stderr|exit|exitCode|argv",
        "{stdin,stdout}= process|require(\"process\")",
        "{stdin: $ ,stdout: $ }= process|require(\"process\")",
        "import{stdinas $ ,stdoutas $ }from\"process\"",
        "module.exports|require.main===module",
        "const|let|var|, fs|{readFileSync} =require(\"fs\")",
        "import fs|*asfs|{readFileSync} from\"fs\"",
        "fs.readFileSync(|require(\"fs\").readFileSync(|readFileSync( \
         0|\"/dev/stdin\"|process.stdin.fd )|,",
        "fs.|require(\"fs\"). readSync(0,|writeSync(1,",
    ],
    hard_to_hide: "Function Reflect WebAssembly WebSocket eval fetch fs global globalThis module \
        process readFileSync require",
    patterns: "array_pattern assignment_pattern.left member_expression.property \
        object_assignment_pattern.left object_pattern pair_pattern.value rest_pattern",
    variables: "arrow_function.parameter catch_clause.parameter class_declaration.name \
        for_in_statement.left formal_parameters function_declaration.name \
        generator_function_declaration.name import_clause import_specifier namespace_import \
        variable_declarator.name",
    scopes: "arrow_function function_declaration function_expression \
        generator_function_declaration method_definition program",
    definitions: "assignment_expression.left class.name export_specifier.alias \
        field_definition.property function_expression.name method_definition.name pair.key",
    labels: "break_statement continue_statement labeled_statement.label",
    cannot_run: |_, _| false,
    is_external: |_, _| false,
    refused_text: None,
    special_role,
    role_of_free_name: Role::by_qualifier,
};

/// Guards the ways to load a module, and `constructor`, which leads to `Function`.
fn special_role<'t>(tokens: &Tokens<'t>, index: usize) -> Option<Role<'t>> {
    let token = tokens.all[index];
    let parent = token.parent()?;
    let may_load = |source: Node| {
        let path = source.text().trim_matches(['"', '\'']);
        let endings = ["", ".js", ".cjs", ".mjs", ".json", "/index.js"];
        let is_own = (path.starts_with("./") || path.starts_with("../"))
            && tokens.has_file(path.trim_start_matches(['.', '/']), &endings);
        source.kind() == "string" && (is_own || tokens.is_module(path.trim_start_matches("node:")))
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
        _ if parent.field_name() == "source" && (token.is_named() || parent.text().len() < 3) => {
            Some(harmless_if(may_load(parent)))
        }
        _ => None,
    }
}
