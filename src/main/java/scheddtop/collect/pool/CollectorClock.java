package scheddtop.collect.pool;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.stream.Stream;
import scheddtop.classad.Ad;

/**
 * A collector's clock, which may be far from ours. No query asks a collector for the time, so it is taken from the
 * start of our session and from the arrival stamps of ads. Neither can lie in the future, so an age by this clock is
 * never too high by more than two seconds. The collector's times are in seconds, and ours in milliseconds.
 */
final class CollectorClock {
    /** Stamps are whole seconds, and an ad takes a moment to arrive. */
    private static final double SLACK_SECONDS = 2;

    private double offset = NaN;
    private double sessionBegan = NaN;
    private double newestStamp = NaN;
    private long lastAsked;

    /** The collector's time at one of ours; NaN until it has given a stamp. */
    synchronized double at(long time) {
        return time / 1000.0 + offset;
    }

    /** Learns from one round of answers, given when the collector opened our session, or NaN. */
    synchronized void learn(long asked, long answered, double session, Stream<Ad> ads) {
        if (!isNaN(session) && session != sessionBegan) {
            sessionBegan = session;
            offset = session - answered / 1000.0;
            newestStamp = NaN;
        }
        double newest = ads.mapToDouble(ad -> ad.number("LastHeardFrom"))
                .filter(Double::isFinite)
                .max()
                .orElse(NaN);
        if (!isNaN(newest)) {
            double least = newest - answered / 1000.0;
            offset = isNaN(offset) ? least : Math.max(offset, least);
            // A new stamp was made since the last round, which is how a clock that steps back is followed.
            if (!isNaN(newestStamp) && newest != newestStamp) {
                offset = Math.min(offset, newest - lastAsked / 1000.0 + SLACK_SECONDS);
            }
        }
        newestStamp = newest;
        lastAsked = asked;
    }
}
