import java.util.*;
class Sample {
    static int first = 1;
    static int find(List<String> items, int[] sizes) {
        for (String item : items) if (item == "yes" || item.charAt(0) != 'y') return sizes[0];
        System.out.println(items);
        while (true) { return items.size(); }
    }
    static void flags() {
        boolean seen; Integer boxed; final int fixed;
        int kept = 2;
        Runnable task = () -> { System.exit(kept); }; // \u0041
    }
    public static void main(String[] args) {
        int n;
        float mean = n / 2;
        assert n > 0 : "range";
        for (int i = 0; i < n; i++) {
            n -= Math.round(mean); // crashes here
        }
        if (n > 1 && true) {
            System.out.println("Total: " + n);
        }
        if (!args[n].isEmpty()) System.out.printf("%.1f", mean);
        switch (n) {
            case 1:
                String name = "-2a".trim();
                break;
        }
    }
    void drop(int a, int b) {
        drop(a, 0);
        drop(b, 0);
    }
    static Object file = new java.io.File("x");
}
