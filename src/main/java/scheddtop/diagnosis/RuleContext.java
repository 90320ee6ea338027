package scheddtop.diagnosis;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import scheddtop.accounting.Interval;
import scheddtop.classad.Ad;
import scheddtop.stats.Daemon;
import scheddtop.stats.Pool;

/** What a rule looks at: one daemon, just after a sample of it. */
public record RuleContext(Daemon daemon, List<Pool> pools, long now, Map<Threshold, Double> thresholds) {
    public double limit(Threshold threshold) {
        return thresholds.getOrDefault(threshold, threshold.standard());
    }

    public String name() {
        return daemon.id().shortName();
    }

    public Ad ad() {
        return daemon.ad();
    }

    /** The last interval, if it is current. */
    public Optional<Interval> interval() {
        return daemon.state().answers() ? Optional.ofNullable(daemon.interval()) : Optional.empty();
    }
}
