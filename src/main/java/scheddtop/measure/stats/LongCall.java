package scheddtop.measure.stats;

import java.util.List;
import java.util.Optional;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.Probe;

/**
 * The longest single call of one interval.
 *
 * @param end when that interval ended; a poll that the call held up is answered just after it
 * @param row the row of the breakdown that it lies in
 * @param label that row's title, with who is behind it
 */
public record LongCall(long end, double seconds, HotSpot row, String label) {
    static Optional<LongCall> in(Interval interval, Breakdown breakdown, long end) {
        return interval.longestCall().map(call -> {
            // The probes that run commands do not say which; the one row that is long enough does.
            List<HotSpot> longEnough = breakdown.rows().stream()
                    .filter(row -> row.seconds() >= 0.9 * call.seconds())
                    .toList();
            HotSpot row = longEnough.size() == 1 ? longEnough.get(0) : call;
            return new LongCall(end, call.seconds(), row, breakdown.label(row, ""));
        });
    }

    public long start() {
        return end - Math.round(seconds * 1000);
    }

    public boolean isQueuePass() {
        return Probe.QUEUE_PASSES.contains(row.probe().attribute());
    }
}
