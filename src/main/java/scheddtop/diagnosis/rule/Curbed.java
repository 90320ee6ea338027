package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Clauses;
import scheddtop.classad.expr.Expression;
import scheddtop.diagnosis.blame.SettingBlame;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.CollectorCopy;
import scheddtop.measure.stats.CondorSetting;

/** The schedd asks for no new matches, by its own {@code CurbMatchmaking}, which it evaluates as of its last count. */
final class Curbed implements Rule {
    record NoMatches(String clauses, boolean saturated) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.of("asks", "asked") + "for no new matches, because " + clauses + ".";
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.STOPS_MATCHES);
        }

        @Override
        public Set<Effect> symptomOf() {
            return saturated ? Set.of(Effect.SATURATES) : Set.of();
        }
    }

    @Override
    public String id() {
        return "curbed";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        Ad ad = context.daemon().adOfLastCount();
        Expression curb = Expression.of(ad, "CurbMatchmaking");
        if (!curb.evaluate(ad).isTrue()) {
            return List.of();
        }
        boolean saturated = ad.number("RecentDaemonCoreDutyCycle") >= context.threshold(Threshold.SATURATED_WARNING);
        return List.of(Detection.of(
                        Severity.CRITICAL,
                        new NoMatches(Clauses.explain(curb, ad), saturated),
                        Remedy.of("Relieve that, or revise "
                                + SettingBlame.named(CondorSetting.CURB_MATCHMAKING, context) + "."))
                .since(timeOfFigures(context)));
    }

    /** The collector's copy is seen some time after the count that it tells of. */
    @Override
    public long timeOfFigures(RuleContext context) {
        CollectorCopy copy = context.daemon().collectorCopy();
        return copy != null && copy.listed() ? (long) copy.heardAt() : context.now();
    }
}
