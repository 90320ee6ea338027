package scheddtop.diagnosis.rule;

import java.util.Comparator;
import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Limit;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Severity;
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
        return Limit.of(context.daemon()).stream()
                .filter(limit -> limit.share() >= context.limit(Threshold.AT_LIMIT_SHARE))
                .max(Comparator.comparingDouble(Limit::share))
                .map(limit -> {
                    boolean full = limit.share() >= 1;
                    return Verdict.of(
                            Severity.criticalIf(full),
                            limit.share(),
                            tense -> context.name() + tense.is() + (full ? "full with " : "nearly full with ") + limit
                                    + ".",
                            Advice.of(
                                    full
                                            ? "Raise " + limit.knob() + " if memory allows, or submit elsewhere."
                                            : "Send new work elsewhere before it fills."));
                });
    }
}
