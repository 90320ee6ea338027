package scheddtop.period;

import java.util.List;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.DaemonId;

/**
 * One daemon over a period.
 *
 * @param samples the duty cycle of each interval, also of those around the period
 * @param versions in the order in which they ran
 * @param gaps the stretches of the period in which nobody watched it
 */
public record DaemonSummary(
        DaemonId id,
        Workload workload,
        RunEnds runs,
        List<Duty> samples,
        List<String> versions,
        List<Long> restarts,
        List<Long> reconfigs,
        List<Period> gaps) {
    /** The duty cycle of one interval. */
    public record Duty(long from, long to, float duty) {}

    /** The highest duty cycle of the intervals that overlap a stretch; NaN if none does. */
    public double peak(long from, long to) {
        return samples.stream()
                .filter(sample -> sample.from() < to && sample.to() > from)
                .mapToDouble(Duty::duty)
                .max()
                .orElse(Double.NaN);
    }

    DaemonSummary with(Workload other) {
        return new DaemonSummary(id, other, runs, samples, versions, restarts, reconfigs, gaps);
    }
}
