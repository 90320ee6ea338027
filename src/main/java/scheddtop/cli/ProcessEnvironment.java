package scheddtop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import scheddtop.store.recording.RecordingDirectory;
import scheddtop.text.FileProblem;
import scheddtop.text.Printable;

/**
 * The process's surroundings, gathered so that tests can supply their own.
 *
 * @param terminal whether standard output is a terminal
 */
public record ProcessEnvironment(
        Map<String, String> environment, InputStream in, OutputStream out, PrintStream err, BooleanSupplier terminal) {
    void print(String text) throws ExitException {
        try {
            out.write(text.getBytes(UTF_8));
            out.flush();
        } catch (IOException e) {
            // The reader of a pipe has simply had enough. A disk that is full is another matter.
            String problem = FileProblem.of(e);
            throw problem.contains("pipe")
                    ? ExitException.quietly()
                    : ExitException.because("cannot write the output: " + problem);
        }
    }

    void warn(String message) {
        err.println("scheddtop: " + Printable.of(message));
    }

    /** Where the settings and the user's themes are. */
    Path configDirectory() {
        String base = environment.getOrDefault("XDG_CONFIG_HOME", "");
        return (base.isEmpty()
                        ? Path.of(environment.getOrDefault("HOME", System.getProperty("user.home")), ".config")
                        : Path.of(base))
                .resolve("scheddtop");
    }

    /** Where the always-on recorder keeps its files, if this user may read them. */
    Optional<RecordingDirectory> recordings() {
        return Optional.of(Path.of(environment.getOrDefault("SCHEDDTOP_RECORDINGS", "/var/lib/scheddtop")))
                .filter(path -> !path.toString().isEmpty() && Files.isReadable(path))
                .map(RecordingDirectory::new);
    }
}
