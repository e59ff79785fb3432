package turnwise;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Runs a Java program repeatedly, each time in a new class loader, so that its static fields
 * are reset. The protocol is described in process/warm/hosted.rs.
 */
public final class Host {
    /** Classes through which a run could reach the real process, or outlive its end. */
    private static final Pattern UNFIT = Pattern.compile(
            "(?!java\\.(lang|io|math|text|util|nio\\.charset)\\.).*"
                    + "|java\\.lang\\.(Thread|Runtime$|Process|IO$|ClassLoader|ref|management).*"
                    + "|java\\.io\\.(File(?!NotFound)|RandomAccessFile|Console).*"
                    + "|java\\.util\\.(Timer|TimeZone|logging|prefs|concurrent\\.(?!atomic)).*");
    /** Those of them that a run with files may use, unless it could reach our own streams. */
    private static final Pattern FOR_FILES = Pattern.compile(
            "java\\.io\\.File(Reader|Writer|InputStream|OutputStream)?|java\\.nio\\.file\\.\\w+");
    private static final Pattern BEYOND_FILES = Pattern.compile("/dev/|/proc/|deleteOnExit|WatchService");

    private static final DataInputStream CHECKER = new DataInputStream(System.in);
    private static final DataOutputStream FRAMES = new DataOutputStream(
            new BufferedOutputStream(new FileOutputStream(FileDescriptor.out), 1 << 16));
    private static final Map<String, byte[]> OWN_CLASSES = new HashMap<>();
    private static final Map<String, Class<?>> SHARED_CLASSES = new HashMap<>();

    /** Null until the program has ended. */
    private static Integer exitCode;
    private static boolean hasFiles;
    private static boolean goesBeyondFiles;
    /** The working folder when the program ended. */
    private static Map<Path, Long> sizesAtEnd;

    private Host() {}

    /** Thrown through the program to end it. */
    static final class Over extends Error {
        private static final long serialVersionUID = 1;

        Over() {
            super(null, null, false, false);
        }
    }

    public static void main(String[] arguments) throws Exception {
        readClasses(Path.of(arguments[0]));
        SHARED_CLASSES.put(Standin.class.getName(), Standin.class);
        SHARED_CLASSES.put(StandinIO.class.getName(), StandinIO.class);
        Locale locale = Locale.getDefault();
        for (int letter = CHECKER.read(); letter == 'G' || letter == 'A'; letter = CHECKER.read()) {
            hasFiles = letter == 'A';
            byte[] payload = payload();
            String[] words = (hasFiles ? new String(payload, UTF_8) : "").split("\0", -1);
            exitCode = null;
            Locale.setDefault(locale);
            Standin.in = new BufferedInputStream(new Input(hasFiles ? new byte[0] : payload));
            StandinIO.reader = null;
            Standin.out = printStream('O');
            Standin.err = printStream('E');
            System.setErr(Standin.err);
            run(arguments[1], Arrays.copyOf(words, words.length - 1));
            // A real `System.exit` runs no `finally`, and so flushes no file.
            if (!sizesAtEnd.equals(fileSizes())) {
                throw giveUp();
            }
            send('X', new byte[] {exitCode.byteValue()}, 0, 1);
            FRAMES.flush();
        }
    }

    private static Map<Path, Long> fileSizes() {
        Map<Path, Long> sizes = new HashMap<>();
        if (hasFiles) {
            try (var files = Files.walk(Path.of("."))) {
                files.forEach(file -> sizes.put(file, file.toFile().length()));
            } catch (IOException | UncheckedIOException error) {
                throw giveUp();
            }
        }
        return sizes;
    }

