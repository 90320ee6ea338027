package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.Pool;
import scheddtop.text.Unit;

/** The schedd has held slots for long without running jobs on them. */
final class ClaimedIdle implements Rule {

    @Override
    public String id() {
        return "claimed-idle";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        double seconds = context.limit(Threshold.CLAIMED_IDLE_SECONDS);
        return Pool.claimsOf(context.daemon().id().name(), context.pools(), false, context.now())
                .filter(claims -> claims.longestIdleSeconds() >= seconds && !context.holds(RuleIds.START_THROTTLED))
                .flatMap(claims -> {
                    double wasted = (double) Math.max(1, claims.notBusyFor(seconds));
                    if (wasted
                            < context.limit(Threshold.CLAIMED_IDLE_SHARE)
                                    * context.ad().numberOr("ShadowsRunning", 0)) {
                        return Optional.empty();
                    }
                    return Optional.of(Verdict.warning(
                            wasted,
                            tense -> context.name() + tense.of("has kept", "kept") + Unit.count(wasted, "slot")
                                    + " claimed but not busy, for up to "
                                    + Unit.AGE.format((double) claims.longestIdleSeconds()) + ".",
                            Advice.of("It is slow to start jobs, or they set keep_claim_idle.")));
                });
    }
}
