//! What a Python program may use where there is no sandbox.

use crate::language::spec::*;
use crate::language::syntax::Node;

pub const ALLOWLIST: Allowlist = Allowlist {
    words: &[
        "False None True _ and as assert async await break case class continue def del elif else \
         except finally for from global if import in is lambda match nonlocal not or pass raise \
         return try while with yield __future__",
        "abs all any ascii bin bool bytearray bytes callable chr classmethod complex dict dir \
         divmod enumerate exit filter float format frozenset hasattr hash hex id input int \
         isinstance issubclass iter len list map max min next object oct ord pow print property \
         quit range repr reversed round set slice sorted staticmethod str sum super tuple type zip \
         NotImplemented __name__ __init__ __str__ __repr__ __len__ __eq__ __lt__ __contains__ \
         __getitem__ __iter__ __next__ __all__ __doc__ __add__ __mul__ __new__ __setitem__ setter \
         args",
        "ArithmeticError AssertionError AttributeError BaseException EOFError Exception IOError \
         IndexError KeyError KeyboardInterrupt LookupError NameError NotImplementedError OSError \
         OverflowError RecursionError RuntimeError StopIteration SystemExit TypeError ValueError \
         ZeroDivisionError",
        "add append as_integer_ratio bit_count bit_length capitalize casefold center clear \
         conjugate copy count decode difference difference_update discard encode endswith \
         expandtabs extend find from_bytes fromhex fromkeys get imag index insert intersection \
         intersection_update is_integer isalnum isalpha isascii isdecimal isdigit isdisjoint \
         isidentifier islower isnumeric isprintable isspace issubset issuperset istitle isupper \
         items join keys ljust lower lstrip maketrans partition pop popitem real remove \
         removeprefix removesuffix replace reverse rfind rindex rjust rpartition rsplit rstrip \
         send setdefault sort split splitlines startswith strip swapcase symmetric_difference \
         title to_bytes translate union update upper values zfill",
        "StringIO TextIOWrapper argv buffer close float_info epsilon flush getvalue maxsize read \
         readline readlines reconfigure set_int_max_str_digits setrecursionlimit stderr stdin \
         stdout write writelines",
        "acos asin atan atan2 cbrt ceil comb copysign cos cosh degrees dist e exp fabs factorial \
         floor fmod fsum gcd hypot inf isclose isfinite isinf isnan isqrt lcm log log10 log2 modf \
         nan perm pi prod radians sin sinh sqrt tan tanh tau trunc mean median mode multimode \
         pstdev stdev variance choice choices randint randrange sample seed shuffle uniform \
         Decimal Fraction ROUND_CEILING ROUND_DOWN ROUND_FLOOR ROUND_HALF_EVEN ROUND_HALF_UP \
         ROUND_UP denominator getcontext limit_denominator normalize numerator prec quantize",
        "Counter LifoQueue OrderedDict PriorityQueue Queue appendleft bisect_left bisect_right \
         deepcopy defaultdict deque elements empty extendleft heapify heappop heappush heappushpop \
         heapreplace insort insort_left insort_right most_common move_to_end namedtuple nlargest \
         nsmallest popleft put qsize rotate subtract total accumulate chain combinations \
         combinations_with_replacement compress cycle dropwhile from_iterable groupby islice \
         pairwise permutations product repeat starmap takewhile tee zip_longest cache cmp_to_key \
         lru_cache partial reduce total_ordering wraps eq floordiv ge gt itemgetter le lt mod mul \
         ne neg truediv xor",
        "DOTALL I IGNORECASE MULTILINE end escape findall finditer fullmatch group groupdict \
         groups search span start sub subn ascii_letters ascii_lowercase ascii_uppercase digits \
         hexdigits punctuation whitespace dumps load loads fill wrap",
        "ABC Any Callable Deque Dict Enum IntEnum Iterable Iterator List NamedTuple Optional \
         Sequence Set Tuple TypeVar Union abstractmethod auto dataclass field name value date day \
         days hour isleap isoweekday minute month monthrange now perf_counter second seconds sleep \
         strftime strptime timedelta today total_seconds weekday year",
    ],
    modules: "abc array bisect calendar cmath collections copy dataclasses datetime decimal enum \
        fractions functools heapq io itertools json math operator queue random re statistics \
        string sys textwrap time typing",
    allows_any_member: false,
    phrases: &["open( 0|\"/dev/stdin\" )|,", "re.compile"],
    hard_to_hide: "breakpoint compile delattr eval exec getattr globals help license locals open \
        os pathlib setattr shutil socket subprocess vars",
    patterns: "attribute.attribute dictionary_splat_pattern dotted_name list list_pattern \
        list_splat_pattern parenthesized_expression pattern_list splat_pattern tuple \
        tuple_pattern typed_parameter.",
    variables: "as_pattern_target assignment.left case_pattern default_parameter.name \
        for_in_clause.left for_statement.left lambda_parameters named_expression.name \
        parameters typed_default_parameter.name",
    scopes: "dictionary_comprehension function_definition generator_expression lambda \
        list_comprehension set_comprehension",
    definitions: "aliased_import.alias class_definition.name function_definition.name \
        global_statement",
    labels: "keyword_argument.name",
    cannot_run: |_, _| false,
    is_external: |_, _| false,
    refused_text: None,
    special_role: role_in_import,
    role_of_free_name: Role::by_qualifier,
};

/// Only the listed modules and the program's own may be imported.
fn role_in_import<'t>(tokens: &Tokens<'t>, index: usize) -> Option<Role<'t>> {
    let token = tokens.all[index];
    let path = token.parent().filter(|it| it.kind() == "dotted_name" && token.is_name())?;
    let import = path.ancestors().take(2).find(|it| it.kind().ends_with("_statement"));
    let import = import.filter(|it| it.kind().contains("import"))?;
    let module = import.field("module_name").unwrap_or(path);
    let folder = module.text().trim_start_matches('.').replace('.', "/");
    let is_own = |path: &str| tokens.has_file(path.trim_matches('/'), &[".py", "/__init__.py"]);
    let mut items = import.children().filter(|it| it.field_name() == "name");
    let is_own_item =
        |item: Node| is_own(&format!("{folder}/{}", item.field("name").unwrap_or(item).text()));
    let is_library_name = lists(ALLOWLIST.hard_to_hide, &folder);
    Some(match import.kind() {
        "future_import_statement" => Role::Harmless,
        _ if tokens.is_module(module.text()) => Role::Library,
        _ if is_library_name => Role::Refused,
        _ if is_own(&folder) || items.any(is_own_item) => Role::GLOBAL,
        _ => Role::Refused,
    })
}
