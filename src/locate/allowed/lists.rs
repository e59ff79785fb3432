//! What a program may use where there is no sandbox. This file is only data.
//!
//! A word belongs here only if no argument makes it reach a file, a process or the network, or run
//! text as code. One that is harmless with certain arguments, as `open` is, goes into a phrase.

use crate::check::Language;

pub struct Lists {
    /// Keywords, and the library's functions, types and members.
    pub words: &'static [&'static str],
    /// The library's modules that may be named. Python and JavaScript may import no others. After
    /// one of them and a dot, the program's own names do not count. In Rust, all in them is allowed.
    pub modules: &'static str,
    /// True where no value of an allowed type has a member that leads any further.
    pub allows_any_member: bool,
    /// Code that is allowed only as a whole. Spaces divide a phrase into parts, `|` stands between
    /// the choices for a part, and `$` is any name.
    pub phrases: &'static [&'static str],
    /// A declaration makes a name the program's own. These names can still mean the library's after
    /// that, as an overload or before the first assignment, so only a local variable may have one.
    pub hard_to_hide: &'static str,
    pub grammar: Grammar,
}

/// Where a grammar has its declarations. A place is the kind of a node's parent, perhaps with a dot
/// and the node's field, which may be empty.
pub struct Grammar {
    /// Places that pass a declaration on to the name inside, as in `a, b = …` and `int *a`.
    pub patterns: &'static str,
    /// Places that declare a name for the nearest of the `scopes`.
    pub variables: &'static str,
    pub scopes: &'static [&'static str],
    /// Places that declare a name for the whole program.
    pub definitions: &'static str,
    /// Places where a name stands for no value.
    pub labels: &'static str,
}

impl Lists {
    pub fn of(language: Language) -> &'static Self {
        match language {
            Language::Python => &PYTHON,
            Language::JavaScript => &JAVASCRIPT,
            Language::Java => &JAVA,
            Language::CSharp => &CSHARP,
            Language::C => &C,
            Language::Cpp => &CPP,
            Language::Rust => &RUST,
        }
    }
}

/// The kinds of node, in all grammars, that hold no code.
pub const TEXTS: &str = "character escape_sequence float hash_bang_line \
    interpolation_format_clause interpolation_start label lifetime literal_suffix metavariable \
    multiline_string_fragment number preproc_endregion preproc_nullable preproc_pragma \
    preproc_region raw_string_content raw_string_delimiter regex shebang shebang_directive \
    string_content string_end string_fragment string_literal_content string_literal_encoding \
    string_start character_literal fragment_specifier type_conversion directive_kind \
    directive_name directive_value";

const PYTHON: Lists = Lists {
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
    grammar: Grammar {
        patterns: "attribute.attribute dictionary_splat_pattern dotted_name list list_pattern \
            list_splat_pattern parenthesized_expression pattern_list splat_pattern tuple \
            tuple_pattern typed_parameter.",
        variables: "as_pattern_target assignment.left case_pattern default_parameter.name \
            for_in_clause.left for_statement.left lambda_parameters named_expression.name \
            parameters typed_default_parameter.name",
        scopes: &[
            "dictionary_comprehension",
            "function_definition",
            "generator_expression",
            "lambda",
            "list_comprehension",
            "set_comprehension",
        ],
        definitions: "aliased_import.alias class_definition.name function_definition.name \
            global_statement",
        labels: "keyword_argument.name",
    },
};

const JAVASCRIPT: Lists = Lists {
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
    grammar: Grammar {
        patterns: "array_pattern assignment_pattern.left member_expression.property \
            object_assignment_pattern.left object_pattern pair_pattern.value rest_pattern",
        variables: "arrow_function.parameter catch_clause.parameter class_declaration.name \
            for_in_statement.left formal_parameters function_declaration.name \
            generator_function_declaration.name import_clause import_specifier namespace_import \
            variable_declarator.name",
        scopes: &[
            "arrow_function",
            "function_declaration",
            "function_expression",
            "generator_function_declaration",
            "method_definition",
            "program",
        ],
        definitions: "assignment_expression.left class.name export_specifier.alias \
            field_definition.property function_expression.name method_definition.name pair.key",
        labels: "break_statement continue_statement labeled_statement.label",
    },
};

