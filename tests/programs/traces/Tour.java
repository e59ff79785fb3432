import java.io.*;
import java.util.*;

public class Tour {
    static class Tally {
        private final String name;
        private final Map<Integer, Integer> seen = new TreeMap<>();

        Tally(String name) {
            super();
            this.name = name;
        }

        void add(int value) { seen.merge(value, 1, Integer::sum); }
    }

    static long larger(long one, long other) {
        while (true) {
            return one > other ? one : other;
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader reader = new BufferedReader(new InputStreamReader(System.in));
        String line, last = "";
        while ((line = reader.readLine()) != null) last = line;
        int[] list = Arrays.stream(last.split(" ")).mapToInt(Integer::parseInt).toArray();
        Tally tally = new Tally("all\n");
        long best;
        best = list[0];
        outer:
        for (int value : list) {
            if (value < 0) continue outer;
            else if (value > 2) tally.add(value);
            best = larger(best, value);
        }
        for (int i = 0; i < 1; i++) list[i] = list[i + 1];
        switch (list.length) {
            case 0: break;
            default: System.out.println(best);
        }
    }
}
