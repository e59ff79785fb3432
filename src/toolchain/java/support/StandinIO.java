package turnwise;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOError;
import java.io.IOException;
import java.io.InputStreamReader;

/**
 * What a hosted program gets in place of Java 25's {@code IO}, which would read the real standard
 * input and keep its reader from run to run.
 */
public final class StandinIO {
    /** Made at a run's first read. */
    static BufferedReader reader;

    private StandinIO() {}

    public static void println(Object value) {
        Standin.out.println(value);
    }

    public static void println() {
        Standin.out.println();
    }

    public static void print(Object value) {
        Standin.out.print(value);
        Standin.out.flush();
    }

    public static String readln() {
        if (reader == null) {
            reader = new BufferedReader(new InputStreamReader(Standin.in, UTF_8));
        }
        try {
            return reader.readLine();
        } catch (IOException cause) {
            throw new IOError(cause);
        }
    }

    public static String readln(String prompt) {
        print(prompt);
        return readln();
    }
}
