package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.QueueCulprits;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Verdict;
import scheddtop.sample.Topic;
import scheddtop.text.Unit;

/** Some jobs have started again and again, among others that do well. */
final class RestartingJobs implements Rule {
    private static final double MANY_STARTS = 10;

    @Override
    public String id() {
        return "restarting-jobs";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double most = context.jobGroups(Topic.RESTARTS).stream()
                .mapToDouble(group -> group.count("MostStarts"))
                .max()
                .orElse(0);
        return most < MANY_STARTS || context.holds(RuleIds.FAILING_JOBS)
                ? Optional.empty()
                : Optional.of(Verdict.note(
                        tense -> context.name() + tense.has() + "jobs that have started up to "
                                + Unit.count(most, "time") + ".",
                        QueueCulprits.behindRestarts(context)));
    }
}
