// Built with every program on Windows, so that it meets what it would on a judge that runs Linux.
namespace Turnwise
{
    using System;
    using System.IO;

    internal static class AsOnLinux
    {
        /// <summary>Stands for `Environment.NewLine`.</summary>
        internal const string NewLine = "\n";

        /// <summary>Stands for `Console.Clear`, which throws on Windows if the output is a pipe.</summary>
        internal static void Clear()
        {
        }

        /// <summary>Or else .NET would read and write even a pipe in the console's code page.</summary>
        [System.Runtime.CompilerServices.ModuleInitializer]
        internal static void UseUtf8()
        {
            // In a worker, the streams are the host's affair.
            if (System.Reflection.Assembly.GetEntryAssembly() != typeof(AsOnLinux).Assembly)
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
