package scheddtop.sample.topic;

import java.time.Duration;
import java.util.List;

/**
 * The clients of one account, program and script, as they were seen connected again and again.
 *
 * @param script what runs or repeats the program; empty if nothing is known to
 * @param loopPids the processes that repeat it
 * @param starter with {@code starterPid}, the script that started the loop, and may do so again; empty if there is none
 * @param ofThisSchedd whether its connections are known to lead to this schedd
 * @param sightings its connections that were being served, summed over the scans
 * @param connectionsPerSecond measured only where they are too brief to be followed; otherwise NaN
 * @param briefShare measured with that: the part of the time for which it is connected
 * @param terminal the number of the pseudo-terminal of a login shell; NaN if it has none
 * @param cluster with {@code job}, the job of this schedd's that it runs in; 0 if there is none
 */
public record ClientKind(
        @Holds(Holds.Text.USER) String account,
        @Holds(Holds.Text.NAME) String program,
        @Holds(Holds.Text.PATH) String script,
        @StoredAs("ScriptPids") List<Long> loopPids,
        @Holds(Holds.Text.PATH) String starter,
        long starterPid,
        @StoredAs("Tied") boolean ofThisSchedd,
        double sightings,
        double connections,
        double connectionsPerSecond,
        double briefShare,
        RunsIn runsIn,
        double terminal,
        long cluster,
        long job) {
    public static final Topic<Scans, ClientKind> TOPIC =
            new Topic<>("clients", "its clients", Scans.class, ClientKind.class, Duration.ofSeconds(30));

    /** How often the connections were listed, and over how long. */
    public record Scans(@StoredAs("Looks") double count, double seconds) {}

    public ClientKind {
        script = asPath(script);
    }

    /** A recording of release 1.0 may hold a whole program in place of a path, and that is never shown. */
    static String asPath(String script) {
        return script.chars().anyMatch(c -> "=;$`\"'(".indexOf(c) >= 0) ? "" : script;
    }
}
