//! What a Java program may use where there is no sandbox.

use crate::language::spec::*;
use crate::text::regex;

pub const ALLOWLIST: Allowlist = Allowlist {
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
    patterns: "scoped_identifier",
    variables: "catch_formal_parameter.name enhanced_for_statement.name formal_parameter.name \
        inferred_parameters instanceof_expression.name lambda_expression.parameters \
        record_pattern_component resource.name type_pattern variable_declarator.name",
    scopes: "constructor_declaration method_declaration",
    definitions: "class_declaration.name constructor_declaration.name enum_constant.name \
        enum_declaration.name interface_declaration.name method_declaration.name \
        package_declaration record_declaration.name type_parameter",
    labels: "break_statement continue_statement labeled_statement",
    cannot_run: |_, node| node.kind() == "import_declaration" && !node.has_child("static"),
    is_external: |_, _| false,
    // Java reads these escapes before all else, so one can end a comment or a string.
    refused_text: Some(|| regex!(r"\\u+00[0-7][0-9a-fA-F]")),
    special_role: |_, _| None,
    role_of_free_name: |tokens, index| match tokens.near(index, -1) {
        "::" => Role::Member(None),
        _ => Role::Name,
    },
};
