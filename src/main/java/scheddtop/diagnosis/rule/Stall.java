package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.diagnosis.blame.WaitCause;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.LongCall;
import scheddtop.sample.Sample;
import scheddtop.text.Unit;

/** One call held the daemon's only thread for long, whether or not it used any CPU. */
final class Stall implements Rule {
    /** At this many times the threshold, clients begin to give up. */
    private static final double CRITICAL_FACTOR = 2.5;
    /** A stall is seen only when it is over, and stays in front for this long so that a one-shot command reports it. */
    private static final long SHOWN_MILLIS = 10_000;

    /** It is {@code stuck} if its machine saw what it waited for, which no general slowness then explains. */
    record Held(double seconds, String call, boolean stuck) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + " was held for " + Unit.SECONDS.format(seconds) + " by one call (" + call + ").";
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.STALLS);
        }

        @Override
        public Set<Effect> symptomOf() {
            return stuck ? Set.of() : Set.of(Effect.SATURATES, Effect.SLOWS_CALLS);
        }

        @Override
        public double size() {
            return seconds;
        }

        @Override
        public String label(String id) {
            return id + " in " + call;
        }
    }

    @Override
    public String id() {
        return "stall";
    }

    /** The severity of a stall, and of a wait of the same length. */
    static Severity severityOf(double seconds, RuleContext context) {
        return Severity.criticalIf(seconds >= CRITICAL_FACTOR * context.threshold(Threshold.STALL_SECONDS));
    }

    /** On a large schedd a pass of a few seconds is ordinary. */
    @Override
    public List<Detection> check(RuleContext context) {
        Sample.Reading reading = context.daemon().reading();
        if (reading == null || !context.daemon().state().answers()) {
            return List.of();
        }
        return context
                .daemon()
                .delays()
                .callsSince(reading.time() - SHOWN_MILLIS)
                .filter(call -> call.seconds() >= context.threshold(Threshold.STALL_SECONDS)
                        && (!call.isQueuePass() || severityOf(call.seconds(), context) == Severity.CRITICAL))
                .reduce((earlier, later) -> later)
                .map(call -> detect(call, context))
                .stream()
                .toList();
    }

    private static Detection detect(LongCall call, RuleContext context) {
        boolean stuck = WaitCause.during(call.start(), call.end(), context)
                .filter(WaitCause::isStuck)
                .isPresent();
        return Detection.of(
                        severityOf(call.seconds(), context),
                        new Held(call.seconds(), call.label(), stuck),
                        WaitCause.behind(call, context))
                .since(call.start())
                .until(call.end());
    }

    @Override
    public boolean isEvent() {
        return true;
    }
}