const JAVA: Lists = Lists {
    words: &[
        "_ abstract assert boolean break byte case catch char class continue default do double \
         else enum extends false final finally float for if implements import instanceof int \
         interface long new null package permits private protected public record return sealed \
         short static super switch synchronized this throw throws true try var void when while \
         yield",
        "ArrayDeque ArrayList Arrays BiConsumer BiFunction BigDecimal BigInteger BinaryOperator \
         BitSet Boolean BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter \
         Byte CharSequence Character ChronoUnit Collection Collections Collectors Comparable \
         Comparator Consumer DataInputStream DateTimeFormatter DayOfWeek DecimalFormat \
         DecimalFormatSymbols Deque Double DoubleStream Entry Float Function FunctionalInterface \
         HashMap HashSet Hashtable IO InputStream InputStreamReader IntStream Integer Iterable \
         Iterator LinkedHashMap LinkedHashSet LinkedList List ListIterator LocalDate LocalTime \
         Locale Long LongStream Map Matcher Math MathContext NavigableMap NavigableSet Number \
         NumberFormat Object Objects Optional OptionalDouble OptionalInt OutputStream \
         OutputStreamWriter Override Pattern Predicate PriorityQueue Queue Random Reader \
         RoundingMode Runnable Scanner Set Short SortedMap SortedSet Stack StandardCharsets Stream \
         StreamTokenizer String StringBuffer StringBuilder StringJoiner StringTokenizer Supplier \
         SuppressWarnings TreeMap TreeSet UnaryOperator Vector Void Writer",
        "ArithmeticException ArrayIndexOutOfBoundsException Error Exception FileNotFoundException \
         IOException IllegalArgumentException IllegalStateException IndexOutOfBoundsException \
         InputMismatchException InterruptedException NoSuchElementException NullPointerException \
         NumberFormatException ParseException RuntimeException Throwable \
         UnsupportedOperationException getMessage printStackTrace",
        "UTF_8 arraycopy close countTokens currentTimeMillis err exit flush hasMoreTokens hasNext \
         hasNextDouble hasNextInt hasNextLine hasNextLong in lineSeparator lines nanoTime newLine \
         next nextBigDecimal nextBigInteger nextBoolean nextByte nextDouble nextFloat nextInt \
         nextLine nextLong nextShort nextToken nval out print printf println read readAllBytes \
         readLine readln ready sleep sval useDelimiter useLocale write ENGLISH ROOT US setDefault",
        "append charAt chars clone codePointAt compareTo compareToIgnoreCase compile concat \
         contains delete deleteCharAt digit end endsWith equals equalsIgnoreCase find forDigit \
         format formatted getBytes getClass getNumericValue getSimpleName group hash hashCode \
         indexOf insert isAlphabetic isBlank isDigit isEmpty isLetter isLetterOrDigit isLowerCase \
         isUpperCase isWhitespace join lastIndexOf length matcher matches name ordinal quote \
         repeat replace replaceAll replaceFirst reverse setCharAt setLength split start startsWith \
         strip stripLeading stripTrailing substring toCharArray toLowerCase toString toUpperCase \
         trim valueOf",
        "CEILING DOWN E FLOOR HALF_EVEN HALF_UP MAX_VALUE MIN_VALUE NEGATIVE_INFINITY ONE PI \
         POSITIVE_INFINITY TEN TWO UP ZERO abs acos asin atan atan2 bitCount cbrt ceil compare cos \
         divide doubleValue exp floor floorDiv floorMod gcd hypot intValue isNaN isProbablePrime \
         log log10 longValue max min mod modPow multiply negate parse parseBoolean parseByte \
         parseDouble parseFloat parseInt parseLong parseShort pow random remainder rint round \
         setRoundingMode setScale signum sin sqrt stripTrailingZeros subtract tan toBinaryString \
         toDegrees toHexString toOctalString toPlainString toRadians DAYS between getDayOfWeek \
         getYear ofPattern plusDays decode deepEquals CASE_INSENSITIVE_ORDER",
        "add addAll addFirst addLast asList binarySearch ceiling ceilingKey clear compute \
         computeIfAbsent computeIfPresent containsAll containsKey containsValue copyOf copyOfRange \
         deepToString element empty entry entrySet fill first firstEntry firstKey floorKey forEach \
         frequency get getFirst getKey getLast getOrDefault getValue higher iterator keySet last \
         lastEntry lastKey lower merge nCopies of offer offerFirst offerLast peek peekFirst \
         peekLast poll pollFirst pollLast pop push put putAll putIfAbsent remove removeAll \
         removeFirst removeIf removeLast retainAll rotate set setValue shuffle size sort subList \
         swap toArray unmodifiableList values",
        "accept allMatch anyMatch apply average boxed collect comparing comparingByKey \
         comparingByValue comparingDouble comparingInt comparingLong count counting distinct \
         filter findAny findFirst flatMap getAsDouble getAsInt groupingBy ifPresent isPresent \
         joining limit map mapToDouble mapToInt mapToLong mapToObj naturalOrder noneMatch orElse \
         orElseThrow range rangeClosed reduce reverseOrder reversed skip sorted stream sum test \
         thenComparing thenComparingInt toCollection toList toMap toSet",
    ],
    modules: "System Thread io java lang math regex text util",
    allows_any_member: false,
    // With a text for an argument, these open a file.
    phrases: &[
        "PrintWriter|PrintStream $",
        "PrintWriter(|PrintStream( System.out)|System.out,",
        "PrintWriter(new|PrintStream(new BufferedWriter(|OutputStreamWriter(|BufferedOutputStream(",
    ],
    hard_to_hide: "Class File FileOutputStream FileReader FileWriter Files Formatter PrintStream \
        PrintWriter ProcessBuilder Runtime Socket URL",
    grammar: Grammar {
        patterns: "scoped_identifier",
        variables: "catch_formal_parameter.name enhanced_for_statement.name formal_parameter.name \
            inferred_parameters instanceof_expression.name lambda_expression.parameters \
            record_pattern_component resource.name type_pattern variable_declarator.name",
        scopes: &["constructor_declaration", "method_declaration"],
        definitions: "class_declaration.name constructor_declaration.name enum_constant.name \
            enum_declaration.name interface_declaration.name method_declaration.name \
            package_declaration record_declaration.name type_parameter",
        labels: "break_statement continue_statement labeled_statement",
    },
};

