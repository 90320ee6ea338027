package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Limit;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;

/** The schedd is at or near a limit on running jobs. */
final class AtLimit implements Rule {

    @Override
    public String id() {
        return "at-limit";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        Limit nearest = null;
        for (Limit limit : Limit.of(context.daemon())) {
            if (limit.share() >= context.limit(Threshold.AT_LIMIT_SHARE)
                    && (nearest == null || limit.share() > nearest.share())) {
                nearest = limit;
            }
        }
        if (nearest == null) {
            return Optional.empty();
        }
        boolean full = nearest.share() >= 1;
        return Verdict.of(
                full,
                context.name() + (full ? " is full with " : " is nearly full with ") + nearest + ".",
                "Raise " + nearest.knob() + " if memory allows, or submit elsewhere.");
    }
}
