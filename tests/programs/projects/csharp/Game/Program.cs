using Game.Logic;

int sign = int.Parse(Console.ReadLine());
int rounds = int.Parse(Console.ReadLine());
int[] signs = Console.ReadLine().Split().Select(int.Parse).ToArray();
for (int i = 0; i < rounds; i++)
{
    sign = Rules.NextSign(sign, signs, i);
    Console.Write($"{sign} ");
    if (sign != signs[i])
    {
        string result = sign == Rules.BeatenBy(signs[i]) ? "Won" : "Lost";
        Console.WriteLine($": {result} at round {i + 1}");
        return;
    }
}
Console.WriteLine($": Drew at round {rounds}");
