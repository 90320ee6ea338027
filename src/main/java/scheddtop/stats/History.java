package scheddtop.stats;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.ToDoubleFunction;

/**
 * A daemon's last 24 hours, immutable and in bounded memory. Points grow coarser with age: neighbours merge once
 * together they span less than a fixed fraction of their age. Time that no point covers is a gap.
 */
public final class History {
    public static final Duration SPAN = Duration.ofHours(24);
    static final History EMPTY = new History(List.of(), new Point[0], 0);
    private static final int APPENDS_BETWEEN_THINNINGS = 32;
    /** A short history, such as a file's record every quarter of an hour, is kept whole whatever it spans. */
    private static final int ALWAYS_KEPT = 60;

    private final List<Metric> metrics;
    private final Point[] points;
    private final int appends;

    private History(List<Metric> metrics, Point[] points, int appends) {
        this.metrics = metrics;
        this.points = points;
        this.appends = appends;
    }

    /**
     * Adds a point.
     *
     * @param tracked the metrics in the point, which begin with those of the earlier points
     * @param detail a point may span its age divided by this
     */
    History plus(Point point, List<Metric> tracked, int detail) {
        Point[] kept = appends % APPENDS_BETWEEN_THINNINGS == 0 && points.length > ALWAYS_KEPT
                ? thinned(point.to(), detail)
                : points;
        Point[] longer = Arrays.copyOf(kept, kept.length + 1);
        longer[kept.length] = point;
        return new History(tracked, longer, appends + 1);
    }

    private Point[] thinned(long now, int detail) {
        List<Point> kept = new ArrayList<>(points.length);
        for (int i = Math.min(firstEndingAfter(now - SPAN.toMillis()), points.length - ALWAYS_KEPT);
                i < points.length;
                i++) {
            Point point = points[i];
            int last = kept.size() - 1;
            if (last >= 0 && (point.to() - kept.get(last).from()) * detail <= now - point.to()) {
                kept.set(last, kept.get(last).merge(point));
            } else {
                kept.add(point);
            }
        }
        return kept.toArray(new Point[0]);
    }

    public int size() {
        return points.length;
    }

    public OptionalLong start() {
        return points.length == 0 ? OptionalLong.empty() : OptionalLong.of(points[0].from());
    }

    /** When the sample before the latest was taken. */
    public OptionalLong previousSampleTime() {
        return points.length < 2 ? OptionalLong.empty() : OptionalLong.of(points[points.length - 2].to());
    }

    public double value(Point point, Metric metric) {
        return point.value(metrics.indexOf(metric));
    }

    /** The points that overlap the time after {@code from}, up to and including {@code to}. */
    public List<Point> between(long from, long to) {
        int first = firstEndingAfter(from);
        int end = first;
        while (end < points.length && points[end].from() < to) {
            end++;
        }
        return Collections.unmodifiableList(Arrays.asList(points).subList(first, end));
    }

    public Optional<Point> at(long time) {
        return between(time - 1, time).stream().findFirst();
    }

    /** The point with the highest duty cycle in a stretch of time. */
    public Optional<Point> busiest(long from, long to) {
        return between(from, to).stream()
                .max(Comparator.comparingDouble(point -> Metric.Total.HIGHEST.of(value(point, Metrics.DUTY), -1)));
    }

    /** Where the time went in a stretch, as far as history remembers. */
    public Optional<Breakdown> breakdown(long from, long to) {
        return Breakdown.sum(between(from, to).stream()
                .flatMap(point -> point.breakdown().stream())
                .toList());
    }

    /** A metric's peak in each column of a time axis; NaN in a gap. */
    public double[] series(Metric metric, TimeAxis axis) {
        int index = metrics.indexOf(metric);
        return series(point -> point.value(index), axis);
    }

    public double[] series(ToDoubleFunction<Point> value, TimeAxis axis) {
        double[] peaks = axis.blank();
        for (Point point : between(axis.start(), axis.end())) {
            axis.raise(peaks, point.from(), point.to(), value.applyAsDouble(point));
        }
        return peaks;
    }

    private int firstEndingAfter(long time) {
        int low = 0;
        int high = points.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (points[middle].to() > time) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }
}
