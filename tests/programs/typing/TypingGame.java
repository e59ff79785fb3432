import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;

class TypingGame {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter out = new PrintWriter(System.out);
        String[] first = in.readLine().split(" ");
        String[][] words = new String[Integer.parseInt(first[0])][];
        int health = Integer.parseInt(first[1]), hits = 0, keys = 0;
        for (int i = 0; i < words.length; i++) words[i] = in.readLine().split(" ");
        for (int i = 0; i < words.length && health > 0; i++) {
            char[] word = words[i][0].toCharArray();
            int spare = Integer.parseInt(words[i][1]);
            for (int typed = 0; typed < word.length && spare >= 0; keys++) {
                out.println("? " + new String(word));
                out.flush();
                if (in.readLine().equalsIgnoreCase(String.valueOf(word[typed]))) {
                    word[typed++] = '_';
                    hits++;
                } else if (--spare < 0) {
                    health--;
                }
            }
        }
        out.println(health == 0 ? "! Game Over" : String.format("! Game Clear %.1f", hits * 1000 / keys / 10.0));
        out.close();
    }
}
