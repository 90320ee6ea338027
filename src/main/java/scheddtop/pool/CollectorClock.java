package scheddtop.pool;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.stream.Stream;
import scheddtop.classad.Ad;

/**
 * A collector's clock, which may be far from ours. No query asks a collector for the time, so it is worked out from
 * the stamps in its answers. All times of the collector's are in seconds, and ours in milliseconds.
 */
final class CollectorClock {
    /** The attributes that are read. */
    static final List<String> STAMPS = List.of("LastHeardFrom", "MyCurrentTime", "StatsLastUpdateTime");
    /** Stamps are whole seconds, and an ad takes a moment to arrive. */
    private static final double SLACK_SECONDS = 2;

    private double offset = NaN;
    private double sessionBegan = NaN;
    private double newestStamp = NaN;
    private long lastAsked;

    /** The collector's time at one of ours; NaN until it has given a stamp. */
    double at(long time) {
        return time / 1000.0 + offset;
    }

    /** Learns from one round of answers, given when the collector opened our session, or NaN. */
    void learn(long asked, long answered, double session, Stream<Ad> ads) {
        if (!isNaN(session) && session != sessionBegan) {
            sessionBegan = session;
            offset = session - answered / 1000.0;
            newestStamp = NaN;
        }
        double newest = ads.mapToDouble(CollectorClock::newestIn)
                .filter(Double::isFinite)
                .max()
                .orElse(NaN);
        if (!isNaN(newest)) {
            // No stamp is from the future, and a new one was made since the last round. This follows a step either way.
            double least = newest - answered / 1000.0;
            offset = isNaN(offset) ? least : Math.max(offset, least);
            if (!isNaN(newestStamp) && newest != newestStamp) {
                offset = Math.min(offset, newest - lastAsked / 1000.0 + SLACK_SECONDS);
            }
        }
        newestStamp = newest;
        lastAsked = asked;
    }

    /** In its own ad a collector keeps the time of the last update from anyone. Other ads are as they arrived. */
    private static double newestIn(Ad ad) {
        double sinceSent = ad.number("StatsLastUpdateTime") - ad.number("MyCurrentTime");
        return ad.number("LastHeardFrom") + (sinceSent > 0 ? sinceSent : 0);
    }
}
