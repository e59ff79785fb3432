// Runs a C# program repeatedly. One with static state is reloaded for each run; any other
// keeps its compiled code. The protocol is described in process/warm/hosted.rs.
#nullable enable

using System;
using System.Buffers.Binary;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Runtime.Loader;
using System.Text;

namespace Turnwise;

/// <summary>Thrown through the program to end it.</summary>
internal sealed class OverException : Exception;

internal static class Host
{
    private const BindingFlags Statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;

    private static readonly Stream Checker = new BufferedStream(Console.OpenStandardInput());
    private static readonly Stream Frames = new BufferedStream(Console.OpenStandardOutput(), 1 << 16);
    private static readonly Encoding Utf8 = new UTF8Encoding(false);

    private static MemoryStream unread = new();

    /// <summary>Null until the program has ended.</summary>
    private static int? exitCode;

    /// <summary>Whether the program is mutant schemata, whose runs need not be exact.</summary>
    private static bool isSchemata;

    private static bool hasFiles;

    /// <summary>The working folder when the program called for its end, if it has.</summary>
    private static string? sizesAtExit;

    private static void Main(string[] arguments)
    {
        byte[] image = File.ReadAllBytes(arguments[0]);
        byte[] symbols = File.ReadAllBytes(Path.ChangeExtension(arguments[0], "pdb"));
        Assembly program = Load(image, symbols);
        bool hasState = HasState(program);
        isSchemata = arguments.Length > 1;
        while (Checker.ReadByte() is ('G' or 'A') and var letter)
        {
            MemoryStream payload = Payload();
            (hasFiles, sizesAtExit) = (letter == 'A', null);
            unread = hasFiles ? new() : payload;
            Run(program, hasFiles ? Utf8.GetString(payload.ToArray()).Split('\0')[..^1] : []);
            // A real `Environment.Exit` runs no `finally`, and so flushes no file.
            if (sizesAtExit != null && sizesAtExit != FileSizes())
            {
                return;
            }
            Send('X', [(byte)(exitCode ?? 0)]);
            Frames.Flush();
            if (hasState && isSchemata)
            {
                Reset(program);
            }
            else if (hasState)
            {
                program = Load(image, symbols);
            }
        }
    }

    private static string FileSizes() => string.Concat(Array.ConvertAll(
        new DirectoryInfo(".").GetFiles("*", SearchOption.AllDirectories), file => $"{file} {file.Length}\n"));

    private static Assembly Load(byte[] image, byte[] symbols)
    {
        var context = new AssemblyLoadContext(null);
        Assembly program = context.LoadFromStream(new MemoryStream(image), new MemoryStream(symbols));
        Type? standin = program.GetType("Turnwise.Standin");
        standin?.GetProperty("OnExit")?.SetValue(null, new Action<int>(code => throw End(code)));
        standin?.GetProperty("OnOpen")?.SetValue(null, new Func<char, Stream>(letter => new Pipe(letter)));
        return program;
    }

    /// <summary>The compiler's own classes only cache lambdas and constants.</summary>
    private static Type[] OwnTypes(Assembly program) =>
        Array.FindAll(program.GetTypes(), type => !type.Name.StartsWith('<') && type.Namespace != "Turnwise");

    private static FieldInfo[] Variables(Type type) =>
        Array.FindAll(type.GetFields(Statics), field => !field.IsLiteral);

    private static bool HasState(Assembly program) =>
        Array.Exists(OwnTypes(program), type => type.TypeInitializer != null || Variables(type).Length > 0);

    /// <summary>Resets static fields. Reloading the program would compile every mutant again.</summary>
    private static unsafe void Reset(Assembly program)
    {
        foreach (Type type in Array.FindAll(OwnTypes(program), type => !type.ContainsGenericParameters))
        {
            foreach (FieldInfo field in Array.FindAll(Variables(type), field => !field.IsInitOnly))
            {
                field.SetValue(null, null);
            }
            if (type.TypeInitializer != null)
            {
                ((delegate*<void>)type.TypeInitializer.MethodHandle.GetFunctionPointer())();
            }
        }
    }

    private static void Run(Assembly program, string[] words)
    {
        exitCode = null;
        CultureInfo.DefaultThreadCurrentCulture = null;
        CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
        var errors = new StreamWriter(new Pipe('E'), Utf8) { AutoFlush = true };
        Console.SetIn(new StreamReader(new Pipe('I'), Utf8, false, 4096));
        Console.SetOut(new StreamWriter(new Pipe('O'), Utf8) { AutoFlush = true });
        Console.SetError(errors);
        MethodInfo main = program.EntryPoint!;
        object[]? parameters = main.GetParameters().Length == 0 ? null : [words];
        try
        {
            object? result = main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, parameters, null);
            exitCode ??= result as int? ?? 0;
        }
        catch (Exception thrown)
        {
            if (exitCode == null)
            {
                // Finding the lines of a trace takes longer than a run.
                errors.WriteLine($"Unhandled exception. {(isSchemata ? thrown.Message : thrown)}");
                exitCode = 1;
            }
        }
    }

    /// <summary>Ends the program. Whatever it does after this has no effect.</summary>
    private static OverException End(int code)
    {
        exitCode ??= code;
        sizesAtExit ??= hasFiles ? FileSizes() : null;
        return new OverException();
    }

    private static MemoryStream Payload()
    {
        Span<byte> length = stackalloc byte[4];
        Checker.ReadExactly(length);
        byte[] payload = new byte[BinaryPrimitives.ReadInt32BigEndian(length)];
        Checker.ReadExactly(payload);
        return new MemoryStream(payload);
    }

    private static void Send(char letter, ReadOnlySpan<byte> payload)
    {
        Span<byte> head = [(byte)letter, 0, 0, 0, 0];
        BinaryPrimitives.WriteInt32BigEndian(head[1..], payload.Length);
        Frames.Write(head);
        Frames.Write(payload);
    }

    /// <summary>One of the program's standard streams: I, O or E.</summary>
    private sealed class Pipe(char letter) : Stream
    {
        public override bool CanRead => letter == 'I';

        public override bool CanWrite => letter != 'I';

        public override bool CanSeek => false;

        public override long Length => throw new NotSupportedException();

        public override long Position
        {
            get => throw new NotSupportedException();
            set => throw new NotSupportedException();
        }

        public override int Read(byte[] buffer, int offset, int count)
        {
            ThrowIfOver();
            if (unread.Position == unread.Length)
            {
                Send('R', []);
                Frames.Flush();
                bool stop = Checker.ReadByte() == 'S';
                unread = Payload();
                if (stop)
                {
                    throw End(0);
                }
            }
            // The switch reads its header through Console.In, which must not buffer the rest.
            bool isHeader = isSchemata && unread.Position == 0;
            return unread.Read(buffer, offset, isHeader ? Math.Min(count, 256) : count);
        }

        public override void Write(byte[] buffer, int offset, int count) => Write(buffer.AsSpan(offset, count));

        public override void Write(ReadOnlySpan<byte> buffer)
        {
            ThrowIfOver();
            Send(letter, buffer);
        }

        public override void Flush()
        {
        }

        public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

        public override void SetLength(long value) => throw new NotSupportedException();

        private static void ThrowIfOver()
        {
            if (exitCode != null)
            {
                throw new OverException();
            }
        }
    }
}
