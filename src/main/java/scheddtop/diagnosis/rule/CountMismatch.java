package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.Pool;
import scheddtop.text.Unit;

/** Schedd and collector disagree on how many jobs run, for longer than late updates can explain. */
final class CountMismatch implements Rule {

    @Override
    public String id() {
        return "count-mismatch";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        return Pool.claimsOf(context.daemon().id().name(), context.pools(), true, context.now())
                .flatMap(claims -> {
                    double shadows = context.ad().number("ShadowsRunning");
                    double busy = (double) (claims.slots() - claims.notBusy());
                    // Flocked jobs may run in a pool that is not being watched.
                    double flocked = context.daemon().totals().ad().numberOr("TotalFlockedJobs", 0);
                    double gap = Math.max(claims.slotsBeyond(shadows), -claims.slotsBeyond(shadows) - flocked);
                    if (!context.daemon().state().answers()
                            || !(gap
                                    >= Math.max(
                                            2, context.limit(Threshold.MISMATCH_SHARE) * Math.max(shadows, busy)))) {
                        return Optional.empty();
                    }
                    return Optional.of(Verdict.warning(
                            gap,
                            tense -> context.name() + tense.of("runs", "ran") + Unit.count(shadows, "shadow")
                                    + ", but the collector" + tense.of("shows", "showed")
                                    + Unit.count(busy, "busy slot") + " claimed by it.",
                            Advice.of("Look for lost updates, and for execution points that have gone.")));
                });
    }

    @Override
    public double minimumSeconds(RuleContext context) {
        return context.limit(Threshold.MISMATCH_SECONDS);
    }

    /** The collector always lags a little. */
    @Override
    public boolean isTellingWhenBrief() {
        return false;
    }
}
