//! What a C# program may use where there is no sandbox.

use crate::language::spec::*;

pub const ALLOWLIST: Allowlist = Allowlist {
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
    patterns: "qualified_name tuple_pattern",
    variables: "catch_declaration.name declaration_expression.name declaration_pattern.name \
        foreach_statement.left from_clause.name join_clause. join_into_clause \
        lambda_expression.parameters let_clause parameter.name parameter_list.name \
        parenthesized_variable_designation query_expression recursive_pattern.name var_pattern \
        variable_declarator.name",
    scopes: "constructor_declaration method_declaration",
    definitions: "class_declaration.name constructor_declaration.name \
        delegate_declaration.name enum_declaration.name enum_member_declaration.name \
        file_scoped_namespace_declaration.name interface_declaration.name labeled_statement \
        local_function_statement.name method_declaration.name namespace_declaration.name \
        property_declaration.name record_declaration.name struct_declaration.name \
        tuple_element.name type_parameter.name using_directive.name",
    labels: "argument.name",
    cannot_run: |_, it| {
        it.kind() == "using_directive" && !it.has_child("static") && !it.has_child("=")
    },
    is_external: |_, _| false,
    refused_text: None,
    special_role: role_in_new,
    role_of_free_name: Role::by_qualifier,
};

/// `new { A = 1 }` declares a member, and `new("name")` could open a file.
fn role_in_new<'t>(tokens: &Tokens<'t>, index: usize) -> Option<Role<'t>> {
    match tokens.all[index].parent()?.kind() {
        "anonymous_object_creation_expression" if tokens.near(index, 1) == "=" => {
            Some(Role::GLOBAL)
        }
        "implicit_object_creation_expression"
            if tokens.mention(&["StreamReader", "StreamWriter"]) =>
        {
            (tokens.near(index, 2) != ")").then_some(Role::Refused)
        }
        _ => None,
    }
}
