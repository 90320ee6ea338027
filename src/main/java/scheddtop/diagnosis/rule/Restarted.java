package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Tense;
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
        if (!(ago <= context.limit(Threshold.RESTARTED_SECONDS))) {
            return Optional.empty();
        }
        long at = (long) context.daemon().restartedAt();
        return Optional.of(Verdict.warning(
                        0,
                        tense -> context.name() + " restarted"
                                + (tense == Tense.PAST
                                        ? "."
                                        : ago < 1 ? " just now." : " " + Unit.AGE.format(ago) + " ago."),
                        Advice.of("If nobody meant it to, see the MasterLog on its host."))
                .since(at)
                .until(at));
    }

    @Override
    public boolean isEvent() {
        return true;
    }
}
