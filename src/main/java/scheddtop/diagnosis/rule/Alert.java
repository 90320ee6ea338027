package scheddtop.diagnosis.rule;

import java.util.List;
import scheddtop.classad.expr.Clauses;
import scheddtop.classad.expr.Expression;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;

/** A user's own rule, from the settings: it holds while an expression on the daemon's ad is true. */
public record Alert(String id, Expression when, Severity severity, String advice) implements Rule {
    record Satisfied(String clauses) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + clauses + ".";
        }
    }

    @Override
    public List<Detection> check(RuleContext context) {
        return when.evaluate(context.ad()).isTrue()
                ? List.of(Detection.of(severity, new Satisfied(Clauses.explain(when, context.ad())), Remedy.of(advice)))
                : List.of();
    }
}
