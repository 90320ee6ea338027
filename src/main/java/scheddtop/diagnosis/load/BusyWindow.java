package scheddtop.diagnosis.load;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.measure.accounting.Activity;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metrics;

/**
 * What has lately kept a daemon busy, over a window that is long enough to hold still.
 *
 * @param seconds the length of that window
 * @param breakdown absent if the daemon was idle
 * @param loads each that matters, largest first; none if the daemon was idle
 */
public record BusyWindow(
        double duty, double seconds, @Nullable Breakdown breakdown, List<Load> loads) {
    /** From this duty on, a load is worth telling of, and worth ending. */
    public static final double HEAVY_DUTY = 0.25;

    /** Where the usual window is idle, a longer one is tried, so that a rarer pass does not come and go. */
    private static final long LONGER_MILLIS = 60_000;

    /** A window that reads much quieter than the daemon's own average may have fallen between two passes. */
    private static final double UNEVEN_DUTY = 0.1;

    /** A load has let up when the duty falls below this share of the window's. */
    private static final double LET_UP = 0.2;

    private static final double SHORTEST_SECONDS = 0.9;
    private static final double LONG_ENOUGH_SECONDS = 4.5;

    /** Nothing until two ads have timed the daemon's main loop. */
    public static Optional<BusyWindow> of(RuleContext context) {
        Change recent = context.lastKnownChange().filter(BusyWindow::isTimed).orElse(null);
        if (recent == null) {
            return Optional.empty();
        }
        if (!Cause.isIdle(recent.roughDuty())) {
            return context.recentInterval().map(window -> of(window, context));
        }
        Change longer = context.daemon()
                .baselines()
                .lasting(LONGER_MILLIS)
                .filter(BusyWindow::isTimed)
                .orElse(recent);
        if (Cause.isIdle(longer.roughDuty())) {
            return Optional.of(idle(longer));
        }
        BusyWindow earlier = of(Interval.between(longer.before(), longer.after()), context);
        return Optional.of(earlier.comesBack(context) ? earlier : idle(recent));
    }

    private static boolean isTimed(Change change) {
        return change.before().hasRuntimes() && change.after().hasRuntimes();
    }

    private static BusyWindow idle(Change window) {
        return new BusyWindow(window.roughDuty(), window.orZero("DCPumpCycleSum"), null, List.of());
    }

    private static BusyWindow of(Interval window, RuleContext context) {
        Breakdown others = OwnQueries.leftOut(window, context.daemon(), context.now());
        List<Load> loads = Cause.allOf(requireNonNull(window.breakdown()), others, window.candidates()).stream()
                .map(cause -> LoadBlame.of(cause, window, context))
                .toList();
        return new BusyWindow(window.duty(), window.seconds(), loads.isEmpty() ? null : window.breakdown(), loads);
    }

    /** Policy runs on a timer. Any other load must have come twice, or it is simply over. */
    private boolean comesBack(RuleContext context) {
        int bursts = 0;
        boolean inBurst = false;
        for (HistoryBucket bucket :
                context.daemon().history().between(context.now() - 3 * LONGER_MILLIS, context.now())) {
            boolean busy = bucket.shareOf((probe, activity) -> activity == cause().activity()) >= duty / 2;
            bursts += busy && !inBurst ? 1 : 0;
            inBurst = busy;
        }
        return bursts > 1 || cause().activity() == Activity.POLICY;
    }

    /** The duty of the last few seconds, if it shows that a load which nobody is seen to keep up has let up. */
    public OptionalDouble dutySinceEndOf(Load load, Daemon daemon) {
        double lately = daemon.baselines()
                .lasting((long) (1000 * LONG_ENOUGH_SECONDS))
                .map(Change::roughDuty)
                .orElse(duty);
        boolean goesOn = load.cause().activity() == Activity.POLICY
                || load.remedy().culprits().stream().anyMatch(culprit -> culprit.kind() != Culprit.Kind.USER)
                || load.explainedBy().isPresent();
        return goesOn || lately >= LET_UP * duty ? OptionalDouble.empty() : OptionalDouble.of(lately);
    }

    /** The largest load, or idleness. */
    public Load main() {
        return loads.isEmpty() ? Load.IDLE : loads.get(0);
    }

    public Cause cause() {
        return main().cause();
    }

    public boolean isHeavy() {
        return duty >= HEAVY_DUTY && !loads.isEmpty();
    }

    /** Such as "97% busy: 78% of that is submits, mostly by user1." */
    public String sentence(Load load, Tense tense) {
        return breakdown == null ? Cause.idleSentence(duty) : load.cause().sentence(breakdown, tense);
    }

    public BusyWindow withRemedies(UnaryOperator<Remedy> change) {
        return with(load -> new Load(load.cause(), change.apply(load.remedy()), load.symptomOf(), load.explainedBy()));
    }

    public BusyWindow explained(Function<Load, Optional<String>> cause) {
        return with(load -> new Load(load.cause(), load.remedy(), load.symptomOf(), cause.apply(load)));
    }

    private BusyWindow with(UnaryOperator<Load> change) {
        return loads.isEmpty()
                ? this
                : new BusyWindow(
                        duty, seconds, breakdown, loads.stream().map(change).toList());
    }

    /** Whether the window is long enough for someone who has asked why to be answered from it. */
    public boolean isSettled(Daemon daemon) {
        boolean mayHaveMissedAPass = Metrics.RECENT_DUTY.read(daemon, 0) - duty >= UNEVEN_DUTY && Cause.isIdle(duty);
        return seconds >= LONG_ENOUGH_SECONDS || (seconds >= SHORTEST_SECONDS && !mayHaveMissedAPass);
    }
}
