package scheddtop.accounting;

import scheddtop.classad.Ad;

/**
 * A daemon's lifetime counters at one moment.
 *
 * @param socketGap the socket time that lies outside every socket probe. The daemon books the total late and the
 *     probes at once, so their difference jitters; its running maximum does not.
 */
public record Counters(long time, Ad ad, double socketGap) {
    /** Everything at zero, as when the daemon started. */
    static final Counters BIRTH = new Counters(0, Ad.EMPTY, 0);

    public static Counters first(long time, Ad ad) {
        return BIRTH.next(time, ad);
    }

    /** A later moment in the life of the same process. */
    public Counters next(long later, Ad laterAd) {
        double inProbes = 0;
        for (ProbeSlots slots : ProbeSlots.of(laterAd)) {
            inProbes += slots.probe().isSocketHandler() ? laterAd.number(slots.seconds()) : 0;
        }
        return new Counters(later, laterAd, Math.max(socketGap, laterAd.numberOr("DCSocketRuntime", 0) - inProbes));
    }

    /** Whether the ad times the daemon's main loop. A collector's copy usually does not. */
    public boolean hasRuntimes() {
        return ad.has("DCSelectWaittime");
    }
}
