package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Clauses;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.Value;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;

/** The schedd's ad says that it is unwell, by the expressions that its site or HTCondor-CE has put there. */
final class SiteVerdict implements Rule {
    record Declared(boolean critical, String reason) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.of("reports", "reported") + (critical ? "itself critical" : "a warning of its own")
                    + ": " + reason + (reason.endsWith(".") ? "" : ".");
        }

        @Override
        public Set<Effect> effects() {
            return critical ? Set.of(Effect.TAKES_NO_WORK) : Set.of();
        }
    }

    @Override
    public String id() {
        return "site-verdict";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        Ad ad = context.ad();
        for (String flag : List.of("IsCritical", "IsWarning")) {
            if (ad.has(flag) && Expression.of(ad, flag).evaluate(ad).isTrue()) {
                boolean critical = flag.equals("IsCritical");
                return List.of(Detection.of(
                        Severity.criticalIf(critical),
                        new Declared(critical, reasonOf(flag, ad)),
                        Remedy.of("That is the verdict of " + flag + " in its configuration.")));
            }
        }
        return List.of();
    }

    /** Sites name the reason in either way. HTCondor-CE gives none, so there it is the clause that holds. */
    private static String reasonOf(String flag, Ad ad) {
        for (String name : List.of(flag + "Reason", flag.substring("Is".length()) + "Reason")) {
            if (Expression.of(ad, name).evaluate(ad) instanceof Value.Text reason
                    && !reason.value().isBlank()) {
                return reason.value().strip();
            }
        }
        return Clauses.explain(Expression.of(ad, flag), ad);
    }
}
