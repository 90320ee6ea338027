package scheddtop.measure.history;

import static java.lang.Double.NaN;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Probe;

/** One stretch of a daemon's history, packed small: its metrics at their peak, and its largest hot spots. */
public final class HistoryBucket {
    private static final int SPOTS_KEPT = 8;
    private static final int NESTED_KEPT = 2;
    private static final Probe[] NO_PROBES = {};

    /** What happened to the daemon in this stretch or just before it, in rising order of weight. */
    public enum Mark {
        NONE,
        RECONFIG,
        RESTART
    }

    private final long from;
    private final long to;
    private final Mark mark;
    private final float seconds;
    /** The metrics, then the seconds of each probe. */
    private final float[] values;

    private final Probe[] probes;
    private final byte[] activities;

    public HistoryBucket(long from, long to, Mark mark, float[] metrics, @Nullable Breakdown breakdown) {
        List<HotSpot> kept = breakdown == null ? List.of() : largest(breakdown);
        this.from = from;
        this.to = to;
        this.mark = mark;
        this.seconds = breakdown == null ? 0 : (float) breakdown.seconds();
        this.values = Arrays.copyOf(metrics, metrics.length + kept.size());
        this.probes = kept.isEmpty() ? NO_PROBES : new Probe[kept.size()];
        this.activities = new byte[kept.size()];
        for (int i = 0; i < kept.size(); i++) {
            probes[i] = kept.get(i).probe();
            activities[i] = (byte) kept.get(i).activity().ordinal();
            values[metrics.length + i] = (float) kept.get(i).seconds();
        }
    }

    /** The largest spots, and the rest summed by activity so that the parts still add up. */
    private static List<HotSpot> largest(Breakdown breakdown) {
        List<HotSpot> kept = new ArrayList<>();
        double[] rest = new double[Activity.ALL.size()];
        for (HotSpot spot : breakdown.spots()) {
            if (kept.size() < SPOTS_KEPT && !spot.probe().equals(Probe.SMALLER)) {
                kept.add(spot);
            } else {
                rest[spot.activity().ordinal()] += spot.seconds();
            }
        }
        for (Activity activity : Activity.ALL) {
            if (rest[activity.ordinal()] > 0) {
                kept.add(new HotSpot(Probe.SMALLER, activity, rest[activity.ordinal()], NaN));
            }
        }
        kept.addAll(breakdown
                .nested()
                .subList(0, Math.min(NESTED_KEPT, breakdown.nested().size())));
        return kept;
    }

    public long from() {
        return from;
    }

    public long to() {
        return to;
    }

    public Mark mark() {
        return mark;
    }

    double value(int metric) {
        return metric >= 0 && metric < metricCount() ? values[metric] : NaN;
    }

    /** The share of this stretch that went to the matching probes; NaN if it was not timed. */
    public double shareOf(BiPredicate<Probe, Activity> matching) {
        double sum = 0;
        for (int i = 0; i < probes.length; i++) {
            sum += matching.test(probes[i], Activity.ALL.get(activities[i])) ? values[metricCount() + i] : 0;
        }
        return seconds > 0 ? sum / seconds : NaN;
    }

    /** The share of this stretch that went to each activity, in their order; NaN if it was not timed. */
    public double[] sharesByActivity() {
        double[] shares = new double[Activity.ALL.size()];
        for (int i = 0; i < probes.length; i++) {
            shares[activities[i]] += probes[i].role() == Probe.Role.NESTED ? 0 : values[metricCount() + i];
        }
        Arrays.setAll(shares, activity -> seconds > 0 ? shares[activity] / seconds : NaN);
        return shares;
    }

    public Optional<Breakdown> breakdown() {
        List<HotSpot> spots = new ArrayList<>();
        List<HotSpot> nested = new ArrayList<>();
        for (int i = 0; i < probes.length; i++) {
            HotSpot spot = new HotSpot(probes[i], Activity.ALL.get(activities[i]), values[metricCount() + i], NaN);
            (probes[i].role() == Probe.Role.NESTED ? nested : spots).add(spot);
        }
        spots.sort(HotSpot.LARGEST_FIRST);
        double busy = spots.stream().mapToDouble(HotSpot::seconds).sum();
        return seconds > 0 ? Optional.of(new Breakdown(seconds, busy, spots, nested, List.of())) : Optional.empty();
    }

    /** This stretch and the next as one. Each metric keeps its peak, and the hot spots add up. */
    HistoryBucket merge(HistoryBucket next) {
        float[] peaks = new float[next.metricCount()];
        for (int metric = 0; metric < peaks.length; metric++) {
            peaks[metric] = (float) Aggregate.HIGHEST.of(value(metric), next.value(metric));
        }
        List<Breakdown> both = Stream.of(this, next)
                .flatMap(bucket -> bucket.breakdown().stream())
                .toList();
        return new HistoryBucket(
                from,
                next.to,
                mark.compareTo(next.mark) > 0 ? mark : next.mark,
                peaks,
                Breakdown.sum(both).orElse(null));
    }

    private int metricCount() {
        return values.length - probes.length;
    }
}
