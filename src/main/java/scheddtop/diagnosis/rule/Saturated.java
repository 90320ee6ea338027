package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.accounting.Breakdown;
import scheddtop.accounting.Interval;
import scheddtop.diagnosis.Cause;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;

/** The daemon has almost no idle time left. */
final class Saturated implements Rule {
    /** A shorter burst is ordinary work. */
    private static final long SUSTAINED_MILLIS = 10_000;
    /** A load that hovers about the threshold must fall to this share of it before it counts as easing. */
    private static final double STILL_SATURATED = 0.85;

    @Override
    public String id() {
        return "saturated";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        return busierThan(context.limit(Threshold.SATURATED_WARNING), context);
    }

    @Override
    public Optional<Verdict> recheck(RuleContext context) {
        return busierThan(STILL_SATURATED * context.limit(Threshold.SATURATED_WARNING), context);
    }

    private static Optional<Verdict> busierThan(double warning, RuleContext context) {
        Breakdown last = context.interval().map(Interval::breakdown).orElse(null);
        if (last == null || !(last.duty() >= warning)) {
            return Optional.empty();
        }
        double sustained = context.daemon()
                .history()
                .breakdown(context.now() - SUSTAINED_MILLIS, context.now())
                .orElse(last)
                .duty();
        if (sustained < warning) {
            return Optional.empty();
        }

        return Verdict.of(
                sustained >= context.limit(Threshold.SATURATED_CRITICAL),
                context.name() + " is " + Cause.sentence(last),
                Cause.of(last).advice());
    }
}
