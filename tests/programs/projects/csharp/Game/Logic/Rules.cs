namespace Game.Logic;

static class Rules
{
    public static int BeatenBy(int sign) => sign == 0 ? 5 : sign == 2 ? 0 : 2;

    public static int NextSign(int sign, int[] signs, int i)
    {
        if (i > 1 && signs[i - 1] == signs[i - 2]) return BeatenBy(signs[i - 1]);
        return i > 0 ? signs[i - 1] : sign;
    }
}
