package turnwise;

import java.io.InputStream;
import java.io.PrintStream;

/**
 * What a hosted program gets in place of {@link System}: this name replaces that one in its class
 * files. A program that needs a member which is not here is left to fresh processes.
 */
public final class Standin {
    public static InputStream in;
    public static PrintStream out;
    public static PrintStream err;

    private Standin() {}

    public static void exit(int code) {
        throw Host.end(code);
    }

    /** Here only because variables are often given this name. */
    public static java.io.Console console() {
        throw Host.giveUp();
    }

    public static void setIn(InputStream stream) {
        in = stream;
    }

    public static void setOut(PrintStream stream) {
        out = stream;
    }

    public static void arraycopy(Object from, int fromIndex, Object to, int toIndex, int length) {
        System.arraycopy(from, fromIndex, to, toIndex, length);
    }

    public static long currentTimeMillis() {
        return System.currentTimeMillis();
    }

    public static long nanoTime() {
        return System.nanoTime();
    }

    public static String lineSeparator() {
        return System.lineSeparator();
    }

    public static String getProperty(String name) {
        return System.getProperty(name);
    }
}
