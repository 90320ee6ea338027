package scheddtop.diagnosis;

import java.util.Arrays;
import java.util.Optional;
import java.util.Set;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;

/**
 * What one look at a daemon came to, from which the sources of evidence learn what more is needed.
 *
 * @param wanted the settings that its rules and advice asked for
 * @param holding the ids of the rules that hold, however briefly
 */
public record Examination(
        Daemon daemon, Optional<Explanation> explanation, Set<CondorSetting> wanted, Set<String> holding) {
    public boolean isBusyWith(Activity... activities) {
        return explanation
                .map(Explanation::cause)
                .filter(why -> Arrays.stream(activities)
                        .anyMatch(activity ->
                                why.activity() == activity || why.candidates().contains(activity)))
                .isPresent();
    }

    /** Whether most of its busy time goes to status queries that come no faster than a monitor's. */
    public boolean isBusyWithMonitors() {
        return daemon.inInterval(interval -> interval.rate("DCCommands")) <= Probe.MONITOR_QUERIES_A_SECOND
                && explanation
                        .map(Explanation::breakdown)
                        .filter(breakdown -> breakdown.spots().stream()
                                .anyMatch(
                                        spot -> spot.probe().isStatusQuery() && spot.seconds() > breakdown.busy() / 2))
                        .isPresent();
    }
}
