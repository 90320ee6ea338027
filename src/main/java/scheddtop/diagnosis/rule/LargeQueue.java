package scheddtop.diagnosis.rule;

import java.util.List;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.topic.Cluster;
import scheddtop.text.Unit;

/** The queue is so large that every pass over it, and every fork, takes long. It is told only to someone who asks. */
final class LargeQueue implements Rule {
    /** At this size one pass takes some tenths of a second. */
    private static final double LARGE = 100_000;

    record Large(double jobs) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + Unit.count(jobs, "job") + " in its queue.";
        }
    }

    @Override
    public String id() {
        return "large-queue";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        double total = context.metric(Metrics.QUEUED);
        if (Known.fallsShort(total, LARGE) || context.items(Cluster.TOPIC).isEmpty()) {
            return List.of();
        }
        Remedy hint = Remedy.of("With max_idle, jobs are made only as they are needed.");
        Remedy remedy = Suspects.one(context.users(), user -> user.jobs().total())
                .map(user -> hint.blaming(
                        Culprit.Kind.USER,
                        user.name(),
                        "with " + Unit.count(user.jobs().total(), "job"),
                        context.originOf(user)))
                .orElse(hint);
        for (Cluster cluster :
                context.items(Cluster.TOPIC).stream().limit(Suspects.MOST_NAMED).toList()) {
            String batch = JobBlame.batchOf(cluster);
            remedy = remedy.noting(
                    "largest",
                    "cluster " + cluster.cluster() + " of " + Identity.account(cluster.user()) + ", "
                            + (batch.isEmpty() ? "" : batch + ", ") + Unit.count(cluster.jobs(), "job"),
                    Origin.jobQuery(context.timeOf(Cluster.TOPIC)));
        }
        return List.of(Detection.note(new Large(total), remedy));
    }
}
