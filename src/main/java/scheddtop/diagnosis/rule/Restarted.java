package scheddtop.diagnosis.rule;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.Known;
import scheddtop.sample.Source;
import scheddtop.text.Unit;

/** The daemon restarted while it was being watched, or shortly before. */
final class Restarted implements Rule {
    /** Start times that differ by less than this are the same, given the daemons' clocks and their order of starting. */
    private static final double MARGIN_SECONDS = 10;

    /** Daemons that start within this of each other may have been restarted together. */
    private static final double SAME_OUTAGE_SECONDS = 120;

    record Restart(double secondsAgo, double reconnected, double lost, double trying) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            String when = secondsAgo < 1 ? " just now" : " " + Unit.AGE.format(secondsAgo) + " ago";
            String jobs = " Of its running jobs, " + Unit.COUNT.format(reconnected) + " reconnected, "
                    + Unit.COUNT.format(lost) + " did not, and " + Unit.COUNT.format(trying) + tense.of("are", "were")
                    + "still trying.";
            return daemon + " restarted" + (tense == Tense.PAST ? "" : when) + "."
                    + (reconnected + lost + trying == 0 ? "" : jobs);
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.RESTARTS);
        }
    }

    @Override
    public String id() {
        return "restarted";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        boolean watched = !isNaN(context.daemon().restartedAt());
        double ago = (context.now() - (watched ? context.daemon().restartedAt() : beforeWatching(context))) / 1000.0;
        if (Known.fallsShort(context.threshold(Threshold.RESTARTED_SECONDS), ago)) {
            return List.of();
        }
        // An estimate from the uptime wavers, and a later time would be taken for another restart.
        long at =
                (long) (context.now() - 1000 * (watched || isNaN(context.secondsHeld()) ? ago : context.secondsHeld()));
        ToDoubleFunction<String> jobs = outcome -> context.ad().numberOr("JobsRestartReconnects" + outcome, 0);
        Restart restart = new Restart(
                ago,
                jobs.applyAsDouble("Succeeded"),
                jobs.applyAsDouble("Failed") + jobs.applyAsDouble("LeaseExpired"),
                jobs.applyAsDouble("Attempting"));
        return List.of(Detection.warning(restart, Remedy.of("If nobody meant it to, see the MasterLog on its host."))
                .since(at)
                .until(at));
    }

    @Override
    public boolean isEvent() {
        return true;
    }

    /** A new access point has a queue as young as itself, and in a young pool every daemon has just started. */
    private static double beforeWatching(RuleContext context) {
        Ad counted = context.daemon().totals().ad();
        double uptime = context.daemon().uptimeSeconds();
        double started = counted.number("DaemonStartTime");
        boolean younger = started - counted.number("JobQueueBirthdate") > MARGIN_SECONDS
                && context.pools().stream()
                        .flatMap(pool -> pool.negotiators().stream())
                        .anyMatch(negotiator -> started - negotiator.number("DaemonStartTime")
                                > Math.max(MARGIN_SECONDS, Math.min(uptime, SAME_OUTAGE_SECONDS)));
        return younger && context.daemon().source().orElse(null) == Source.DIRECT
                ? context.originOfAd().time() - 1000 * uptime
                : NaN;
    }
}
