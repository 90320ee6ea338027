package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Remedies;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Severity;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.sample.Sample;
import scheddtop.text.Unit;

/** One call held the daemon's only thread for long, whether or not it used any CPU. */
final class Stall implements Rule {

    private static final double CRITICAL_FACTOR = 2.5;

    /** A stall is seen only when it is over, and stays in front for this long so that a one-shot command reports it. */
    private static final long SHOWN_MILLIS = 10_000;

    @Override
    public String id() {
        return RuleIds.STALL;
    }

    /** The severity of a stall, and of a wait of the same length. */
    static Severity severityOf(double seconds, RuleContext context) {
        return Severity.criticalIf(seconds >= CRITICAL_FACTOR * context.limit(Threshold.STALL_SECONDS));
    }

    /** On a saturated daemon long calls are part of the load, and on a large one so is a pass of a few seconds. */
    @Override
    public Optional<Verdict> check(RuleContext context) {
        Sample.Reading reading = context.daemon().reading();
        if (reading == null || !context.daemon().state().answers() || context.holds(RuleIds.SATURATED)) {
            return Optional.empty();
        }
        return context.daemon()
                .delays()
                .callsSince(reading.time() - SHOWN_MILLIS)
                .filter(call -> call.seconds() >= context.limit(Threshold.STALL_SECONDS)
                        && (!call.isQueuePass() || severityOf(call.seconds(), context) == Severity.CRITICAL))
                .reduce((earlier, later) -> later)
                .map(call -> Verdict.of(
                                severityOf(call.seconds(), context),
                                call.seconds(),
                                tense -> context.name() + " was held for " + Unit.SECONDS.format(call.seconds())
                                        + " by one call (" + call.label() + ").",
                                Remedies.forStall(call, context))
                        .since(call.start())
                        .until(call.end()));
    }

    @Override
    public boolean isEvent() {
        return true;
    }
}
