package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.diagnosis.load.BusyWindow;
import scheddtop.diagnosis.load.Cause;
import scheddtop.diagnosis.load.Load;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.History;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.Metrics;

/** The daemon has almost no idle time left. */
final class Saturated implements Rule {
    /** A load that hovers about the threshold must fall to this share of it before it counts as easing. */
    private static final double STILL_SATURATED = 0.85;
    /** The rough duty is cheap, and never further than this below the true one. */
    private static final double ROUGHLY = 0.9;

    record Saturation(double duty, Cause cause, Breakdown breakdown, Set<Effect> symptomOf) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.is() + cause.sentence(breakdown, tense);
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.SATURATES);
        }

        @Override
        public double size() {
            return duty;
        }

        @Override
        public String label(String id) {
            return id + " by " + cause.what();
        }
    }

    @Override
    public String id() {
        return "saturated";
    }

    /** One call that fills the window is a stall, and no load. */
    @Override
    public List<Detection> check(RuleContext context) {
        double warning = context.threshold(Threshold.SATURATED_WARNING);
        boolean beginning = Double.isNaN(context.secondsHeld());
        double least = beginning ? warning : STILL_SATURATED * warning;
        Interval window = context.recent()
                .filter(change -> change.roughDuty() >= ROUGHLY * least)
                .flatMap(change -> context.recentInterval())
                .filter(recent -> recent.duty() >= least)
                .orElse(null);
        boolean goesOn = context.daemon().inInterval(Interval::duty) >= least;
        if (window == null
                || (beginning && (!goesOn || context.stallThatFills(window).isPresent()))) {
            return List.of();
        }
        BusyWindow busy = BusyWindow.of(context).orElse(null);
        Breakdown breakdown = busy == null ? null : busy.breakdown();
        if (busy == null || breakdown == null) {
            return List.of();
        }
        Load load = busy.main();
        Detection found = Detection.of(
                Severity.criticalIf(window.duty() >= context.threshold(Threshold.SATURATED_CRITICAL)),
                new Saturation(
                        window.duty(),
                        load.cause(),
                        breakdown,
                        load.symptomOf().contains(Effect.STALLS) ? Set.of() : load.symptomOf()),
                load.remedy());
        // The window still holds a load for a while after it has ended.
        return List.of(
                beginning
                        ? found.since(firstBusy(window, warning, context))
                        : goesOn ? found : found.until(lastBusy(least, context)));
    }

    /** The start of the unbroken run of busy samples that ends now. */
    private static long firstBusy(Interval window, double duty, RuleContext context) {
        History history = context.daemon().history();
        long since = context.now();
        for (HistoryBucket bucket :
                history.between(window.change().before().time() - 3 * Window.STEADY.millis(), context.now())) {
            since = history.value(bucket, Metrics.DUTY) >= STILL_SATURATED * duty
                    ? Math.min(since, bucket.from())
                    : context.now();
        }
        return since;
    }

    private static long lastBusy(double duty, RuleContext context) {
        History history = context.daemon().history();
        long until = context.now();
        for (HistoryBucket bucket : history.between(context.now() - 2 * Window.STEADY.millis(), context.now())) {
            until = history.value(bucket, Metrics.DUTY) >= duty ? bucket.to() : until;
        }
        return until;
    }
}
