package scheddtop.measure.accounting;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import scheddtop.classad.Ad;

/**
 * A daemon's lifetime counters at one moment.
 *
 * @param socketGap the socket time that lies outside every socket probe. The daemon books the total late and the
 *     probes at once, so their difference jitters; its running maximum does not.
 * @param shadowSessionSeconds what a shadow's queue session cost when nobody else was in the queue; NaN if never seen
 */
public record Counters(long time, Ad ad, double socketGap, double shadowSessionSeconds) {
    /** Everything at zero, as when the daemon started. */
    static final Counters BIRTH = new Counters(0, Ad.EMPTY, 0, NaN);

    public static Counters first(long time, Ad ad) {
        return BIRTH.next(time, ad);
    }

    /** A later moment in the life of the same process. */
    public Counters next(long later, Ad laterAd) {
        double inProbes = 0;
        for (ProbeSlots slots : ProbeSlots.of(laterAd)) {
            inProbes += slots.probe().isSocketHandler() ? laterAd.number(slots.seconds()) : 0;
        }
        double gap = Math.max(socketGap, laterAd.numberOr("DCSocketRuntime", 0) - inProbes);
        Counters next = new Counters(later, laterAd, gap, shadowSessionSeconds);
        double seen = ad.size() == 0 ? NaN : new QueueSessions(new Change(this, next)).costWhenAlone();
        return isNaN(seen)
                ? next
                : new Counters(
                        later,
                        laterAd,
                        gap,
                        isNaN(shadowSessionSeconds) ? seen : (3 * shadowSessionSeconds + seen) / 4);
    }

    /** Whether the ad times the daemon's main loop. A collector's copy usually does not. */
    public boolean hasRuntimes() {
        return ad.has("DCSelectWaittime");
    }
}
