// Appended to a hosted program that calls one of these members, which are then called in place of
// the real ones. The host fills in the fields.
namespace Turnwise
{
    internal static class Standin
    {
        public static System.Action<int> OnExit = null;
        public static System.Func<char, System.IO.Stream> OnOpen = null;

        [System.Diagnostics.CodeAnalysis.DoesNotReturn]
        public static void Exit(int exitCode) => OnExit(exitCode);

        public static System.IO.Stream OpenStandardInput(int bufferSize = 0) => OnOpen('I');

        public static System.IO.Stream OpenStandardOutput(int bufferSize = 0) => OnOpen('O');

        public static System.IO.Stream OpenStandardError(int bufferSize = 0) => OnOpen('E');
    }
}
