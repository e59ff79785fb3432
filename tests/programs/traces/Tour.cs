using System;
using System.Collections.Generic;
using System.Linq;

namespace Course
{
    class Tally
    {
        public string Name { get; set; }
        private Dictionary<int, int> seen = new Dictionary<int, int>();

        public void Add(int value) { seen[value] = 1; }
    }

    class Tour
    {
        static long Larger(long one, long other)
        {
            return one > other ? one : other;
        }

        static void Main()
        {
            int count;
            while (!int.TryParse(Console.ReadLine(), out count)) { }
            List<int> list = Console.ReadLine().Split().Select(int.Parse).ToList();
            var tally = new Tally { Name = "all\n" };
            double[,] grid = new double[2, 2];
            long best = list[count - 3];
            foreach (int value in list)
            {
                if (value < 0) continue;
                else if (value > 2) tally.Add(value);
                best = Larger(best, value);
            }
            (list[0], list[1]) = (list[1], list[0]);
            if (count > 0 && int.TryParse("4", out int maybeUnset)) grid[1, 0] = maybeUnset / 8.0;
            Console.WriteLine(best);
        }
    }
}
