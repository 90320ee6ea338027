package scheddtop.collect.pool;

import static java.lang.Double.isNaN;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.function.ToDoubleFunction;
import scheddtop.classad.Ad;

/** What one poll costs a schedd, as its own counters tell. Our clock would include the network and its other work. */
final class PollCost {
    private static final double ALLOWED_SHARE = 0.01;
    private static final double LONGEST_STRETCH_SECONDS = 120;
    private static final int REMEMBERED = 5;
    private static final String QUERIES = "DCCommand_QUERY_SCHEDD_ADS";
    private static final String LATE_COMMANDS = "DCSocket_DaemonCoreHandleReqPayloadReady";

    private final Deque<Double> recent = new ArrayDeque<>();

    /** Learns from two consecutive ads, where they time status queries apart from other commands. */
    void observe(Ad before, Ad after, String identity) {
        ToDoubleFunction<String> rise = counter -> after.number(counter) - before.number(counter);
        double queries = rise.applyAsDouble(QUERIES);
        double seconds = rise.applyAsDouble("DIAG_CCS" + identity + "_command_query_ads");
        if (isNaN(seconds) && rise.applyAsDouble("DCCommands") == queries) {
            double late = rise.applyAsDouble(LATE_COMMANDS + "Runtime");
            seconds = rise.applyAsDouble(QUERIES + "Runtime") + (late > 0 ? late : 0);
        }
        if (queries > 0 && seconds >= 0) {
            recent.addLast(seconds / queries);
            if (recent.size() > REMEMBERED) {
                recent.removeFirst();
            }
        }
    }

    /** The shortest interval that keeps polling under 1% of the schedd's time. One slow poll does not count. */
    long leastIntervalMillis() {
        double cost = recent.size() < 2 ? 0 : Collections.min(recent);
        return (long) Math.ceil(10 * Math.min(cost / ALLOWED_SHARE, LONGEST_STRETCH_SECONDS)) * 100;
    }
}
