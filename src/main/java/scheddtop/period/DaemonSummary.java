package scheddtop.period;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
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
        List<Period> gaps,
        WorkDone work,
        Configuration configuration) {
    /**
     * Its settings.
     *
     * @param values as they stood at the end of the period
     * @param changes by the time of the reconfig or the restart that brought them
     */
    public record Configuration(Map<String, String> values, SortedMap<Long, List<SettingChange>> changes) {
        public static final Configuration UNKNOWN = new Configuration(Map.of(), Collections.emptySortedMap());
    }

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

    /** The same with only one person's booked time and work. */
    DaemonSummary of(String person) {
        return new DaemonSummary(
                id,
                workload.of(person),
                runs,
                samples,
                versions,
                restarts,
                reconfigs,
                gaps,
                work.of(person),
                configuration);
    }
}
