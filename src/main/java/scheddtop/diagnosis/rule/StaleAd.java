package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Tense;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.CollectorCopy;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.sample.State;
import scheddtop.text.Unit;

/** The collector has not heard from the daemon for too long, so the negotiator works from old figures or none. */
final class StaleAd implements Rule {

    @Override
    public String id() {
        return RuleIds.STALE_AD;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        CollectorCopy copy = context.daemon().collectorCopy();
        // Without a collector to ask, the age of its copy is not known.
        if (copy == null
                || context.pools().stream().anyMatch(pool -> !pool.lost().isEmpty())) {
            return Optional.empty();
        }
        double age = copy.ageSeconds(context.now());
        if (age < context.limit(Threshold.STALE_AD_SECONDS) || context.daemon().state() == State.MISSING) {
            return Optional.empty();
        }
        if (context.isDefault(Threshold.STALE_AD_SECONDS)
                && age < 2 * context.number(CondorSetting.SCHEDD_INTERVAL) + 60) {
            return Optional.empty();
        }
        return Optional.of(Verdict.warning(
                age,
                tense -> context.name()
                        + (tense == Tense.PRESENT
                                ? " was last heard by the collector " + Unit.AGE.format(age) + " ago"
                                : " went unheard by the collector for " + Unit.AGE.format(age))
                        + (copy.listed() ? "." : ", and" + tense.is() + "no longer listed."),
                Advice.of("Look for refused updates in the CollectorLog.")));
    }
}
