package game;

import game.logic.Rules;
import java.util.Scanner;

public class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int sign = in.nextInt();
        int[] signs = new int[in.nextInt()];
        for (int i = 0; i < signs.length; i++) {
            signs[i] = in.nextInt();
            sign = Rules.nextSign(sign, signs, i);
            System.out.print(sign + " ");
            if (sign != signs[i]) {
                String result = sign == Rules.beatenBy(signs[i]) ? "Won" : "Lost";
                System.out.println(": " + result + " at round " + (i + 1));
                return;
            }
        }
        System.out.println(": Drew at round " + signs.length);
    }
}
