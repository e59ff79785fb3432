/** The tracer, which language/spec/tracing.rs describes. It imports nothing, to hide no name. */
final class TwTracer {
    private static final java.io.PrintStream OUTPUT = java.lang.System.out;
    private static final java.lang.StringBuilder TEXT = new java.lang.StringBuilder();
    private static final long[] COUNTS = new long[1 << 16];
    private static int room = 300_000;
    private static boolean isHeard = true;

    private TwTracer() {}

    static boolean mark(int hook, int mode) {
        long count = ++COUNTS[hook];
        if (mode == 2) {
            if ((count & count - 1) == 0) {
                print("" + hook);
            }
            return false;
        }
        boolean wasHeard = isHeard;
        isHeard = room > 0 || count <= 20 && mode == 0;
        if (isHeard || wasHeard) {
            print(isHeard ? "" + hook : "0");
        }
        if (mode == 1 && !isHeard) {
            java.lang.System.exit(0);
        }
        return isHeard;
    }

    static boolean show(int hook, java.lang.Object value) {
        TEXT.setLength(0);
        try {
            int length = write(value);
            TEXT.setLength(java.lang.Math.min(TEXT.length(), 110));
            print(hook + " " + length + " " + TEXT);
        } catch (java.lang.ReflectiveOperationException | java.lang.RuntimeException error) {
            // As from a view of a list that has changed since. The value is left out.
        }
        return true;
    }

    static <T> T result(int hook, T value) {
        if (mark(hook, 0)) {
            show(hook, value);
        }
        return value;
    }

    private static void print(java.lang.String record) {
        room -= record.length() + 2;
        OUTPUT.print("\1" + record + "\2");
        OUTPUT.flush();
    }

    /** Returns its length. */
    private static int write(java.lang.Object value) throws java.lang.IllegalAccessException {
        if (value == null || value instanceof java.lang.Enum) {
            TEXT.append(value == null ? "null" : ((java.lang.Enum<?>) value).name());
        } else if (value.getClass().isArray()) {
            int length = java.lang.reflect.Array.getLength(value);
            java.util.List<java.lang.Object> start = new java.util.ArrayList<>();
            while (start.size() < java.lang.Math.min(length, 50)) {
                start.add(java.lang.reflect.Array.get(value, start.size()));
            }
            join("[", start, "]");
            return length;
        } else if (value.getClass().getClassLoader() != null) {
            fields(value);
        } else if (value instanceof java.util.Collection) {
            join("[", (java.util.Collection<?>) value, "]");
            return ((java.util.Collection<?>) value).size();
        } else if (value instanceof java.util.Map) {
            join("{", ((java.util.Map<?, ?>) value).entrySet(), "}");
            return ((java.util.Map<?, ?>) value).size();
        } else if (value instanceof java.util.Map.Entry) {
            write(((java.util.Map.Entry<?, ?>) value).getKey());
            TEXT.append('=');
            write(((java.util.Map.Entry<?, ?>) value).getValue());
        } else if (value instanceof java.lang.CharSequence) {
            quote('"', (java.lang.CharSequence) value);
            return ((java.lang.CharSequence) value).length();
        } else if (value instanceof java.lang.Character) {
            quote('\'', value.toString());
        } else {
            boolean isPlain = value instanceof java.lang.Number || value instanceof java.lang.Boolean;
            TEXT.append(isPlain ? value.toString() : "...");
        }
        return -1;
    }

    private static void join(java.lang.String start, java.lang.Iterable<?> items, java.lang.String end)
            throws java.lang.IllegalAccessException {
        java.lang.String gap = "";
        TEXT.append(start);
        for (java.lang.Object item : items) {
            if (TEXT.length() > 100) {
                return;
            }
            TEXT.append(gap);
            gap = ", ";
            write(item);
        }
        TEXT.append(end);
    }

    private static void fields(java.lang.Object value) throws java.lang.IllegalAccessException {
        java.lang.String gap = "";
        java.lang.Class<?> type = value.getClass();
        if (type.isSynthetic() || type.isAnonymousClass()) {
            TEXT.append("...");
            return;
        }
        TEXT.append(type.getSimpleName()).append('(');
        for (; type.getClassLoader() != null; type = type.getSuperclass()) {
            for (java.lang.reflect.Field field : type.getDeclaredFields()) {
                boolean isStatic = java.lang.reflect.Modifier.isStatic(field.getModifiers());
                if (!isStatic && !field.isSynthetic() && TEXT.length() <= 100) {
                    TEXT.append(gap).append(field.getName()).append('=');
                    gap = ", ";
                    field.setAccessible(true);
                    write(field.get(value));
                }
            }
        }
        TEXT.append(')');
    }

    private static void quote(char quote, java.lang.CharSequence text) {
        TEXT.append(quote);
        for (int at = 0; at < text.length() && at <= 100; at++) {
            char letter = text.charAt(at);
            int known = "\n\r\t".indexOf(letter);
            if (letter >= ' ') {
                TEXT.append(letter);
            } else {
                TEXT.append('\\');
                TEXT.append(known < 0 ? java.lang.Integer.toOctalString(letter) : "nrt".charAt(known));
            }
        }
        TEXT.append(quote);
    }
}
