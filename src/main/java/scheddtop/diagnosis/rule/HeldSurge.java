package scheddtop.diagnosis.rule;

import java.util.Comparator;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.QueueCulprits;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.Totals;
import scheddtop.text.Unit;

/** Many jobs were held lately. Those that may have been submitted on hold do not count. */
final class HeldSurge implements Rule {
    /** Long enough to span two counts of the queue. */
    private static final long LATELY_MILLIS = 600_000;

    @Override
    public String id() {
        return RuleIds.HELD_SURGE;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double held = context.daemon().totals().ad().number("TotalHeldJobs");
        double least = context.limit(Threshold.HELD_SURGE_JOBS);
        if (!(held >= least) || context.holds(RuleIds.FAILING_JOBS)) {
            return Optional.empty();
        }
        Ad ad = context.ad();
        ToDoubleFunction<Totals.Count> newlyHeld = count -> Math.max(
                held - count.held() - (ad.numberOr("JobsSubmitted", 0) - count.submitted()),
                Math.min(held - count.held(), ad.numberOr("JobsShouldHold", 0) - count.heldByShadows()));
        return context.daemon().totals().earlier().stream()
                .filter(count -> context.now() - count.replacedAt() <= LATELY_MILLIS
                        && newlyHeld.applyAsDouble(count)
                                >= Math.max(least, context.limit(Threshold.HELD_SURGE_SHARE) * count.held()))
                .max(Comparator.comparingDouble(newlyHeld))
                .map(count -> Verdict.warning(
                        held - count.held(),
                        tense -> context.name() + "'s held jobs rose from " + Unit.COUNT.format(count.held()) + " to "
                                + Unit.COUNT.format(held) + " within ten minutes.",
                        advice(context)));
    }

    private static Advice advice(RuleContext context) {
        Advice known = QueueCulprits.behindHolds(context);
        return known.equals(Advice.NONE) ? Advice.of("scheddtop why gives the reasons.") : known;
    }
}
