package scheddtop.collect.host;

import java.util.function.BooleanSupplier;

/** The pace at which one schedd's clients are sampled: gently while it is loaded, and in a hurry after a question. */
final class ClientSampling {
    /** Clients come and go quickly, so they are sampled often, for a thirtieth of the time over all the schedds here. */
    private static final long APART_MILLIS = 200;

    private static final int REST_FACTOR = 30;
    /** The first scan reads every process, which on a large machine must not put off the second for a minute. */
    private static final long LONGEST_REST_MILLIS = 5_000;

    private static final long HURRIED_APART_MILLIS = 15;
    /** A hurry is counted in scans as well as in time, since a starved machine gives us few of them. */
    private static final int FEWEST_SCANS = 20;

    private static final long SHORTEST_HURRY_MILLIS = 2_500;
    /** A loop that has not come round by then is left unnamed. */
    private static final long LONGEST_HURRY_MILLIS = 6_000;

    private static final int SCANS_BETWEEN_CHECKS = 5;

    private long hurriedSince = -1;
    private int scans;

    void hurry(long now) {
        hurriedSince = now;
        scans = 0;
    }

    /** Counts a scan, and says whether it ended a hurry. */
    boolean endsHurry(long now, BooleanSupplier conclusive) {
        if (hurriedSince < 0 || ++scans < FEWEST_SCANS || now - hurriedSince < SHORTEST_HURRY_MILLIS) {
            return false;
        }
        boolean enough = now - hurriedSince >= LONGEST_HURRY_MILLIS
                || (scans % SCANS_BETWEEN_CHECKS == 0 && conclusive.getAsBoolean());
        hurriedSince = enough ? -1 : hurriedSince;
        return enough;
    }

    long restAfter(long scanMillis, int scheddsSampled) {
        return hurriedSince >= 0
                ? HURRIED_APART_MILLIS
                : Math.max(APART_MILLIS, scheddsSampled * Math.min(LONGEST_REST_MILLIS, REST_FACTOR * scanMillis));
    }
}
