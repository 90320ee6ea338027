package scheddtop.diagnosis.rule;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.Optional;
import java.util.function.ToDoubleFunction;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Origin;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Tense;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.sample.Source;
import scheddtop.text.Unit;

/** The daemon restarted while it was being watched, or shortly before. */
final class Restarted implements Rule {
    private static final double MARGIN_SECONDS = 10;

    /** Daemons that start within this of each other may have been restarted together. */
    private static final double SAME_OUTAGE_SECONDS = 120;

    @Override
    public String id() {
        return RuleIds.RESTARTED;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double time = isNaN(context.daemon().restartedAt())
                ? beforeWatching(context)
                : context.daemon().restartedAt();
        double ago = (context.now() - time) / 1000.0;
        if (!(ago <= context.limit(Threshold.RESTARTED_SECONDS))) {
            return Optional.empty();
        }
        long at = (long) (context.now()
                - 1000
                        * (isNaN(context.secondsHeld(id()))
                                        || !isNaN(context.daemon().restartedAt())
                                ? ago
                                : context.secondsHeld(id())));
        return Optional.of(Verdict.warning(
                        0,
                        tense -> context.name() + " restarted"
                                + (tense == Tense.PAST
                                        ? "."
                                        : ago < 1 ? " just now." : " " + Unit.AGE.format(ago) + " ago.")
                                + reconnects(context.ad(), tense),
                        Advice.of("If nobody meant it to, see the MasterLog on its host."))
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
                ? Origin.adOf(context).time() - 1000 * uptime
                : NaN;
    }

    private static String reconnects(Ad ad, Tense tense) {
        ToDoubleFunction<String> count = outcome -> ad.numberOr("JobsRestartReconnects" + outcome, 0);
        double lost = count.applyAsDouble("Failed") + count.applyAsDouble("LeaseExpired");
        double trying = count.applyAsDouble("Attempting");
        return lost + trying + count.applyAsDouble("Succeeded") == 0
                ? ""
                : " Of its running jobs, " + Unit.COUNT.format(count.applyAsDouble("Succeeded")) + " reconnected, "
                        + Unit.COUNT.format(lost) + " did not, and " + Unit.COUNT.format(trying)
                        + tense.of("are", "were") + "still trying.";
    }
}