const CSHARP: Lists = Lists {
    words: &[
        "_ abstract and as ascending base bool break by byte case catch char checked class const \
         continue decimal default delegate descending do double else enum equals explicit false \
         finally float for foreach from get global goto group if implicit in init int interface \
         internal into is join let long nameof namespace new not null object on operator or \
         orderby out override params partial private protected public readonly record ref required \
         return sbyte sealed select set short sizeof static string struct switch this throw true \
         try typeof uint ulong unchecked ushort using value var virtual void when where while with \
         yield args",
        "Action Array BigInteger Boolean BufferedStream Char Comparer Convert CultureInfo DateTime \
         DayOfWeek Decimal Dictionary Double Encoding Enum Enumerable Func HashSet ICollection \
         IComparable IComparer IDictionary IEnumerable IEnumerator IEquatable IList \
         IReadOnlyCollection IReadOnlyList Int16 Int32 Int64 KeyValuePair LinkedList \
         LinkedListNode List Match MatchCollection Math MathF MidpointRounding NumberStyles Object \
         Predicate PriorityQueue Queue Random Regex RegexOptions Single SortedDictionary \
         SortedList SortedSet Stack String StringBuilder StringComparer StringComparison \
         StringSplitOptions TextReader TextWriter TimeSpan Tuple UInt32 UInt64 Collections Generic \
         Globalization Linq Numerics RegularExpressions Text",
        "ArgumentException ArgumentNullException ArgumentOutOfRangeException DivideByZeroException \
         Exception FormatException IndexOutOfRangeException InvalidOperationException Message \
         NotImplementedException NullReferenceException OverflowException",
        "ASCII AutoFlush Close CurrentCulture CurrentThread DefaultThreadCurrentCulture Dispose \
         EndOfStream Error Exit Flush In InputEncoding InvariantCulture NewLine OpenStandardInput \
         OpenStandardOutput Out OutputEncoding Read ReadKey ReadLine ReadToEnd SetIn SetOut Sleep \
         UTF8 Write WriteLine",
        "Append AppendFormat AppendJoin AppendLine Compare CompareOrdinal CompareTo Concat \
         Contains Empty EndsWith Equals Format GetHashCode GetNumericValue GetType Group Groups \
         HasValue IgnoreCase Index IndexOf IndexOfAny Insert Invoke IsDigit IsLetter \
         IsLetterOrDigit IsLower IsMatch IsNullOrEmpty IsNullOrWhiteSpace IsNumber IsPunctuation \
         IsUpper IsWhiteSpace Item1 Item2 Item3 Item4 Join LastIndexOf Length Matches Name None \
         Ordinal OrdinalIgnoreCase PadLeft PadRight Remove RemoveEmptyEntries Replace Split \
         StartsWith Substring Success ToCharArray ToLower ToLowerInvariant ToString ToUpper \
         ToUpperInvariant Trim TrimEnd TrimEntries TrimStart Escape",
        "Abs Acos Asin Atan Atan2 AwayFromZero Cbrt Ceiling Clamp Cos E Exp Floor IsNaN Log Log10 \
         Log2 Max MaxValue Min MinValue Next NextDouble One PI Parse ParseExact Pow Round Sign Sin \
         Sqrt Tan ToBoolean ToByte ToChar ToDecimal ToDouble ToEven ToInt16 ToInt32 ToInt64 \
         ToSingle ToUInt32 ToUInt64 Truncate TryParse Zero AddDays AddHours AddMinutes Day Days \
         FromMinutes FromSeconds Hour Hours Minute Minutes Month Now Second Seconds TotalDays \
         TotalMinutes Year Today TotalHours TotalSeconds",
        "Add AddFirst AddLast AddRange BinarySearch Clear Clone ContainsKey ContainsValue \
         ConvertAll Copy CopyTo Count Create Current Dequeue Enqueue ExceptWith Exists Fill Find \
         FindAll FindIndex FindLast FindLastIndex ForEach GetEnumerator GetLength GetRange \
         GetValueOrDefault InsertRange IntersectWith Key Keys MoveNext Peek Pop Previous Push \
         RemoveAll RemoveAt RemoveFirst RemoveLast RemoveRange Resize Reverse Sort TrueForAll \
         TryAdd TryDequeue TryGetValue TryPeek TryPop UnionWith Value Values",
        "Aggregate All Any Average Cast Chunk Distinct ElementAt Except First FirstOrDefault \
         GroupBy Intersect Last LastOrDefault MaxBy MinBy Order OrderBy OrderByDescending \
         OrderDescending Prepend Range Repeat Select SelectMany SequenceEqual SingleOrDefault Skip \
         SkipLast SkipWhile Sum Take TakeLast TakeWhile ThenBy ThenByDescending ToArray \
         ToDictionary ToHashSet ToList Union Where Zip",
    ],
    modules: "Console Environment IO System Thread Threading",
    allows_any_member: false,
    // With a text for an argument, these open a file.
    phrases: &[
        "StreamReader|StreamWriter $",
        "StreamReader(|StreamWriter( \
         Console.OpenStandardInput(|Console.OpenStandardOutput(|newBufferedStream(",
    ],
    hard_to_hide: "Activator Assembly Directory DirectoryInfo File FileInfo FileStream HttpClient \
        Process Socket StreamReader StreamWriter",
    grammar: Grammar {
        patterns: "qualified_name tuple_pattern",
        variables: "catch_declaration.name declaration_expression.name declaration_pattern.name \
            foreach_statement.left from_clause.name join_clause. join_into_clause \
            lambda_expression.parameters let_clause parameter.name parameter_list.name \
            parenthesized_variable_designation query_expression recursive_pattern.name var_pattern \
            variable_declarator.name",
        scopes: &["constructor_declaration", "method_declaration"],
        definitions: "class_declaration.name constructor_declaration.name \
            delegate_declaration.name enum_declaration.name enum_member_declaration.name \
            file_scoped_namespace_declaration.name interface_declaration.name labeled_statement \
            local_function_statement.name method_declaration.name namespace_declaration.name \
            property_declaration.name record_declaration.name struct_declaration.name \
            tuple_element.name type_parameter.name using_directive.name",
        labels: "argument.name",
    },
};

