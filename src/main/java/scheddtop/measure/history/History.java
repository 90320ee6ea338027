package scheddtop.measure.history;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;
import scheddtop.measure.accounting.Breakdown;

/**
 * A daemon's last 24 hours, immutable and in bounded memory. Buckets grow coarser with age: neighbours merge once
 * together they span less than a fixed fraction of their age. Time that no bucket covers is a gap.
 */
public final class History {
    public static final Duration SPAN = Duration.ofHours(24);
    public static final History EMPTY = new History(List.of(), new HistoryBucket[0], 0);
    private static final int APPENDS_BETWEEN_THINNINGS = 32;
    /** A short history, such as a file's record every quarter of an hour, is kept whole whatever it spans. */
    private static final int ALWAYS_KEPT = 60;

    private final List<? extends Charted> metrics;
    private final HistoryBucket[] buckets;
    private final int appends;

    private History(List<? extends Charted> metrics, HistoryBucket[] buckets, int appends) {
        this.metrics = metrics;
        this.buckets = buckets;
        this.appends = appends;
    }

    /**
     * Adds a bucket.
     *
     * @param tracked the metrics in the bucket, which begin with the duty cycle and go on as in the earlier buckets
     * @param detail a bucket may span its age divided by this
     */
    public History plus(HistoryBucket bucket, List<? extends Charted> tracked, int detail) {
        HistoryBucket[] kept = appends % APPENDS_BETWEEN_THINNINGS == 0 && buckets.length > ALWAYS_KEPT
                ? thinned(bucket.to(), detail)
                : buckets;
        HistoryBucket[] longer = Arrays.copyOf(kept, kept.length + 1);
        longer[kept.length] = bucket;
        return new History(tracked, longer, appends + 1);
    }

    private HistoryBucket[] thinned(long now, int detail) {
        List<HistoryBucket> kept = new ArrayList<>(buckets.length);
        for (int i = Math.min(firstEndingAfter(now - SPAN.toMillis()), buckets.length - ALWAYS_KEPT);
                i < buckets.length;
                i++) {
            HistoryBucket bucket = buckets[i];
            int last = kept.size() - 1;
            if (last >= 0 && (bucket.to() - kept.get(last).from()) * detail <= now - bucket.to()) {
                kept.set(last, kept.get(last).merge(bucket));
            } else {
                kept.add(bucket);
            }
        }
        return kept.toArray(new HistoryBucket[0]);
    }

    public int size() {
        return buckets.length;
    }

    public OptionalLong start() {
        return buckets.length == 0 ? OptionalLong.empty() : OptionalLong.of(buckets[0].from());
    }

    /** When the sample before the latest was taken. */
    public OptionalLong previousSampleTime() {
        return buckets.length < 2 ? OptionalLong.empty() : OptionalLong.of(buckets[buckets.length - 2].to());
    }

    public double value(HistoryBucket bucket, Charted metric) {
        return bucket.value(metrics.indexOf(metric));
    }

    /** The buckets that overlap the time after {@code from}, up to and including {@code to}. */
    public List<HistoryBucket> between(long from, long to) {
        int first = firstEndingAfter(from);
        int end = first;
        while (end < buckets.length && buckets[end].from() < to) {
            end++;
        }
        return Collections.unmodifiableList(Arrays.asList(buckets).subList(first, end));
    }

    public Optional<HistoryBucket> at(long time) {
        return between(time - 1, time).stream().findFirst();
    }

    /** The bucket with the highest duty cycle in a stretch of time. */
    public Optional<HistoryBucket> busiest(long from, long to) {
        return between(from, to).stream()
                .max(Comparator.comparingDouble(bucket -> Aggregate.HIGHEST.of(bucket.value(0), -1)));
    }

    /** Where the time went in a stretch, as far as history remembers. */
    public Optional<Breakdown> breakdown(long from, long to) {
        return Breakdown.sum(between(from, to).stream()
                .flatMap(bucket -> bucket.breakdown().stream())
                .toList());
    }

    /** A metric's peak in each column of a time axis; NaN in a gap. */
    public double[] series(Charted metric, TimeAxis axis) {
        int index = metrics.indexOf(metric);
        return series(bucket -> bucket.value(index), axis);
    }

    public double[] series(ToDoubleFunction<HistoryBucket> value, TimeAxis axis) {
        double[] peaks = axis.blank();
        for (HistoryBucket bucket : between(axis.start(), axis.end())) {
            axis.raise(peaks, bucket.from(), bucket.to(), value.applyAsDouble(bucket));
        }
        return peaks;
    }

    private int firstEndingAfter(long time) {
        int low = 0;
        int high = buckets.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (buckets[middle].to() > time) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
