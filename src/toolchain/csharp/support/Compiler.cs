// Runs the C# compiler repeatedly in one process. The requests are described in common/context.rs.
#nullable enable

using System;
using System.Buffers.Binary;
using System.IO;
using System.Reflection;
using System.Text;

namespace Turnwise;

internal static class Compiler
{
    private static readonly Stream Checker = Console.OpenStandardInput();
    private static readonly Stream Frames = Console.OpenStandardOutput();

    private static void Main()
    {
        while (Checker.ReadByte() == 'G')
        {
            byte[] payload = Read(BinaryPrimitives.ReadInt32BigEndian(Read(4)));
            string[] request = Encoding.UTF8.GetString(payload).Split('\0');
            Directory.SetCurrentDirectory(request[0]);
            using var messages = new StringWriter();
            Console.SetOut(messages);
            // The first argument for `dotnet` is the compiler itself.
            MethodInfo compiler = Assembly.LoadFrom(request[1]).EntryPoint!;
            int exitCode = (int)compiler.Invoke(null, [request[2..]])!;
            Send('O', Encoding.UTF8.GetBytes(messages.ToString()));
            Send('X', [(byte)exitCode]);
        }
    }

    private static byte[] Read(int count)
    {
        byte[] bytes = new byte[count];
        Checker.ReadExactly(bytes);
        return bytes;
    }

    private static void Send(char letter, byte[] payload)
    {
        byte[] length = new byte[4];
        BinaryPrimitives.WriteInt32BigEndian(length, payload.Length);
        Frames.Write([(byte)letter, .. length, .. payload]);
    }
}
