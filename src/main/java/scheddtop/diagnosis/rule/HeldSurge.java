package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.history.History;
import scheddtop.stats.Metrics;
import scheddtop.text.Unit;

/** Many jobs were held lately. */
final class HeldSurge implements Rule {
    /** Long enough to span two counts of the queue. */
    private static final long LATELY_MILLIS = 600_000;

    @Override
    public String id() {
        return "held-surge";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double held = Metrics.HELD.read(context.daemon(), context.now());
        double least = context.limit(Threshold.HELD_SURGE_JOBS);
        if (!(held >= least)) {
            return Optional.empty();
        }
        History history = context.daemon().history();
        double before = history.between(context.now() - LATELY_MILLIS, context.now()).stream()
                .mapToDouble(bucket -> history.value(bucket, Metrics.HELD))
                .filter(Double::isFinite)
                .min()
                .orElse(held);
        if (held - before < Math.max(least, context.limit(Threshold.HELD_SURGE_SHARE) * before)) {
            return Optional.empty();
        }
        return Verdict.of(
                false,
                context.name() + "'s held jobs rose from " + Unit.COUNT.format(before) + " to "
                        + Unit.COUNT.format(held) + " within ten minutes.",
                "condor_q -allusers -hold gives the reasons.");
    }
}
