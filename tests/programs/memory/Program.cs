namespace _03._Memory_Game
{
    internal class Program
    {
        static int moves;

        static void Main(string[] args)
        {
            List<string> board = Console.ReadLine().Split(" ", StringSplitOptions.RemoveEmptyEntries).ToList();
            string line;
            while ((line = Console.ReadLine()) != "end")
            {
                moves++;
                int[] indexes = line.Split().Select(int.Parse).ToArray();
                if (indexes[0] == indexes[1] || indexes.Min() < 0 || indexes.Max() >= board.Count)
                {
                    board.InsertRange(board.Count / 2, new[] { $"-{moves}a", $"-{moves}a" });
                    Console.WriteLine("Invalid input! Adding additional elements to the board");
                }
                else if (board[indexes[0]] == board[indexes[1]])
                {
                    string element = board[indexes[0]];
                    board.RemoveAll(card => card == element);
                    Console.WriteLine($"Congrats! You have found matching elements - {element}!");
                }
                else
                {
                    Console.WriteLine("Try again!");
                }
                if (board.Count == 0)
                {
                    Console.WriteLine($"You have won in {moves} turns!");
                    return;
                }
            }
            Console.WriteLine("Sorry you lose :(");
            Console.WriteLine(string.Join(' ', board));
        }
    }
}
