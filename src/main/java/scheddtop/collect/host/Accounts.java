package scheddtop.collect.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The names of the machine's accounts, which may come from a directory service and not from a file. */
final class Accounts {
    private static final long WAIT_SECONDS = 2;

    private final Map<Long, String> names = new HashMap<>();

    /** The name, or the number if it has none. */
    String of(long uid) {
        return names.computeIfAbsent(uid, Accounts::lookUp);
    }

    private static String lookUp(long uid) {
        try {
            Process id = new ProcessBuilder("/usr/bin/id", "-nu", Long.toString(uid))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (InputStream output = id.getInputStream()) {
                return id.waitFor(WAIT_SECONDS, TimeUnit.SECONDS) && id.exitValue() == 0
                        ? new String(output.readAllBytes(), UTF_8).strip()
                        : "uid " + uid;
            } finally {
                id.destroyForcibly();
            }
        } catch (IOException | InterruptedException e) {
            return "uid " + uid;
        }
    }
}
