// Built with a hosted program that calls one of these members, which are then called in place of
// the real ones. The host sets the properties.
namespace Turnwise
{
    internal static class Standin
    {
        public static System.Action<int> OnExit { get; set; }

        public static System.Func<char, System.IO.Stream> OnOpen { get; set; }

        [System.Diagnostics.CodeAnalysis.DoesNotReturn]
        public static void Exit(int exitCode) => OnExit(exitCode);

        public static System.IO.Stream OpenStandardInput(int bufferSize = 0) => OnOpen('I');

        public static System.IO.Stream OpenStandardOutput(int bufferSize = 0) => OnOpen('O');

        public static System.IO.Stream OpenStandardError(int bufferSize = 0) => OnOpen('E');
    }
}
