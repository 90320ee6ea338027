package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.text.Unit;

/** The daemon restarted while it was being watched. */
final class Restarted implements Rule {

    @Override
    public String id() {
        return "restarted";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double ago = (context.now() - context.daemon().restartedAt()) / 1000.0;
        if (context.daemon().restartedAt() == 0 || ago > context.limit(Threshold.RESTARTED_SECONDS)) {
            return Optional.empty();
        }
        return Verdict.of(
                false,
                context.name() + " restarted " + (ago < 1 ? "just now." : Unit.AGE.format(ago) + " ago."),
                "If nobody meant it to, see the MasterLog on its host.");
    }
}
