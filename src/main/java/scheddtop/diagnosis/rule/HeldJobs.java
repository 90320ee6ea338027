package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.QueueCulprits;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.JobGroup;
import scheddtop.measure.stats.Metrics;
import scheddtop.text.Unit;

/** Jobs are held for a reason that nobody chose, and no finding tells of them. */
final class HeldJobs implements Rule {
    @Override
    public String id() {
        return "held-jobs";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double held = QueueCulprits.unwantedHolds(context).stream()
                .mapToDouble(JobGroup::jobs)
                .sum();
        return held == 0
                        || context.metric(Metrics.HELD) == 0
                        || context.holds(RuleIds.FAILING_JOBS)
                        || context.holds(RuleIds.HELD_SURGE)
                ? Optional.empty()
                : Optional.of(Verdict.note(
                        tense -> context.name() + tense.has() + Unit.count(held, "job")
                                + " held for an error or by a policy.",
                        QueueCulprits.behindHolds(context)));
    }
}
