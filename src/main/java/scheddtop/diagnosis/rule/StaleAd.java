package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.CollectorCopy;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.sample.State;
import scheddtop.text.Unit;

/** The collector has not heard from the daemon for too long, so the negotiator works from old figures or none. */
final class StaleAd implements Rule {
    /** One update may be lost, and the next a minute late. */
    private static final double SLACK_SECONDS = 60;

    record Unheard(double ageSeconds, boolean listed) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            String age = Unit.AGE.format(ageSeconds);
            return daemon
                    + (tense == Tense.PRESENT
                            ? " was last heard by the collector " + age + " ago"
                            : " went unheard by the collector for " + age)
                    + (listed ? "." : ", and" + tense.is() + "no longer listed.");
        }

        @Override
        public Set<Effect> effects() {
            return Set.of(Effect.STOPS_MATCHES);
        }

        @Override
        public Set<Effect> symptomOf() {
            return Set.of(Effect.STOPS_ANSWERS);
        }

        @Override
        public double size() {
            return ageSeconds;
        }
    }

    @Override
    public String id() {
        return "stale-ad";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        CollectorCopy copy = context.daemon().collectorCopy();
        // Without a collector to ask, the age of its copy is not known.
        if (copy == null
                || context.pools().stream().anyMatch(pool -> !pool.lost().isEmpty())) {
            return List.of();
        }
        double age = copy.ageSeconds(context.now());
        if (age < context.threshold(Threshold.STALE_AD_SECONDS)
                || context.daemon().state() == State.MISSING) {
            return List.of();
        }
        if (context.isDefault(Threshold.STALE_AD_SECONDS)
                && age < 2 * context.number(CondorSetting.SCHEDD_INTERVAL) + SLACK_SECONDS) {
            return List.of();
        }
        return List.of(Detection.warning(
                new Unheard(age, copy.listed()), Remedy.of("Look for refused updates in the CollectorLog.")));
    }
}
