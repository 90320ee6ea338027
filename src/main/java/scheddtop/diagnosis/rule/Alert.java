package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.classad.expr.Clauses;
import scheddtop.classad.expr.Expression;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Severity;
import scheddtop.diagnosis.Verdict;

/** A user's own rule, from the settings: it holds while an expression on the daemon's ad is true. */
public record Alert(String id, Expression when, Severity severity, String advice) implements Rule {
    @Override
    public Optional<Verdict> check(RuleContext context) {
        if (!when.evaluate(context.ad()).isTrue()) {
            return Optional.empty();
        }
        return Optional.of(Verdict.of(
                severity,
                0,
                tense -> context.name() + tense.has() + Clauses.explain(when, context.ad()) + ".",
                Advice.of(advice)));
    }
}