const C_WORDS: &str = "_Bool auto bool break case char const continue default define defined do \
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
const PAUSE: &str = if cfg!(windows) { "system( \"pause\"|\"PAUSE\"|\"cls\" )" } else { "" };

const C: Lists = Lists {
    words: &[C_WORDS],
    modules: "",
    allows_any_member: true,
    phrases: &[PAUSE],
    hard_to_hide: "asm chdir chmod creat execl execlp execv execvp fopen fork freopen kill mkdir \
        open popen remove rename rmdir socket syscall system truncate unlink",
    grammar: C_GRAMMAR,
};

const C_GRAMMAR: Grammar = Grammar {
    patterns: "array_declarator.declarator function_declarator.declarator \
        init_declarator.declarator parenthesized_declarator pointer_declarator.declarator \
        qualified_identifier.name reference_declarator structured_binding_declarator",
    variables: "declaration.declarator for_range_loop.declarator \
        optional_parameter_declaration.declarator parameter_declaration.declarator preproc_params",
    scopes: &[
        "compound_statement",
        "for_range_loop",
        "for_statement",
        "function_definition",
        "preproc_function_def",
    ],
    definitions: "alias_declaration.name class_specifier.name enum_specifier.name enumerator.name \
        field_declaration.declarator function_definition.declarator namespace_definition.name \
        preproc_def.name preproc_function_def.name struct_specifier.name \
        type_definition.declarator type_parameter_declaration union_specifier.name",
    labels: "goto_statement labeled_statement.label preproc_defined preproc_ifdef.name",
};

