package scheddtop.diagnosis.rule;

import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Culprit;
import scheddtop.diagnosis.Origin;
import scheddtop.diagnosis.QueueCulprits;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Severity;
import scheddtop.diagnosis.Suspects;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.ToolLines;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.JobGroup;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.Topic;
import scheddtop.text.Unit;

/** Most of a large queue is jobs that are over. Some sites keep them on purpose, so it is a note until the schedd is busy. */
final class FinishedJobs implements Rule {
    private static final double BUSY = 0.5;

    @Override
    public String id() {
        return "finished-jobs";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double total = context.metric(Metrics.QUEUED);
        if (!(total >= context.limit(Threshold.FINISHED_JOBS))) {
            return Optional.empty();
        }
        double finished = total
                - Stream.of(Metrics.RUNNING, Metrics.IDLE, Metrics.HELD, Metrics.REMOVED)
                        .mapToDouble(context::metric)
                        .sum();
        if (!(finished * 2 > total)) {
            return Optional.empty();
        }
        Advice advice = Advice.of(
                "They stay because of leave_in_queue or a spooled submit, and every pass over the queue pays for them.");
        return Optional.of(Verdict.of(
                context.metric(Metrics.RECENT_DUTY) >= BUSY ? Severity.WARNING : Severity.NOTE,
                finished,
                tense -> context.name() + tense.of("keeps", "kept") + Unit.count(finished, "completed job")
                        + " in a queue of " + Unit.COUNT.format(total) + ".",
                advice.plus(blame(finished, context))));
    }

    private static Advice blame(double finished, RuleContext context) {
        ToDoubleFunction<JobGroup> over = cluster ->
                cluster.jobs() - cluster.count("JobsIdle") - cluster.count("JobsRunning") - cluster.count("JobsHeld");
        Advice blamed = Suspects.one(context.users(), user -> user.jobs().finished(), finished)
                .map(user -> Advice.NONE.blaming(
                        Culprit.Kind.USER,
                        user.name(),
                        "with " + Unit.count(user.jobs().finished(), "completed job"),
                        Origin.of(user, context)))
                .orElse(Advice.NONE)
                .plus(Suspects.one(context.jobGroups(Topic.CLUSTERS), over, finished)
                        .map(cluster -> QueueCulprits.blame(
                                cluster,
                                "with " + Unit.count(over.applyAsDouble(cluster), "job") + " that are over",
                                context))
                        .orElse(Advice.NONE));
        return blamed.user()
                .map(user -> blamed.running(
                        ToolLines.onJobsOf(user, "JobStatus == 4", "condor_qedit", context) + " LeaveJobInQueue false",
                        "lets them leave; fetch any spooled output first"))
                .orElse(blamed);
    }
}