    private static void readClasses(Path folder) throws IOException {
        try (var files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toArray(Path[]::new)) {
                String name = folder.relativize(file).toString().replaceAll("\\.class$", "");
                String bytes = new String(Files.readAllBytes(file), ISO_8859_1);
                if (bytes.contains(constant("java/lang/System")) && namesMissingMethod(bytes)) {
                    throw giveUp();
                }
                goesBeyondFiles |= BEYOND_FILES.matcher(bytes).find();
                bytes = bytes.replace(constant("java/lang/System"), constant("turnwise/Standin"));
                bytes = bytes.replace(constant("java/lang/IO"), constant("turnwise/StandinIO"));
                OWN_CLASSES.put(name.replaceAll("[/\\\\]", "."), bytes.getBytes(ISO_8859_1));
            }
        }
    }

    /** A short name as a class file holds it. */
    private static String constant(String name) {
        return "\0" + (char) name.length() + name;
    }

    private static boolean namesMissingMethod(String classFile) {
        Set<String> missing = new HashSet<>();
        for (Method method : System.class.getMethods()) {
            missing.add(method.getName());
        }
        for (Method method : Standin.class.getMethods()) {
            missing.remove(method.getName());
        }
        for (String name : missing) {
            if (classFile.contains(constant(name))) {
                return true;
            }
        }
        return false;
    }

    private static void run(String mainClass, String[] words) throws ReflectiveOperationException {
        Class<?> program = new Loader().loadClass(mainClass);
        Method main = mainOf(program);
        main.setAccessible(true);
        Object[] arguments = main.getParameterCount() == 0 ? null : new Object[] {words};
        try {
            main.invoke(Modifier.isStatic(main.getModifiers()) ? null : instanceOf(program), arguments);
            end(0);
        } catch (InvocationTargetException thrown) {
            crash(thrown.getCause());
        } catch (ExceptionInInitializerError | Over thrown) {
            crash(thrown);
        }
    }

    /** The method that the launcher would start. Gives up where the launcher has a choice to make. */
    private static Method mainOf(Class<?> program) {
        Method found = null;
        for (Method method : program.getDeclaredMethods()) {
            if (method.getName().equals("main")) {
                if (found != null) {
                    throw giveUp();
                }
                found = method;
            }
        }
        if (found == null || found.getReturnType() != void.class) {
            throw giveUp();
        }
        int modifiers = found.getModifiers();
        boolean takesWords = Arrays.equals(found.getParameterTypes(), new Class<?>[] {String[].class});
        boolean isClassic = takesWords && Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers);
        boolean isModern = Runtime.version().feature() >= 25
                && (takesWords || found.getParameterCount() == 0)
                && !Modifier.isPrivate(modifiers)
                && program.getSuperclass() == Object.class
                && program.getInterfaces().length == 0;
        if (!isClassic && !isModern) {
            throw giveUp();
        }
        return found;
    }

    private static Object instanceOf(Class<?> program) throws ReflectiveOperationException {
        Constructor<?> constructor = program.getDeclaredConstructor();
        if (Modifier.isPrivate(constructor.getModifiers())) {
            throw giveUp();
        }
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static void crash(Throwable thrown) {
        if (thrown instanceof IncompatibleClassChangeError) {
            throw giveUp();
        }
        if (exitCode == null) {
            Standin.err.print("Exception in thread \"main\" ");
            thrown.printStackTrace(Standin.err);
            end(1);
        }
    }

    /** Ends the program. Whatever it does after this has no effect. */
    static Over end(int code) {
        if (exitCode == null) {
            exitCode = code;
            sizesAtEnd = fileSizes();
        }
        return new Over();
    }

    /** Leaves the program to fresh processes. */
    static Over giveUp() {
        Runtime.getRuntime().halt(1);
        return new Over();
    }

    private static byte[] payload() throws IOException {
        return CHECKER.readNBytes(CHECKER.readInt());
    }

    private static void send(char letter, byte[] bytes, int from, int length) throws IOException {
        FRAMES.write(letter);
        FRAMES.writeInt(length);
        FRAMES.write(bytes, from, length);
    }

    /** Buffered and flushed like the real one. */
    private static PrintStream printStream(char letter) {
        return new PrintStream(new BufferedOutputStream(new Output(letter), 128), true, UTF_8);
    }

    private static final class Output extends OutputStream {
        private final char letter;

        Output(char letter) {
            this.letter = letter;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            if (exitCode != null) {
                throw new Over();
            }
            send(letter, bytes, from, length);
        }
    }

    private static final class Input extends InputStream {
        private ByteArrayInputStream unread;

        Input(byte[] opening) {
            unread = new ByteArrayInputStream(opening);
        }

        @Override
        public int read() throws IOException {
            return refilled().read();
        }

        @Override
        public int read(byte[] into, int from, int length) throws IOException {
            return refilled().read(into, from, length);
        }

        @Override
        public int available() {
            return unread.available();
        }

        private ByteArrayInputStream refilled() throws IOException {
            if (exitCode != null) {
                throw new Over();
            }
            if (unread.available() == 0) {
                send('R', new byte[0], 0, 0);
                FRAMES.flush();
                int letter = CHECKER.read();
                unread = new ByteArrayInputStream(payload());
                if (letter == 'S') {
                    throw end(0);
                }
            }
            return unread;
        }
    }

    private static final class Loader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            byte[] own = OWN_CLASSES.get(name);
            if (own != null) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, own, 0, own.length);
            }
            if (!SHARED_CLASSES.containsKey(name)) {
                boolean isForFiles = hasFiles && !goesBeyondFiles && FOR_FILES.matcher(name).matches();
                if (UNFIT.matcher(name).matches() && !isForFiles) {
                    throw giveUp();
                }
                SHARED_CLASSES.put(name, Class.forName(name, false, null));
            }
            return SHARED_CLASSES.get(name);
        }
    }
}
