package scheddtop.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** Which build of scheddtop this is. */
public final class Build {
    private Build() {}

    /** Such as "scheddtop 1.1.0 (0a97eed)". */
    public static String name() {
        try (InputStream line = requireNonNull(Build.class.getResourceAsStream("version.txt"))) {
            return new String(line.readAllBytes(), UTF_8).strip();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
