/** The switch of a switched build, which ends with this text. locate/trial.rs describes it. */
final class TurnwiseSwitch {
    /** The steps, the marks, and then slots, each with its variant. */
    private static final int[] NUMBERS = new int[128];

    private static int count;
    private static int variant;

    static {
        try {
            byte[] header = new byte[256];
            java.lang.System.in.readNBytes(header, 0, header.length);
            for (java.lang.String word : new java.lang.String(header).trim().split(" ")) {
                NUMBERS[count++] = java.lang.Integer.parseInt(word);
            }
        } catch (java.io.IOException error) {
            throw new java.io.UncheckedIOException(error);
        }
    }

    private TurnwiseSwitch() {}

    static int pick(int slot) {
        if (--NUMBERS[0] < 0) {
            java.lang.System.out.println('\3');
            java.lang.System.exit(0);
        }
        if (NUMBERS[1]-- > 0) {
            java.lang.System.out.print("\1" + slot + "\2");
        }
        variant = 0;
        for (int at = 2; at < count; at += 2) {
            if (NUMBERS[at] == slot) {
                variant = NUMBERS[at + 1];
            }
        }
        return variant;
    }

    static int picked() {
        return variant;
    }
}
