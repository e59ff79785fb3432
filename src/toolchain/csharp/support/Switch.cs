// Selects the mutant to run from the mutant schemata.
// locate/trial.rs describes it.
namespace Turnwise
{
    internal static class Switch
    {
        /// <summary>Each run in a worker has a new one.</summary>
        private static System.IO.TextReader input;

        /// <summary>The steps, the marks, and then slots, each with its variant.</summary>
        private static int[] numbers;

        private static int variant;

        public static void Start()
        {
            if (input != System.Console.In)
            {
                input = System.Console.In;
                char[] header = new char[256];
                input.ReadBlock(header, 0, header.Length);
                numbers = System.Array.ConvertAll(new string(header).Trim().Split(' '), int.Parse);
            }
        }

        public static int pick(int slot)
        {
            Start();
            if (--numbers[0] < 0)
            {
                System.Console.Write('\u0003');
                throw new System.TimeoutException();
            }
            if (numbers[1]-- > 0)
            {
                System.Console.Write($"\u0001{slot}\u0002");
            }
            variant = 0;
            for (int at = 2; at < numbers.Length; at += 2)
            {
                if (numbers[at] == slot)
                {
                    variant = numbers[at + 1];
                }
            }
            return variant;
        }

        public static int picked() => variant;

        /// <summary>Forces a variant to the type of `own`, which a `var` was inferred from.</summary>
        public static System.Func<T, T> Like<T>(T own) => value => value;
    }
}
