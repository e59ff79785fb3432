package turnwiseswitch;

/** Selects the mutant to run from the mutant schemata. locate/trial.rs describes it. */
public final class TurnwiseSwitch {
    /** The steps, the marks, and then slots, each with its variant. */
    private static final int[] NUMBERS = new int[128];

    private static int count;
    private static int variant;

    static {
        try {
            byte[] header = new byte[256];
            System.in.readNBytes(header, 0, header.length);
            for (String word : new String(header).trim().split(" ")) {
                NUMBERS[count++] = Integer.parseInt(word);
            }
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }

    private TurnwiseSwitch() {}

    public static int pick(int slot) {
        if (--NUMBERS[0] < 0) {
            System.out.println('\3');
            System.exit(0);
        }
        if (NUMBERS[1]-- > 0) {
            System.out.print("\1" + slot + "\2");
        }
        variant = 0;
        for (int at = 2; at < count; at += 2) {
            if (NUMBERS[at] == slot) {
                variant = NUMBERS[at + 1];
            }
        }
        return variant;
    }

    public static int picked() {
        return variant;
    }
}
