// Built with every program on Windows, where .NET reads and writes even a pipe in the code page of
// the console. A judge on Linux uses UTF-8.
namespace Turnwise
{
    using System;
    using System.IO;

    internal static class Utf8Streams
    {
        [System.Runtime.CompilerServices.ModuleInitializer]
        internal static void Set()
        {
            // In a worker, the streams are the host's affair.
            if (System.Reflection.Assembly.GetEntryAssembly() != typeof(Utf8Streams).Assembly)
            {
                return;
            }
            var utf8 = new System.Text.UTF8Encoding(false);
            Console.SetIn(new StreamReader(Console.OpenStandardInput(), utf8, false, 4096));
            Console.SetOut(new StreamWriter(Console.OpenStandardOutput(), utf8) { AutoFlush = true });
            Console.SetError(new StreamWriter(Console.OpenStandardError(), utf8) { AutoFlush = true });
        }
    }
}
