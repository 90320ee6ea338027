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
 */
public record Work(
        double started,
        double completed,
        double wastedSeconds,
        double peakRunning,
        double peakIdle,
        double leastHeadroom) {
    public static final Work NONE = new Work(0, 0, 0, NaN, NaN, NaN);

    static Work of(RunEnds runs, double running, double idle, double headroom) {
        return new Work(runs.firstStarts(), runs.completed(), runs.wastedSeconds(), running, idle, headroom);
    }

    /** This, and that of another time. */
    Work plus(Work other) {
        return new Work(
                started + other.started,
                completed + other.completed,
                wastedSeconds + other.wastedSeconds,
                Aggregate.HIGHEST.of(peakRunning, other.peakRunning),
                Aggregate.HIGHEST.of(peakIdle, other.peakIdle),
                -Aggregate.HIGHEST.of(-leastHeadroom, -other.leastHeadroom));
    }

    public boolean isEmpty() {
        return started + completed == 0 && Known.showsNone(Aggregate.HIGHEST.of(peakRunning, peakIdle));
    }
}
