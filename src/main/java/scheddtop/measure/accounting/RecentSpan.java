package scheddtop.measure.accounting;

import static java.lang.Double.NaN;

import java.util.Locale;
import scheddtop.classad.Ad;

/** How far back a daemon's {@code Recent*} counters really reach: less than the window that they claim. */
public final class RecentSpan {
    /** Until the schedd's setting is known, the quantum is taken to be a fifth of the window. */
    private static final int DEFAULT_QUANTA = 5;

    private RecentSpan() {}

    /** The seconds that an attribute covers; NaN if it is not a recent counter, or the ad does not say. */
    public static double of(Ad ad, String attribute, double quantum) {
        String name = attribute.toLowerCase(Locale.ROOT);
        if (!name.startsWith("recent") || name.startsWith("recentstats") || name.equals("recentwindowmax")) {
            return NaN;
        }
        if (name.startsWith("recentdc") || name.startsWith("recentdaemoncore")) {
            return ad.number("RecentDCPumpCycleSum");
        }
        double window = ad.number("RecentWindowMax");
        double newestQuantum = ad.number("StatsLastUpdateTime") - ad.number("RecentStatsTickTime");
        return Math.min(
                ad.number("StatsLifetime"), window - (quantum > 0 ? quantum : window / DEFAULT_QUANTA) + newestQuantum);
    }
}
