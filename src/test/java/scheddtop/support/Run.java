package scheddtop.support;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import scheddtop.cli.Main;
import scheddtop.cli.ProcessEnvironment;

/** One run of the command line, inside this JVM, with its output not a terminal. */
public record Run(int exit, String out, String err) {
    private static final ObjectMapper JSON = new ObjectMapper();
    /** No HTCondor tools, no settings and no tokens. */
    public static final Map<String, String> BARE =
            Map.of("PATH", "/nonexistent", "HOME", "/nonexistent", "_CONDOR_SEC_TOKEN_DIRECTORY", "/nonexistent");

    public static Run of(String... arguments) {
        return in(BARE, arguments);
    }

    public static Run in(Map<String, String> environment, String... arguments) {
        return piped(environment, new byte[0], arguments);
    }

    public static Run piped(Map<String, String> environment, byte[] input, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        int exit = Main.run(
                new ProcessEnvironment(
                        environment,
                        new ByteArrayInputStream(input),
                        out,
                        new PrintStream(err, true, UTF_8),
                        () -> false),
                arguments);
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    /** Runs another program to its end, with its standard error among its output. */
    public static Run process(Map<String, String> environment, String... command) {
        try {
            Path output = Files.createTempFile("scheddtop-test", ".out");
            ProcessBuilder builder = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(output.toFile())
                    .redirectInput(new File("/dev/null"));
            builder.environment().putAll(environment);
            Process process = builder.start();
            if (!process.waitFor(4, TimeUnit.MINUTES)) {
                process.destroyForcibly();
            }
            Run run = new Run(process.waitFor(), Files.readString(output), "");
            Files.delete(output);
            return run;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    public static Map<String, String> plus(Map<String, String> environment, String... namesAndValues) {
        Map<String, String> more = new HashMap<>(environment);
        for (int i = 0; i < namesAndValues.length; i += 2) {
            more.put(namesAndValues[i], namesAndValues[i + 1]);
        }
        return more;
    }

    public List<JsonNode> reports() {
        assertThat(out).as(err).isNotEmpty();
        return out.lines()
                .map(line -> {
                    try {
                        return JSON.readTree(line);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                })
                .toList();
    }

    public JsonNode json() {
        return reports().get(0);
    }

    /** The first daemon of the first report. */
    public JsonNode daemon() {
        return json().at("/daemons/0");
    }

    public void failsWith(int code, String... parts) {
        assertThat(err).hasLineCount(1).startsWith("scheddtop: ").contains(parts);
        assertThat(exit).isEqualTo(code);
    }
}
