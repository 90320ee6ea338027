package scheddtop.measure.accounting;

import static java.lang.Double.NaN;

import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one process did between two of its ads.
 *
 * @param seconds by the daemon's own monotonic clock where the ads time its main loop, else by their timestamps
 * @param breakdown absent if the ads do not time the main loop
 * @param candidates the activities that could be behind command time which the daemon does not split
 */
public record Interval(
        Change change, double seconds, @Nullable Breakdown breakdown, Set<Activity> candidates) {
    public static Interval between(Counters before, Counters after) {
        Change change = new Change(before, after);
        if (after.hasRuntimes() && (before.hasRuntimes() || change.isLifetime())) {
            return Accounting.of(change);
        }
        return new Interval(
                change,
                change.isLifetime() ? after.ad().number("StatsLifetime") : change.of("MyCurrentTime"),
                null,
                Set.of());
    }

    /** From the daemon's start. */
    public static Interval upTo(Counters counters) {
        return between(Counters.BIRTH, counters);
    }

    public double rate(String counter) {
        return change.of(counter) / seconds;
    }

    public double duty() {
        return breakdown == null ? NaN : breakdown.duty();
    }

    /** A probe's time as a share of the whole interval; NaN if the daemon has no such probe. */
    public double shareOfTime(String probe) {
        return breakdown != null && change.after().ad().has(probe + "Runtime")
                ? change.orZero(probe + "Runtime") / seconds
                : NaN;
    }

    /**
     * The longest single call that the counters prove: a new record, or else a probe's average. The result's seconds
     * are that call's.
     */
    public Optional<HotSpot> longestCall() {
        HotSpot longest = null;
        for (ProbeSlots slots : ProbeSlots.of(change.after().ad())) {
            double calls = change.ofProbe(slots.calls());
            if (calls > 0 && slots.probe().role() != Probe.Role.NESTED) {
                // Status queries are short, and would only dilute the average of the late commands.
                double others = slots.probe().role() == Probe.Role.LATE_COMMANDS
                        ? Math.max(1, calls - change.orZero("DCCommand_QUERY_SCHEDD_ADS"))
                        : calls;
                double record = change.ofProbe(slots.longest()) > 0
                        ? change.after().ad().number(slots.longest())
                        : 0;
                double untimed = slots.probe().role() == Probe.Role.LATE_COMMANDS ? change.untimedCommands() : 0;
                double length =
                        Math.max(record, (change.ofProbe(slots.seconds()) + untimed) / (record > 0 ? calls : others));
                if (longest == null || length > longest.seconds()) {
                    longest = new HotSpot(slots.probe(), Activity.OTHER, length, 1);
                }
            }
        }
        return Optional.ofNullable(longest);
    }
}
