package scheddtop.period;

import static java.lang.Double.NaN;

import scheddtop.classad.Known;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.RunEnds;

/**
 * What was done for everyone at one schedd, or for one person there. A figure that was never known is NaN.
 *
 * @param wastedSeconds the time of the runs that did not complete
 * @param leastHeadroom in times the load of that moment
 * @param atLeast whether the schedd did work that it booked to nobody, and that may have been this person's
 */
public record Work(
        double started,
        double completed,
        double wastedSeconds,
        double peakRunning,
        double peakIdle,
        double leastHeadroom,
        boolean atLeast) {
    public static final Work NONE = new Work(0, 0, 0, NaN, NaN, NaN, false);
    static final Work UNCOUNTED = new Work(0, 0, 0, NaN, NaN, NaN, true);

    static Work of(RunEnds runs, double running, double idle, double headroom) {
        return new Work(runs.firstStarts(), runs.completed(), runs.wastedSeconds(), running, idle, headroom, false);
    }

    /** This, and that of another time. */
    Work plus(Work other) {
        return new Work(
                started + other.started,
                completed + other.completed,
                wastedSeconds + other.wastedSeconds,
                Aggregate.HIGHEST.of(peakRunning, other.peakRunning),
                Aggregate.HIGHEST.of(peakIdle, other.peakIdle),
                -Aggregate.HIGHEST.of(-leastHeadroom, -other.leastHeadroom),
                atLeast || other.atLeast);
    }

    public boolean isEmpty() {
        return !atLeast && started + completed == 0 && Known.showsNone(Aggregate.HIGHEST.of(peakRunning, peakIdle));
    }
}
