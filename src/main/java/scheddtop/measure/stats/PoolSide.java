package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.Optional;
import scheddtop.sample.SlotCensus;
import scheddtop.text.Unit;

/**
 * One access point as the collector sees it. What has not been asked for or reported is NaN.
 * @param slotsBeyondShadows the busy slots that its shadows do not account for; negative for shadows without a slot
 *
 * @param shadows what the schedd says that it runs, for as long as it answers
 */
public record PoolSide(
        double shadows,
        double slots,
        double cores,
        double slotsBeyondShadows,
        double notBusy,
        double longestIdleSeconds,
        double adAgeSeconds,
        double updatesLost) {
    /** Whether schedd and collector agree, in a few words; empty unless both sides are known. */
    public String agreement() {
        double gap = slotsBeyondShadows;
        if (isNaN(gap)) {
            return "";
        }
        String counts = gap == 0 ? "they agree" : Unit.count(Math.abs(gap), gap > 0 ? "more slot" : "more shadow");
        return notBusy > 0 ? counts + ", " + Unit.COUNT.format(notBusy) + " waiting for a job" : counts;
    }

    public static PoolSide of(Daemon daemon, List<Pool> pools, long now) {
        Optional<SlotCensus.Claims> all = Pool.claimsOf(daemon.id().name(), pools, true, now);
        Optional<SlotCensus.Claims> idle = Pool.claimsOf(daemon.id().name(), pools, false, now);
        CollectorCopy copy = daemon.collectorCopy();
        double shadows = daemon.state().answers() ? Metrics.SHADOWS.read(daemon, now) : NaN;
        return new PoolSide(
                shadows,
                all.map(claims -> (double) claims.slots()).orElse(NaN),
                all.map(claims -> (double) claims.cores()).orElse(NaN),
                all.map(claims -> claims.slotsBeyond(shadows)).orElse(NaN),
                idle.map(claims -> (double) claims.notBusy()).orElse(NaN),
                idle.filter(claims -> claims.notBusy() > 0)
                        .map(claims -> (double) claims.longestIdleSeconds())
                        .orElse(NaN),
                copy == null ? NaN : copy.ageSeconds(now),
                copy == null ? daemon.ad().number("UpdatesLost") : copy.ad().number("UpdatesLost"));
    }
}
