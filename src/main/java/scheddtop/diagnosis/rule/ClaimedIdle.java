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
import scheddtop.measure.stats.Pool;
import scheddtop.sample.SlotCensus;
import scheddtop.text.Unit;

/** The schedd has held slots for long without running jobs on them. */
final class ClaimedIdle implements Rule {
    record Unused(double slots, double longestSeconds) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.of("has kept", "kept") + Unit.count(slots, "slot")
                    + " claimed but not busy, for up to " + Unit.AGE.format(longestSeconds) + ".";
        }

        @Override
        public Set<Effect> symptomOf() {
            return Set.of(Effect.DELAYS_STARTS, Effect.SATURATES, Effect.STOPS_ANSWERS);
        }

        @Override
        public double size() {
            return slots;
        }
    }

    @Override
    public String id() {
        return "claimed-idle";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        double seconds = context.threshold(Threshold.CLAIMED_IDLE_SECONDS);
        SlotCensus.Claims claims = Pool.claimsOf(context.daemon().id().name(), context.pools(), false, context.now())
                .orElse(null);
        if (claims == null || claims.longestIdleSeconds() < seconds) {
            return List.of();
        }
        double unused = (double) Math.max(1, claims.notBusyFor(seconds));
        return unused
                        < context.threshold(Threshold.CLAIMED_IDLE_SHARE)
                                * context.ad().numberOr("ShadowsRunning", 0)
                ? List.of()
                : List.of(Detection.warning(
                        new Unused(unused, (double) claims.longestIdleSeconds()),
                        Remedy.of("It is slow to start jobs, or they set keep_claim_idle.")));
    }
}
