package scheddtop.measure.stats;

import static java.lang.Double.NaN;

import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.history.Window;
import scheddtop.sample.Sample;

/**
 * Reads daemons as they are now, or as they were at an earlier moment. Screens and reports both ask through this.
 *
 * @param moment the time being looked at; nothing for the present
 */
public record PointInTime(long now, OptionalLong moment) {
    public static PointInTime present(long now) {
        return new PointInTime(now, OptionalLong.empty());
    }

    public long time() {
        return moment.orElse(now);
    }

    public boolean isLookingBack() {
        return time() < now;
    }

    /** Whether the moment lies outside a daemon's last interval, where only its history can answer. */
    public boolean isPast(Daemon daemon) {
        Interval last = daemon.interval();
        Sample.Reading reading = daemon.reading();
        long latest = last != null ? last.change().before().time() : reading != null ? reading.time() - 1 : now;
        return isLookingBack() && (time() <= latest || !daemon.state().answers());
    }

    /** Whether a daemon's figures are its last before it stopped answering. */
    public boolean isStale(Daemon daemon) {
        return !daemon.state().answers() && !isPast(daemon);
    }

    public double value(Metric metric, Daemon daemon) {
        if (!isPast(daemon)) {
            return metric.read(daemon, now);
        }
        return daemon.history()
                .at(time())
                .map(bucket -> daemon.history().value(bucket, metric))
                .orElse(NaN);
    }

    /** A metric of several daemons together. The last rate of a silent one is left out. */
    public double total(Metric metric, List<Daemon> daemons) {
        return metric.totalOf(
                daemons,
                daemon -> metric.isFleeting() && daemons.size() > 1 && isStale(daemon) ? NaN : value(metric, daemon));
    }

    /** Where a daemon's time went in the window that ends at the moment. */
    public Optional<Breakdown> breakdown(Daemon daemon, Window window) {
        return !isPast(daemon) || window == Window.LIFETIME
                ? daemon.over(window).map(Interval::breakdown)
                : daemon.history()
                        .breakdown(time() - (window == Window.STEADY ? 1 : Math.max(1, window.millis())), time());
    }

    /** The same for one daemon, or for all those of several that answer. */
    public Optional<Breakdown> breakdown(List<Daemon> daemons, Window window) {
        return Breakdown.sum(daemons.stream()
                .filter(daemon -> daemons.size() == 1 || !isStale(daemon))
                .flatMap(daemon -> breakdown(daemon, window).stream())
                .toList());
    }

    /** The same interval with every counter in it, if the moment is not too far back for that. */
    public Optional<Interval> interval(Daemon daemon, Window window) {
        return isPast(daemon) ? daemon.baselines().over(window, time()) : daemon.over(window);
    }

    /** A metric over a range of time, for several daemons together. */
    public double[] series(Metric metric, List<Daemon> daemons, TimeAxis axis) {
        return series(daemons, axis, metric.total(), daemon -> daemon.history().series(metric, axis));
    }

    public double[] series(List<Daemon> daemons, TimeAxis axis, Aggregate total, Function<Daemon, double[]> read) {
        double[] combined = axis.blank();
        for (Daemon daemon : daemons) {
            double[] values = read.apply(daemon);
            int last = lastColumn(daemon, axis);
            for (int column = 0; column <= Math.min(axis.columns() - 1, axis.columnOf(now)); column++) {
                combined[column] = total.of(combined[column], values[Math.min(column, last)]);
            }
        }
        return combined;
    }

    /** The column whose value holds up to now. The time since the latest poll is no gap, while the daemon answers. */
    public int lastColumn(Daemon daemon, TimeAxis axis) {
        Sample.Reading reading = daemon.reading();
        int column = reading == null || !daemon.state().answers() ? -1 : axis.columnOf(reading.time());
        return column < 0 ? axis.columns() : column;
    }

    /** When the history of some daemons begins. */
    public long earliest(List<Daemon> daemons) {
        return daemons.stream()
                .flatMapToLong(daemon -> daemon.history().start().stream())
                .min()
                .orElse(now);
    }
}
