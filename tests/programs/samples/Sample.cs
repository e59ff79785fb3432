using System.Diagnostics;
int n;
var mean = n / 2.0;
Debug.Assert(n > 0,
    "range");
for (int i = 0; i < n; i++) {
    n -= Math.Round(mean); // crashes here
}
if (n > 1 && true) {
    Console.WriteLine("Total: " + n);
}
if (!int.TryParse("-2a", out int k)) Console.Write($"{n} {mean:F1}");
switch (n) {
    case 1:
        File.Delete(mean.ToString("F1"));
        break;
}
class Tools {
    void Drop(int a, int b) {
        Drop(a, 0);
        Drop(b, 0);
    }
    static float Find(List<int> items, string word, int[] sizes) {
        string name = word.Trim();
        foreach (char c in "yes") if (c == word[0]) items.Remove(sizes[0]);
        Console.WriteLine(items);
        float half = Math.Round(0.5, MidpointRounding.ToEven);
        return half;
    }
}
