// The tracer, which language/spec/tracing.rs describes. It is added to the end of a file, where no
// `using` can stand.
internal static class TwTracer
{
    private static readonly System.IO.TextWriter Output = System.Console.Out;
    private static readonly System.Text.StringBuilder Text = new System.Text.StringBuilder();
    private static readonly long[] Counts = new long[1 << 16];
    private static int room = 300_000;
    private static bool isHeard = true;

    public static bool Mark(int hook, int mode)
    {
        long count = ++Counts[hook];
        if (mode == 2)
        {
            if ((count & (count - 1)) == 0)
            {
                Print($"{hook}");
            }
            return false;
        }
        bool wasHeard = isHeard;
        isHeard = room > 0 || (count <= 20 && mode == 0);
        if (isHeard || wasHeard)
        {
            Print(isHeard ? $"{hook}" : "0");
        }
        if (mode == 1 && !isHeard)
        {
            System.Environment.Exit(0);
        }
        return isHeard;
    }

    public static bool Show(int hook, object value)
    {
        Text.Clear();
        int length = Write(value);
        Text.Length = System.Math.Min(Text.Length, 110);
        // Some cultures have another minus sign.
        Print(System.FormattableString.Invariant($"{hook} {length} {Text}"));
        return true;
    }

    public static T Result<T>(int hook, T value)
    {
        _ = Mark(hook, 0) && Show(hook, value);
        return value;
    }

    private static void Print(string record)
    {
        room -= record.Length + 2;
        Output.Write($"\u0001{record}\u0002");
    }

    /// <summary>Returns its length.</summary>
    private static int Write(object value)
    {
        System.Type type = value?.GetType();
        switch (value)
        {
            case null or bool:
                Text.Append(value == null ? "null" : (bool)value ? "true" : "false");
                return -1;
            case string or char or System.Text.StringBuilder:
                Quote(value is char ? '\'' : '"', value.ToString());
                return value is char ? -1 : value.ToString().Length;
            case System.Array { Rank: 2 } grid:
                Join("[", grid.GetLength(0), row => Join(
                    "[", grid.GetLength(1), column => Write(grid.GetValue(row, column)), "]"), "]");
                return -1;
            case System.Enum:
            case not System.Array when type.Assembly != typeof(TwTracer).Assembly && value is System.IFormattable:
                Text.Append(System.Convert.ToString(value, System.Globalization.CultureInfo.InvariantCulture));
                return -1;
            case not System.Array when type.Assembly == typeof(TwTracer).Assembly:
                Fields(value, type);
                return -1;
            case System.Runtime.CompilerServices.ITuple tuple:
                Join("(", tuple.Length, at => Write(tuple[at]), ")");
                return -1;
            // A query has no count, and would run the program's own code.
            case System.Collections.IEnumerable items
                when (type.GetProperty("Length") ?? type.GetProperty("Count"))?.GetValue(value) is int count:
                System.Collections.IEnumerator rest = items.GetEnumerator();
                bool isMap = value is System.Collections.IDictionary;
                Join(isMap ? "{" : "[", count, _ => Write(rest.MoveNext() ? rest.Current : null), isMap ? "}" : "]");
                return count;
            case not null when type.Name == "KeyValuePair`2":
                Write(type.GetProperty("Key").GetValue(value));
                Text.Append(": ");
                Write(type.GetProperty("Value").GetValue(value));
                return -1;
            default:
                Text.Append("...");
                return -1;
        }
    }

    private static void Join(string start, int count, System.Action<int> write, string end)
    {
        Text.Append(start);
        for (int at = 0; at < count && Text.Length <= 100; at++)
        {
            Text.Append(at > 0 ? ", " : "");
            write(at);
        }
        Text.Append(end);
    }

    private static void Fields(object value, System.Type type)
    {
        const System.Reflection.BindingFlags Own = System.Reflection.BindingFlags.Instance
            | System.Reflection.BindingFlags.Public | System.Reflection.BindingFlags.NonPublic
            | System.Reflection.BindingFlags.DeclaredOnly;
        var fields = new System.Collections.Generic.List<System.Reflection.FieldInfo>();
        for (System.Type part = type; part?.Assembly == type.Assembly; part = part.BaseType)
        {
            fields.InsertRange(0, part.GetFields(Own));
        }
        // The compiler's own types and fields have names such as `<Age>k__BackingField`.
        Join(type.Name.StartsWith('<') ? "(" : $"{type.Name}(", fields.Count, at =>
        {
            Text.Append(fields[at].Name.TrimStart('<').Split('>')[0]).Append('=');
            Write(fields[at].GetValue(value));
        }, ")");
    }

    private static void Quote(char quote, string text)
    {
        Text.Append(quote);
        foreach (char letter in text[..System.Math.Min(text.Length, 101)])
        {
            int known = "\n\r\t\0".IndexOf(letter);
            Text.Append(letter >= ' ' ? $"{letter}" : known < 0 ? $"\\x{(int)letter:x2}" : $"\\{"nrt0"[known]}");
        }
        Text.Append(quote);
    }
}
