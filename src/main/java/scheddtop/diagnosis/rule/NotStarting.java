package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.QueueCulprits;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Severity;
import scheddtop.diagnosis.Suspects;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.ToolLines;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.history.History;
import scheddtop.measure.stats.JobGroup;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.Topic;
import scheddtop.text.Unit;

/**
 * Jobs wait and hardly any start, though cores are free and no limit explains it. A big pool always has jobs that match
 * nothing, so this is a note unless the schedd was starting jobs and has stopped.
 */
final class NotStarting implements Rule {
    private static final List<String> EXPLANATIONS = List.of(
            RuleIds.AT_LIMIT,
            RuleIds.CURBED,
            RuleIds.START_THROTTLED,
            RuleIds.FAILING_JOBS,
            RuleIds.SATURATED,
            RuleIds.STALE_AD);

    /** Longer than a negotiation cycle usually takes to come round. */
    private static final double FIRST_CYCLE_SECONDS = 120;

    @Override
    public String id() {
        return RuleIds.NOT_STARTING;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double idle = context.metric(Metrics.IDLE)
                - context.users().stream()
                        .mapToDouble(user -> user.jobs().dagsIdle())
                        .sum();
        if (!(idle > 0)
                || !context.daemon().state().answers()
                || EXPLANATIONS.stream().anyMatch(context::holds)) {
            return Optional.empty();
        }
        long free = context.pools().stream()
                .mapToLong(pool -> pool.freeCores(context.now()))
                .sum();
        RunEnds runs = context.daemon().latestRuns();
        double running = context.ad().numberOr("ShadowsRunning", 0);
        // A schedd that runs more jobs than there are free cores has merely left the scraps of a full pool.
        if (free == 0
                || free <= running
                || runs.firstStarts() >= Math.max(1, 0.1 * (double) Math.min(free, (long) idle))) {
            return Optional.empty();
        }
        double quiet = context.secondsHeld(id());
        boolean stopped = quiet >= context.limit(Threshold.NOT_STARTING_SECONDS) && wasStarting(quiet, idle, context);
        return Optional.of(Verdict.of(
                stopped ? Severity.WARNING : Severity.NOTE,
                idle,
                tense -> context.name() + tense.has() + Unit.count(idle, "idle job") + " and started "
                        + (runs.firstStarts() == 0 ? "none" : Unit.COUNT.format(runs.firstStarts())) + " " + runs.span()
                        + ", though at least " + Unit.count((double) free, "core")
                        + tense.of(free == 1 ? "is" : "are", free == 1 ? "was" : "were") + "free.",
                advice(context)));
    }

    @Override
    public double minimumSeconds(RuleContext context) {
        return Math.min(FIRST_CYCLE_SECONDS, context.limit(Threshold.NOT_STARTING_SECONDS));
    }

    /** Whether it ran many jobs before, of which hardly any are left, while the queue is not down to a few stragglers. */
    private static boolean wasStarting(double quietSeconds, double idle, RuleContext context) {
        History history = context.daemon().history();
        long since = context.now() - (long) (1000 * quietSeconds);
        double ran = history.between(since - 3_600_000, since).stream()
                .mapToDouble(bucket -> history.value(bucket, Metrics.RUNNING))
                .filter(Double::isFinite)
                .max()
                .orElse(0);
        return ran >= 5 && context.metric(Metrics.RUNNING) <= 0.1 * ran && idle >= ran;
    }

    private static Advice advice(RuleContext context) {
        List<JobGroup> rejected = context.jobGroups(Topic.REJECTIONS);
        ToDoubleFunction<JobGroup> idle = example -> context.jobGroups(Topic.CLUSTERS).stream()
                .filter(cluster -> cluster.cluster() == example.cluster())
                .mapToDouble(cluster -> cluster.count("JobsIdle"))
                .sum();
        return Suspects.few(rejected, idle).stream()
                .map(example -> QueueCulprits.blame(
                                example,
                                "with " + Unit.count(idle.applyAsDouble(example), "idle job") + " that ask for "
                                        + Unit.count(example.count("RequestCpus"), "core") + " and "
                                        + Unit.BYTES.format(example.count("RequestMemory") * (1 << 20)) + ": "
                                        + example.reason(),
                                context)
                        .running(
                                ToolLines.of(
                                        "condor_q",
                                        context,
                                        "-better-analyze",
                                        example.cluster() + "." + (long) example.count("ProcId")),
                                "says which requirement fails")
                        .running(
                                ToolLines.onCluster(example.cluster(), "condor_hold", context),
                                "takes cluster " + example.cluster() + " out of the way"))
                .reduce(
                        Advice.of(
                                rejected.isEmpty()
                                        ? "They may match no slot, or wait for the negotiator."
                                        : "The negotiator found no slot for them."),
                        Advice::plus);
    }
}
