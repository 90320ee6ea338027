package scheddtop.period;

import java.util.List;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.DaemonId;

/**
 * One daemon over a period.
 *
 * @param samples the duty cycle of each interval, also of those around the period
 * @param versions in the order in which they ran
 */
public record DaemonSummary(
        DaemonId id,
        Workload workload,
        RunEnds runs,
        List<Duty> samples,
        List<String> versions,
        List<Long> restarts,
        List<Long> reconfigs) {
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
}
