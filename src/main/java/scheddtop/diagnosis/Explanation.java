package scheddtop.diagnosis;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.LongCall;
import scheddtop.measure.stats.Metrics;

/**
 * Why a daemon has lately been busy, judged over a window that is long enough to hold still.
 *
 * @param seconds the length of that window
 * @param breakdown absent if the daemon was idle
 */
public record Explanation(
        Cause cause, double duty, double seconds, @Nullable Breakdown breakdown, Advice advice) {
    /** Where the usual window is idle, a longer one is tried, so that a rarer pass does not come and go. */
    private static final long LONGER_MILLIS = 60_000;

    /** A window that reads much quieter than the daemon's own average may have fallen between two passes. */
    private static final double UNEVEN_DUTY = 0.1;

    private static final double SHORTEST_SECONDS = 0.9;
    private static final double LONG_ENOUGH_SECONDS = 4.5;

    /** Nothing until two ads have timed the daemon's main loop. */
    public static Optional<Explanation> of(RuleContext context) {
        Change recent = context.lastKnownChange()
                .filter(change ->
                        change.before().hasRuntimes() && change.after().hasRuntimes())
                .orElse(null);
        if (recent == null) {
            return Optional.empty();
        }
        if (!Cause.isIdle(recent.roughDuty())) {
            return context.recentInterval().map(window -> of(window, context));
        }
        Change longer = context.daemon().baselines().lasting(LONGER_MILLIS).orElse(recent);
        if (Cause.isIdle(longer.roughDuty())) {
            return Optional.of(idle(longer));
        }
        Explanation earlier = of(Interval.between(longer.before(), longer.after()), context);
        return Optional.of(earlier.comesBack(context) ? earlier : idle(recent));
    }

    private static Explanation idle(Change window) {
        return new Explanation(Cause.IDLE, window.roughDuty(), window.orZero("DCPumpCycleSum"), null, Advice.NONE);
    }

    /** Policy runs on a timer. Any other load must have come twice, or it is simply over. */
    private boolean comesBack(RuleContext context) {
        int bursts = 0;
        boolean inBurst = false;
        for (HistoryBucket bucket :
                context.daemon().history().between(context.now() - 3 * LONGER_MILLIS, context.now())) {
            boolean busy = bucket.shareOf((probe, activity) -> activity == cause.activity()) >= duty / 2;
            bursts += busy && !inBurst ? 1 : 0;
            inBurst = busy;
        }
        return bursts > 1 || cause.activity() == Activity.POLICY;
    }

    private static Explanation of(Interval window, RuleContext context) {
        Breakdown breakdown = requireNonNull(window.breakdown());
        Cause cause = Cause.of(breakdown, window.candidates());
        Optional<LongCall> stall = context.stallThatFills(window);
        Advice advice = stall.isPresent()
                ? Remedies.forStall(stall.get(), context)
                : Remedies.forCause(cause, window, context).plus(CauseCulprits.of(cause, context));
        Cause named = cause.user() != null || stall.isPresent() || cause.activity() == Activity.POLICY
                ? cause
                : advice.user().map(cause::by).orElse(cause);
        return new Explanation(named, window.duty(), window.seconds(), breakdown, advice);
    }

    /** Such as "97% busy: 78% of that is submits, mostly by user1." */
    public String sentence(Tense tense) {
        return breakdown == null ? Cause.idleSentence(duty) : cause.sentence(breakdown, tense);
    }

    /** A few words for a table cell, with the culprit once that is known. */
    public String label() {
        return advice.brief().isEmpty() ? cause.label() : advice.after(cause.what());
    }

    /** Whether the window is long enough for someone who has asked why to be answered from it. */
    public boolean isSettled(Daemon daemon) {
        return seconds >= LONG_ENOUGH_SECONDS
                || (seconds >= SHORTEST_SECONDS
                        && !(Metrics.RECENT_DUTY.read(daemon, 0) - duty >= UNEVEN_DUTY && Cause.isIdle(duty)));
    }
}
