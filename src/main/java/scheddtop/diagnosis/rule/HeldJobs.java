package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.diagnosis.blame.HoldBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.topic.HeldGroup;
import scheddtop.text.Unit;

/** Jobs are held for a reason that nobody chose. */
final class HeldJobs implements Rule {
    record Held(double jobs, Scope scope) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + Unit.count(jobs, "job") + " held for an error or by a policy.";
        }

        @Override
        public Set<Effect> symptomOf() {
            return Set.of(Effect.HOLDS_JOBS);
        }
    }

    @Override
    public String id() {
        return "held-jobs";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        // The job totals may be minutes old, and the count of runs is not.
        if (context.metric(Metrics.HELD) == 0 && (context.daemon().liveJobs().isPresent() || !context.isAsked())) {
            return List.of();
        }
        List<HeldGroup> groups = HoldBlame.unwanted(context);
        if (groups.isEmpty()) {
            return List.of();
        }
        return List.of(Detection.note(
                new Held(groups.stream().mapToDouble(HeldGroup::jobs).sum(), HoldBlame.scopeOf(groups, context)),
                HoldBlame.of(Suspects.few(groups, HeldGroup::jobs), groups, context)));
    }
}
