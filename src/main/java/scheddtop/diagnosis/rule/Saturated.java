package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Explanation;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Severity;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.History;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.stats.Metrics;

/** The daemon has almost no idle time left. */
final class Saturated implements Rule {

    /** A load that hovers about the threshold must fall to this share of it before it counts as easing. */
    private static final double STILL_SATURATED = 0.85;

    @Override
    public String id() {
        return RuleIds.SATURATED;
    }

    /** Where one call fills the window, the stall is the explanation. */
    @Override
    public Optional<Verdict> check(RuleContext context) {
        double warning = context.limit(Threshold.SATURATED_WARNING);
        return busierThan(warning, context)
                .filter(window -> context.daemon().inInterval(Interval::duty) >= warning
                        && context.stallThatFills(window).isEmpty())
                .map(window -> verdict(window, context).since(beginning(window, warning, context)));
    }

    @Override
    public Optional<Verdict> recheck(RuleContext context) {
        return busierThan(STILL_SATURATED * context.limit(Threshold.SATURATED_WARNING), context)
                .map(window -> endedAtLastBusySample(verdict(window, context), context));
    }

    /** The window still holds a load for a while after it has ended. */
    private static Verdict endedAtLastBusySample(Verdict verdict, RuleContext context) {
        History history = context.daemon().history();
        double least = STILL_SATURATED * context.limit(Threshold.SATURATED_WARNING);
        return context.daemon().inInterval(Interval::duty) >= least
                ? verdict
                : history.between(context.now() - 2 * RuleContext.STEADY_MILLIS, context.now()).stream()
                        .filter(bucket -> history.value(bucket, Metrics.DUTY) >= least)
                        .reduce((earlier, later) -> later)
                        .map(last -> verdict.until(last.to()))
                        .orElse(verdict);
    }

    private static Optional<Interval> busierThan(double duty, RuleContext context) {
        return context.recent()
                .filter(change -> change.roughDuty() >= 0.9 * duty)
                .flatMap(change -> context.recentInterval())
                .filter(window -> window.duty() >= duty);
    }

    private static Verdict verdict(Interval window, RuleContext context) {
        Explanation why = Explanation.of(context).orElseThrow();
        return Verdict.of(
                Severity.criticalIf(window.duty() >= context.limit(Threshold.SATURATED_CRITICAL)),
                window.duty(),
                tense -> context.name() + tense.is() + why.sentence(tense),
                why.advice());
    }

    /** The start of the unbroken run of busy samples that ends now. */
    private static long beginning(Interval window, double duty, RuleContext context) {
        History history = context.daemon().history();
        long since = context.now();
        for (HistoryBucket bucket : history.between(window.change().before().time() - 60_000, context.now())) {
            since = history.value(bucket, Metrics.DUTY) >= STILL_SATURATED * duty
                    ? Math.min(since, bucket.from())
                    : context.now();
        }
        return since;
    }
}
