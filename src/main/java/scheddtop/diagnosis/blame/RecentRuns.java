package scheddtop.diagnosis.blame;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.MachineUse;
import scheddtop.sample.topic.Runs;

/** The runs that lately ended, or that go on well, as far as the history and the queue have been asked. */
public record RecentRuns(List<Runs> all, List<BadMachine> badMachines) {
    /** The counters judge the last two minutes, so an older answer says nothing of what they show. */
    private static final long FRESH_MILLIS = 120_000;

    /** Fewer brief runs than this in a second are ordinary, and never worth reading the history for. */
    private static final double BURST_A_SECOND = 0.3;

    private static final double FEWEST_IN_A_BURST = 2;

    /** Asks for the history during a burst of brief runs, and for the queue's part if runs come back unfinished. */
    public static RecentRuns of(RuleContext context) {
        boolean comeBack = context.daemon().latestRuns().unfinished() > 0;
        List<Runs> all = new ArrayList<>();
        if (comeBack) {
            context.evidence(Runs.STILL_QUEUED)
                    .filter(queued -> isFresh(queued, context))
                    .ifPresent(queued -> all.addAll(queued.items()));
        }
        if (isBurst(context) || (comeBack && context.isAsked())) {
            all.addAll(context.items(Runs.LEFT_THE_QUEUE));
        }
        Optional<List<Runs>> well = Optional.empty();
        List<MachineUse> machines = List.of();
        if (all.stream().anyMatch(group -> group.end().isFailure())) {
            well = context.evidence(Runs.GOING_WELL)
                    .filter(running -> isFresh(running, context))
                    .map(Evidence::items);
            well.ifPresent(all::addAll);
            machines = context.items(MachineUse.TOPIC);
        }
        return new RecentRuns(
                List.copyOf(all),
                BadMachine.among(
                        all,
                        machines,
                        context.threshold(Threshold.FAILING_RUNS),
                        well.isEmpty() && someJobsLast(context)));
    }

    /** Whether the queue has just been asked how its runs ended. */
    public static boolean isQueueKnown(RuleContext context) {
        return context.known(Runs.STILL_QUEUED)
                .filter(queued -> isFresh(queued, context))
                .isPresent();
    }

    private static boolean isFresh(Evidence<?, ?> evidence, RuleContext context) {
        return context.now() - evidence.time() <= FRESH_MILLIS;
    }

    /** The schedd sorts completed runs by length, and the first class is those under half a minute. */
    public static boolean isBurst(RuleContext context) {
        return context.recent()
                .filter(change -> change.orZero("JobsExited") >= FEWEST_IN_A_BURST)
                .filter(change -> {
                    double brief = briefRuns(change.after().ad())
                            - briefRuns(change.before().ad());
                    return brief >= Math.max(FEWEST_IN_A_BURST, BURST_A_SECOND * change.orZero("DCPumpCycleSum"));
                })
                .isPresent();
    }

    private static double briefRuns(Ad ad) {
        String first = ad.string("JobsCompletedRuntimes").split(",", -1)[0].strip();
        return first.matches("\\d{1,15}") ? Double.parseDouble(first) : 0;
    }

    /** Whether more jobs run than the brief ones alone could be, at the pace at which those end. */
    private static boolean someJobsLast(RuleContext context) {
        return context.recent()
                .filter(change -> context.ad().number("ShadowsRunning")
                        > 2
                                * Math.min(
                                        change.orZero("JobsAccumRunningTime"),
                                        Runs.BRIEF_SECONDS * change.orZero("JobsExited"))
                                / change.orZero("DCPumpCycleSum"))
                .isPresent();
    }

    public boolean isOnBadMachine(Runs runs) {
        return badMachines.stream().anyMatch(machine -> machine.name().equals(runs.machine()));
    }

    /**
     * Joins runs by the DAG or the cluster that they are of, largest first. A user's clusters with too few runs to tell
     * are joined into one group, since a workflow may make a cluster of each job.
     */
    public static List<Runs> byWork(Stream<Runs> runs, double fewest) {
        Map<List<Object>, Runs> joined = new LinkedHashMap<>();
        runs.forEach(group -> joined.merge(
                List.of(group.user(), group.dag() > 0 ? group.dag() : group.cluster(), group.end(), group.code()),
                group,
                Runs::plus));
        Map<List<Object>, Runs> result = new LinkedHashMap<>();
        joined.forEach((key, group) -> result.merge(
                group.runs() >= fewest ? key : List.of(group.user(), group.end(), group.code()), group, Runs::plus));
        return result.values().stream()
                .sorted(Comparator.comparingDouble(Runs::runs).reversed())
                .toList();
    }

    /** Whether some failures are all on one machine, while the same work does well only on others. */
    public boolean mayBeTheMachines(Runs failed) {
        List<Runs> well =
                all.stream().filter(group -> isWellLike(group, failed)).toList();
        return !failed.machine().isEmpty()
                && !failed.failedOnTheAccessPoint()
                && well.stream().anyMatch(group -> !group.machine().equals(failed.machine()))
                && well.stream()
                        .noneMatch(group ->
                                group.machine().equals(failed.machine()) && group.lastAge() < failed.firstAge());
    }

    private static boolean isWellLike(Runs group, Runs failed) {
        return !group.end().isFailure()
                && group.user().equals(failed.user())
                && (failed.dag() > 0
                        ? group.dag() == failed.dag()
                        : failed.cluster() == 0 || group.cluster() == failed.cluster());
    }

    /** The runs of the same DAG or cluster, or else of the same user, that did not fail. */
    public double wellLike(Runs failed) {
        return all.stream()
                .filter(group -> isWellLike(group, failed))
                .mapToDouble(Runs::runs)
                .sum();
    }
}
