package scheddtop.measure.stats;

import scheddtop.classad.Ad;

/**
 * A collector's copy of a daemon's ad.
 *
 * @param heardAt when the collector received it, on the samples' clock
 * @param listed false once no collector lists the daemon any more
 */
public record CollectorCopy(String pool, Ad ad, double heardAt, boolean listed) {
    public double ageSeconds(long now) {
        return Math.max(0, now - heardAt) / 1000;
    }
}
