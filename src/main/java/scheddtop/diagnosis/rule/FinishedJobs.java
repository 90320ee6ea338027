package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.stream.Stream;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.topic.Cluster;
import scheddtop.text.Unit;

/** Most of a large queue is jobs that are over. Some sites keep them on purpose, so it is a note until the schedd is busy. */
final class FinishedJobs implements Rule {
    /** From this duty on, the time that they add to each pass is missed elsewhere. */
    private static final double BUSY = 0.5;

    record Kept(double completedJobs, double queuedJobs) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.of("keeps", "kept") + Unit.count(completedJobs, "completed job") + " in a queue of "
                    + Unit.COUNT.format(queuedJobs) + ".";
        }

        @Override
        public double size() {
            return completedJobs;
        }
    }

    @Override
    public String id() {
        return "finished-jobs";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        double total = context.metric(Metrics.QUEUED);
        if (Known.fallsShort(total, context.threshold(Threshold.FINISHED_JOBS))) {
            return List.of();
        }
        double finished = total
                - Stream.of(Metrics.RUNNING, Metrics.IDLE, Metrics.HELD, Metrics.REMOVED)
                        .mapToDouble(context::metric)
                        .sum();
        if (Known.fallsShort(finished, total / 2)) {
            return List.of();
        }
        return List.of(Detection.of(
                context.metric(Metrics.RECENT_DUTY) >= BUSY ? Severity.WARNING : Severity.NOTE,
                new Kept(finished, total),
                Remedy.of(
                                "They stay because of leave_in_queue or a spooled submit, and every pass over the queue pays for them.")
                        .plus(blame(finished, context))));
    }

    /** Their output may still be in the spool, so letting them go is a person's decision. */
    private static Remedy blame(double finished, RuleContext context) {
        Remedy owner = Suspects.one(context.users(), user -> user.jobs().finished(), finished)
                .map(user -> Remedy.NONE.blaming(
                        Culprit.Kind.USER,
                        user.name(),
                        "with " + Unit.count(user.jobs().finished(), "completed job"),
                        context.originOf(user)))
                .orElse(Remedy.NONE);
        Remedy blamed = Suspects.one(context.items(Cluster.TOPIC), Cluster::finished, finished)
                .map(cluster -> owner.plus(JobBlame.cluster(
                        cluster.cluster(),
                        cluster.user(),
                        "with " + Unit.count(cluster.finished(), "job") + " that are over",
                        Origin.jobQuery(context.timeOf(Cluster.TOPIC)),
                        context)))
                .orElse(owner);
        return blamed.user()
                .map(user -> blamed.changing(
                        ToolLines.where(
                                ToolLines.ownedBy(user) + " && JobStatus == 4",
                                "condor_qedit",
                                context,
                                "LeaveJobInQueue",
                                "false"),
                        "lets them leave; fetch any spooled output first"))
                .orElse(blamed);
    }
}
