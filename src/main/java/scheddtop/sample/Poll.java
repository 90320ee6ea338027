package scheddtop.sample;

import static java.lang.Double.NaN;

/**
 * The circumstances of a reading. Numbers that are not known are NaN.
 *
 * @param identity who the daemon takes this monitor for; empty if unknown
 * @param stretchedSeconds the polling interval, if it was lengthened to spare the daemon
 * @param totalsAgeSeconds how long ago the schedd counted its jobs; measured only when polling starts
 * @param submittedAtCount what {@code JobsSubmitted} was at that count
 */
public record Poll(
        double replySeconds,
        String identity,
        double stretchedSeconds,
        double totalsAgeSeconds,
        double submittedAtCount) {
    /** An answer that takes this long comes from a daemon that is probably very busy. */
    public static final double LATE_SECONDS = 1;

    public static final Poll NONE = new Poll(NaN, "", NaN, NaN, NaN);
}
