package exam.retake;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Scanner;

// Игра на памет
public class MemoryGame {
    private static final Scanner IN = new Scanner(System.in);
    private static int moves = 0;

    public static void main(String[] args) {
        List<String> board = new ArrayList<>(Arrays.asList(IN.nextLine().split("\\s+")));
        for (String line = IN.nextLine(); !line.equals("end"); line = IN.nextLine()) {
            moves++;
            int first = Integer.parseInt(line.split(" ")[0]);
            int second = Integer.parseInt(line.split(" ")[1]);
            if (first == second || Math.min(first, second) < 0 || Math.max(first, second) >= board.size()) {
                board.addAll(board.size() / 2, List.of("-" + moves + "a", "-" + moves + "a"));
                System.out.println("Invalid input! Adding additional elements to the board");
            } else if (board.get(first).equals(board.get(second))) {
                System.out.printf("Congrats! You have found matching elements - %s!%n", board.get(first));
                board.remove(Math.max(first, second));
                board.remove(Math.min(first, second));
            } else {
                System.out.println("Try again!");
            }
            if (board.isEmpty()) {
                System.out.printf("You have won in %d turns!", moves);
                System.exit(0);
            }
        }
        System.out.println("Sorry you lose :(");
        board.forEach(card -> System.out.print(card + " "));
    }
}
