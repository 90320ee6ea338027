package scheddtop.diagnosis.rule;

import java.util.List;
import scheddtop.classad.Known;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.Pool;
import scheddtop.sample.SlotCensus;
import scheddtop.text.Unit;

/** Schedd and collector disagree on how many jobs run, for longer than late updates can explain. */
final class CountMismatch implements Rule {
    /** One job that is just starting or ending always makes a difference of one. */
    private static final double LEAST_GAP = 2;

    record Disagreement(double shadows, double busySlots) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.of("runs", "ran") + Unit.count(shadows, "shadow") + ", but the collector"
                    + tense.of("shows", "showed") + Unit.count(busySlots, "busy slot") + " claimed by it.";
        }

        @Override
        public double size() {
            return Math.abs(shadows - busySlots);
        }
    }

    @Override
    public String id() {
        return "count-mismatch";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        SlotCensus.Claims claims = Pool.claimsOf(context.daemon().id().name(), context.pools(), true, context.now())
                .orElse(null);
        if (claims == null || !context.daemon().state().answers()) {
            return List.of();
        }
        double shadows = context.ad().number("ShadowsRunning");
        double busy = (double) (claims.slots() - claims.notBusy());
        // Flocked jobs may run in a pool that is not being watched.
        double flocked = context.daemon().totals().ad().numberOr("TotalFlockedJobs", 0);
        double gap = Math.max(claims.slotsBeyond(shadows), -claims.slotsBeyond(shadows) - flocked);
        return Known.fallsShort(
                        gap, Math.max(LEAST_GAP, context.threshold(Threshold.MISMATCH_SHARE) * Math.max(shadows, busy)))
                ? List.of()
                : List.of(Detection.warning(
                        new Disagreement(shadows, busy),
                        Remedy.of("Look for lost updates, and for execution points that have gone.")));
    }

    @Override
    public double minimumSeconds(RuleContext context) {
        return context.threshold(Threshold.MISMATCH_SECONDS);
    }

    /** The collector always lags a little. */
    @Override
    public boolean isTellingWhenBrief() {
        return false;
    }
}
