package scheddtop.diagnosis.load;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Locale;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.topic.WhyRound;

/** The part of a daemon's busy time that monitors such as this one cause, which is never a load. */
public final class OwnQueries {
    private OwnQueries() {}

    /** A window's breakdown without monitors' status queries, our queries for settings, and those of our latest "why". */
    public static Breakdown leftOut(Interval window, Daemon daemon, long now) {
        Breakdown all = requireNonNull(window.breakdown());
        Change change = window.change();
        // Each poll is one command, and the first is two.
        double statusQueries = change.orZero("DCCommand_QUERY_SCHEDD_ADS");
        boolean onlyMonitors = Math.max(statusQueries, statusQueries == 0 ? change.orZero("DCCommands") : 0)
                <= Probe.MONITOR_QUERIES_A_SECOND * (1 + window.seconds());
        double ours = daemon.evidence()
                .current(WhyRound.TOPIC, now)
                .filter(round -> round.time() >= change.before().time())
                .map(round -> round.summary().isOver() ? round.summary().queries() : Double.POSITIVE_INFINITY)
                .orElse(0.0);
        double jobQueries = change.orZero("DCCommand_QUERY_JOB_ADS")
                + change.orZero("DCCommand_QUERY_JOB_ADS_WITH_AUTH")
                + change.orZero("DCCommand_QUERY_SCHEDD_HISTORY");
        // Our queries always fork, so any that the schedd works off itself are someone else's.
        boolean onlyOurQueries = jobQueries > 0
                && jobQueries <= Math.min(ours, WhyRound.MOST_QUERIES)
                && change.orZero("DCSocket_QueryJobAdsContinuation") == 0;
        boolean onlyOurSettings = change.orZero("DCCommand_DC_CONFIG_VAL") <= 2 * CondorSetting.values().length;
        List<HotSpot> others = all.spots().stream()
                .filter(spot -> !(onlyOurSettings
                        && spot.probe().attribute().toUpperCase(Locale.ROOT).contains("CONFIG_VAL")))
                .filter(spot -> spot.probe().isStatusQuery()
                        ? !onlyMonitors
                        : !(onlyOurQueries && spot.activity() == Activity.QUERIES))
                .toList();
        return others.size() == all.spots().size()
                ? all
                : new Breakdown(
                        all.seconds(),
                        others.stream().mapToDouble(HotSpot::seconds).sum(),
                        others,
                        all.nested(),
                        all.commands());
    }
}
