package scheddtop.support;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.junit.jupiter.api.Assumptions;

/** Skips a test whose outside program is missing, except where every test must run. */
public final class Needs {
    private static final Set<String> SAID = ConcurrentHashMap.newKeySet();

    private Needs() {}

    public static void that(boolean present, String howToInstall) {
        if (!present && Boolean.getBoolean("scheddtop.noSkips")) {
            throw new AssertionError("This test may not be skipped here. " + howToInstall);
        }
        if (!present && SAID.add(howToInstall)) {
            System.err.println("Skipping some tests. " + howToInstall);
        }
        Assumptions.assumeTrue(present, howToInstall);
    }

    public static void program(String name, String debianPackage) {
        that(
                Run.process(Map.of(), "sh", "-c", "command -v \"$0\"", name).exit() == 0,
                "To run them: apt-get install " + debianPackage);
    }
}
