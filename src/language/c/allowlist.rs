//! What a C program may use where there is no sandbox.

use crate::language::spec::*;
use crate::language::syntax::Node;

pub const ALLOWLIST: Allowlist = Allowlist {
    words: &[WORDS],
    modules: "",
    allows_any_member: true,
    phrases: &[PAUSE],
    hard_to_hide: "asm chdir chmod creat execl execlp execv execvp fopen fork freopen \
        kill mkdir open popen remove rename rmdir socket syscall system truncate unlink",
    patterns: "array_declarator.declarator function_declarator.declarator \
        init_declarator.declarator parenthesized_declarator pointer_declarator.declarator \
        qualified_identifier.name reference_declarator structured_binding_declarator",
    variables: "declaration.declarator for_range_loop.declarator \
        optional_parameter_declaration.declarator parameter_declaration.declarator preproc_params",
    scopes: "compound_statement for_range_loop for_statement function_definition \
        preproc_function_def",
    definitions: "alias_declaration.name class_specifier.name enum_specifier.name enumerator.name \
        field_declaration.declarator function_definition.declarator namespace_definition.name \
        preproc_def.name preproc_function_def.name struct_specifier.name \
        type_definition.declarator type_parameter_declaration union_specifier.name",
    labels: "goto_statement labeled_statement.label preproc_defined preproc_ifdef.name",
    cannot_run,
    is_external: |name, declaration| is_external(name, declaration, |_| true),
    refused_text: None,
    special_role: |_, _| None,
    role_of_free_name: Role::by_qualifier,
};

fn cannot_run(tokens: &Tokens, node: Node) -> bool {
    // The program's own files are reviewed too, and the system's headers only declare.
    let is_header = |path: Node| {
        let name = path.text().trim_matches(['"', '<', '>']);
        let is_own = || tokens.has_file(name.trim_start_matches(['.', '/']), &[""]);
        let is_absolute = name.starts_with(['/', '\\']) || name.contains(':');
        let stays_inside = !is_absolute && (!name.contains("..") || is_own());
        path.is_any(&["system_lib_string", "string_literal"]) && stays_inside
    };
    match node.kind() {
        "preproc_include" => node.field("path").is_some_and(is_header),
        // The build defines `ONLINE_JUDGE`.
        "preproc_ifdef" if node.has_child("ONLINE_JUDGE") => {
            node.has_child("#ifndef") && node.field("alternative").is_none()
        }
        _ => false,
    }
}

/// Whether it is a prototype or an `extern` variable. `is_signature` is asked of a parameter list.
pub fn is_external(name: Node, declaration: Node, is_signature: fn(Node) -> bool) -> bool {
    let declarator = name.ancestors().find(|it| it.kind() != "parenthesized_declarator");
    let is_prototype = declarator.and_then(|it| it.field("parameters")).is_some_and(is_signature);
    declaration.kind() == "declaration" && (is_prototype || declaration.has_child("extern"))
}

pub const WORDS: &str = "_Bool auto bool break case char const continue default define defined do \
    double elif else endif enum extern false float for goto if ifdef ifndef inline int long main \
    once pragma register restrict return short signed sizeof static struct switch true typedef \
    union unsigned void volatile while GCC optimize warning disable ONLINE_JUDGE __VA_ARGS__ \
    __int128 __int64 int16_t int32_t int64_t int8_t ptrdiff_t size_t ssize_t uint16_t uint32_t \
    uint64_t uint8_t time_t clock_t va_arg va_end va_list va_start BUFSIZ CHAR_BIT CHAR_MAX \
    CHAR_MIN CLOCKS_PER_SEC DBL_EPSILON DBL_MAX DBL_MIN EOF EXIT_FAILURE EXIT_SUCCESS FILE \
    FLT_EPSILON FLT_MAX FLT_MIN INFINITY INT32_MAX INT32_MIN INT64_MAX INT64_MIN INT_MAX INT_MIN \
    LC_ALL LLONG_MAX LLONG_MIN LONG_MAX LONG_MIN M_E M_PI NAN NULL RAND_MAX SHRT_MAX SIZE_MAX \
    UINT_MAX ULLONG_MAX ULONG_MAX _IONBF feof ferror fflush fgetc fgets fprintf fputc fputs fread \
    fscanf fwrite getc getch getchar getchar_unlocked getline gets perror printf putc putchar puts \
    scanf scanf_s setbuf setlocale setvbuf snprintf sprintf sscanf stderr stdin stdout ungetc \
    abort abs assert atof atoi atol atoll bsearch calloc clock div exit free labs llabs malloc \
    qsort rand realloc srand strtod strtof strtol strtoll strtoul strtoull time isalnum isalpha \
    isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper isxdigit tolower \
    toupper memchr memcmp memcpy memmove memset strcasecmp strcat strchr strcmp strcpy strcspn \
    strdup strlen strncat strncmp strncpy strpbrk strrchr strspn strstr strtok acos asin atan \
    atan2 cbrt ceil ceilf cos cosh exp fabs fabsf fabsl floor floorf fmax fmin fmod hypot isinf \
    isnan llround log log10 log2 lround modf pow powf powl rint round roundf sin sinh sqrt sqrtf \
    sqrtl tan tanh trunc acosl atan2l atanl ceill cosl expl floorl log10l log2l logl roundl sinl \
    __builtin_clz __builtin_ctz __builtin_popcount __builtin_popcountll";

/// On Windows the build replaces `system` with a function that does nothing.
pub const PAUSE: &str = if cfg!(windows) { "system( \"pause\"|\"PAUSE\"|\"cls\" )" } else { "" };
