package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Culprit;
import scheddtop.diagnosis.Origin;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Suspects;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.stats.JobGroup;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.Topic;
import scheddtop.text.Unit;

/** The queue is so large that every pass over it, and every fork, takes long. */
final class LargeQueue implements Rule {
    private static final double LARGE = 100_000;

    @Override
    public String id() {
        return "large-queue";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double total = context.metric(Metrics.QUEUED);
        List<JobGroup> clusters = context.jobGroups(Topic.CLUSTERS);
        if (!(total >= LARGE) || clusters.isEmpty()) {
            return Optional.empty();
        }
        Advice advice = Suspects.one(context.users(), user -> user.jobs().total())
                .map(user -> Advice.NONE.blaming(
                        Culprit.Kind.USER,
                        user.name(),
                        "with " + Unit.count(user.jobs().total(), "job"),
                        Origin.of(user, context)))
                .orElse(Advice.NONE);
        return Optional.of(Verdict.note(
                tense -> context.name() + tense.has() + Unit.count(total, "job") + " in its queue.",
                clusters.stream()
                        .limit(3)
                        .map(cluster -> Advice.NONE.noting(
                                "largest",
                                "cluster " + cluster.cluster() + " of " + Identity.account(cluster.user()) + ", "
                                        + (cluster.batch().isEmpty() ? "" : cluster.batch() + ", ")
                                        + Unit.count(cluster.jobs(), "job"),
                                new Origin(Origin.JOB_QUERY, cluster.time())))
                        .reduce(
                                Advice.of("With max_idle, jobs are made only as they are needed.")
                                        .plus(advice),
                                Advice::plus)));
    }
}
