package game.logic;

public class Rules {
    public static int beatenBy(int sign) {
        return sign == 0 ? 5 : sign == 2 ? 0 : 2;
    }

    public static int nextSign(int sign, int[] signs, int i) {
        if (i > 1 && signs[i - 1] == signs[i - 2]) return beatenBy(signs[i - 1]);
        return i > 0 ? signs[i - 1] : sign;
    }
}
