package scheddtop.collect.condor;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.function.Supplier;
import scheddtop.text.Printable;

/** Where {@code --log} goes. It is given events and reasons, never ads, tokens or keys. */
public interface DebugLog {
    DebugLog NONE = message -> {};

    void note(Supplier<String> message);

    static DebugLog appendingTo(Path file) throws IOException {
        PrintStream out = new PrintStream(
                Files.newOutputStream(file, StandardOpenOption.CREATE, StandardOpenOption.APPEND), true, UTF_8);
        return message -> out.println(Instant.now().truncatedTo(ChronoUnit.MILLIS) + " " + Printable.of(message.get()));
    }
}
