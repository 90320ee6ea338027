package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.classad.AttributeSum;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.history.Aggregate;
import scheddtop.text.Unit;

/**
 * How the runs of jobs ended in a stretch of time, for a schedd or for one submitter.
 *
 * @param firstStarts jobs that started for the first time, which a job in a loop does only once
 * @param wastedSeconds the time of the runs that did not complete
 */
public record RunEnds(
        double seconds,
        double ended,
        double completed,
        double requeued,
        double held,
        double exceptions,
        double notStarted,
        double firstStarts,
        double runSeconds,
        double wastedSeconds) {
    public static final RunEnds NONE = of(NaN, counter -> 0);

    /** One of the counts, as an ad gives it for all time and for the recent past. */
    private record Counter(AttributeSum total, AttributeSum recent) {
        static final Counter ENDED = of("JobsExited");
        static final Counter COMPLETED = of("JobsCompleted");
        static final Counter REQUEUED = of("JobsShouldRequeue");
        static final Counter HELD = of("JobsShouldHold");
        static final Counter EXCEPTIONS = of("JobsExitException");
        static final Counter NOT_STARTED = of("JobsNotStarted", "JobsExecFailed", "JobsShadowNoMemory");
        static final Counter FIRST_STARTS = of("JobsStarted");
        static final Counter RUN_SECONDS = of("JobsAccumRunningTime");
        static final Counter WASTED_SECONDS = of("JobsAccumBadputTime");

        private static Counter of(String... names) {
            return new Counter(
                    new AttributeSum(names),
                    new AttributeSum(Stream.of(names).map("Recent"::concat).toArray(String[]::new)));
        }
    }

    /** Takes how far each counter rose in that time. */
    private static RunEnds of(double seconds, ToDoubleFunction<Counter> rise) {
        return new RunEnds(
                seconds,
                rise.applyAsDouble(Counter.ENDED),
                rise.applyAsDouble(Counter.COMPLETED),
                rise.applyAsDouble(Counter.REQUEUED),
                rise.applyAsDouble(Counter.HELD),
                rise.applyAsDouble(Counter.EXCEPTIONS),
                rise.applyAsDouble(Counter.NOT_STARTED),
                rise.applyAsDouble(Counter.FIRST_STARTS),
                rise.applyAsDouble(Counter.RUN_SECONDS),
                rise.applyAsDouble(Counter.WASTED_SECONDS));
    }

    public static RunEnds in(Change change) {
        return of(change.orZero("DCPumpCycleSum"), counter -> counter.total.of(change::orZero));
    }

    /** A submitter's ad has no counters for an accounting group, nor from every second reconfig until the next. */
    static boolean areCountedIn(Ad submitter) {
        return submitter.has("JobsStarted") || submitter.has("JobsExited");
    }

    static RunEnds between(Ad before, Ad after, double seconds) {
        return of(
                seconds,
                counter -> Math.max(0, counter.total.in(after) - (before.size() == 0 ? 0 : counter.total.in(before))));
    }

    /** The last quarter of an hour or so, from a single ad. */
    public static RunEnds recentIn(Ad ad, double seconds) {
        return of(seconds, counter -> counter.recent.in(ad));
    }

    public RunEnds plus(RunEnds other) {
        return new RunEnds(
                Aggregate.HIGHEST.of(seconds, other.seconds),
                ended + other.ended,
                completed + other.completed,
                requeued + other.requeued,
                held + other.held,
                exceptions + other.exceptions,
                notStarted + other.notStarted,
                firstStarts + other.firstStarts,
                runSeconds + other.runSeconds,
                wastedSeconds + other.wastedSeconds);
    }

    /** The runs that ended without the job being done or removed. */
    public double unfinished() {
        return requeued + held + exceptions + notStarted;
    }

    public double typicalSeconds() {
        return runSeconds / ended;
    }

    public double wastedShare() {
        return Math.min(1, wastedSeconds / runSeconds);
    }

    /** Such as "12 ended in a hold, 3 in a requeue". */
    public String unfinishedInWords() {
        return Stream.of(
                        Map.entry(held, "in a hold"),
                        Map.entry(requeued, "in a requeue"),
                        Map.entry(exceptions, "in a shadow exception"),
                        Map.entry(notStarted, "before the job started"))
                .filter(part -> part.getKey() > 0)
                .sorted(Map.Entry.<Double, String>comparingByKey().reversed())
                .map(part -> Unit.COUNT.format(part.getKey()) + " " + part.getValue())
                .collect(joining(", "))
                .replaceFirst(" ", " ended ");
    }

    /** Such as "in 20m". Just after a reconfig a schedd does not say how far back its recent counters reach. */
    public String span() {
        return Double.isNaN(seconds) ? "lately" : "in " + Unit.AGE.format(seconds);
    }

    /** Such as "of 40 runs in 2m, 25 completed, 12 ended in a hold, 3 in a requeue". */
    public String inWords() {
        return "of " + Unit.count(ended, "run") + " " + span() + ", " + Unit.COUNT.format(completed) + " completed"
                + (unfinished() > 0 ? ", " + unfinishedInWords() : "");
    }
}
