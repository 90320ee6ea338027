package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Clauses;
import scheddtop.classad.expr.Expression;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.SettingAdvice;
import scheddtop.diagnosis.Severity;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.CondorSetting;

/** The schedd asks for no new matches, by its own {@code CurbMatchmaking}. */
final class Curbed implements Rule {

    @Override
    public String id() {
        return RuleIds.CURBED;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        Ad ad = context.daemon().adOfLastCount();
        Expression curb = Expression.of(ad, "CurbMatchmaking");
        if (!curb.evaluate(ad).isTrue()) {
            return Optional.empty();
        }
        return Optional.of(Verdict.of(
                Severity.CRITICAL,
                0,
                tense -> context.name() + tense.of("asks", "asked") + "for no new matches, because "
                        + Clauses.explain(curb, ad) + ".",
                Advice.of("Relieve that, or revise " + SettingAdvice.named(CondorSetting.CURB_MATCHMAKING, context)
                        + ".")));
    }
}