const CPP: Lists = Lists {
    words: &[
        C_WORDS,
        "and catch class const_cast constexpr decltype delete dynamic_cast explicit final friend \
         mutable namespace new noexcept not nullptr operator or override private protected public \
         static_assert static_cast template this throw try typename using virtual xor std ranges \
         __gnu_pbds",
        "boolalpha cerr cin cout dec defaultfloat endl fixed flush hex ios ios_base istream \
         istream_iterator istringstream left noskipws oct ostream ostream_iterator ostringstream \
         right scientific setfill setprecision setw showpoint skipws streamsize stringstream \
         sync_with_stdio tie uppercase ws",
        "array bitset complex const_iterator deque function greater hash initializer_list iterator \
         less list make_pair make_shared make_tuple make_unique map multimap multiset npos nullopt \
         numeric_limits optional pair priority_queue queue reverse_iterator set shared_ptr \
         size_type stack string string_view tuple unique_ptr unordered_map unordered_multiset \
         unordered_set value_type vector exception invalid_argument logic_error out_of_range \
         runtime_error epsilon infinity lowest",
        "__gcd accumulate adjacent_find advance all_of any_of back_inserter begin binary_search \
         clamp copy copy_if count count_if distance end equal equal_range erase erase_if fill \
         fill_n find find_if for_each gcd get inserter iota is_sorted iter_swap lcm \
         lexicographical_compare lower_bound max max_element merge min min_element minmax \
         minmax_element move next next_permutation none_of nth_element partial_sort partial_sum \
         partition prev prev_permutation remove_if replace replace_if reverse rotate search \
         set_difference set_intersection set_union size sort stable_sort stod stof stoi stol stold \
         stoll stoul stoull swap to_string transform unique upper_bound copy_backward valarray \
         emplace_back first push_back second",
    ],
    modules: "",
    allows_any_member: true,
    // With one argument, it removes a file.
    phrases: &["remove( $ .begin(),", PAUSE],
    hard_to_hide: C.hard_to_hide,
    grammar: C_GRAMMAR,
};

const RUST: Lists = Lists {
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
    grammar: Grammar {
        patterns: "",
        variables: "",
        scopes: &[],
        definitions: "const_item.name enum_item.name enum_variant.name function_item.name \
            macro_definition.name mod_item.name static_item.name struct_item.name trait_item.name \
            type_item.name type_parameter.name use_as_clause.alias",
        labels: "",
    },
};
