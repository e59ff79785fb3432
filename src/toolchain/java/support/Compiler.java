package turnwise;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.spi.ToolProvider;

/** Runs javac repeatedly in one process. The requests are described in common/context.rs. */
public final class Compiler {
    private static final DataInputStream CHECKER = new DataInputStream(System.in);
    private static final DataOutputStream FRAMES =
            new DataOutputStream(new BufferedOutputStream(System.out));

    private Compiler() {}

    public static void main(String[] arguments) throws IOException {
        ToolProvider javac = ToolProvider.findFirst("javac").orElseThrow();
        while (CHECKER.read() == 'G') {
            String request = new String(CHECKER.readNBytes(CHECKER.readInt()), UTF_8);
            StringWriter messages = new StringWriter();
            PrintWriter writer = new PrintWriter(messages);
            int exitCode = javac.run(writer, writer, argumentsOf(List.of(request.split("\0"))));
            send('O', messages.toString().getBytes(UTF_8));
            send('X', new byte[] {(byte) exitCode});
            FRAMES.flush();
        }
    }

    /** Java cannot change its working folder, so the folder is added to each path. */
    private static String[] argumentsOf(List<String> request) {
        Path folder = Path.of(request.get(0));
        List<String> arguments = new ArrayList<>(List.of("-cp", folder.toString()));
        // What comes before is for the virtual machine, and ends with `-m` and javac's module.
        for (String word : request.subList(request.indexOf("-m") + 2, request.size())) {
            boolean isPath = word.endsWith(".java") || word.equals("classes");
            arguments.add(isPath ? folder.resolve(word).toString() : word);
        }
        return arguments.toArray(String[]::new);
    }

    private static void send(char letter, byte[] payload) throws IOException {
        FRAMES.write(letter);
        FRAMES.writeInt(payload.length);
        FRAMES.write(payload);
    }
}
