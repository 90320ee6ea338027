package scheddtop.sample;

import static java.lang.Double.isNaN;

/** How often one daemon has been heard of, and so whether a silence means that nobody was watching. */
public final class Pace {
    /** The longest that the screen's delay, or a back-off, can be. It stands in for pauses not seen yet. */
    private static final long UNKNOWN_MILLIS = 300_000;

    private static final long SLACK_MILLIS = 5_000;

    /** The last two pauses between polls, the later first; negative until they are known. */
    private final long[] pauses = {-1, -1};

    private long heardAt;
    private long answeredAt;
    private long failedAfter;

    /** When the daemon was last heard of; 0 if never. */
    public long heardAt() {
        return heardAt;
    }

    /** Whether polls would have come between the last one and a time, had anyone been watching. */
    public boolean isGapUntil(long time) {
        return isGap(time - heardAt, UNKNOWN_MILLIS);
    }

    /** Takes the outcome of a poll, and says whether a gap lies before it. */
    public boolean followsGap(Sample sample) {
        long silence = sample.time() - heardAt;
        boolean gap;
        if (sample instanceof Sample.Reading reading) {
            Poll poll = reading.poll();
            boolean firstOfARun = !isNaN(poll.totalsAgeSeconds()) && pauses[0] >= 0;
            long explained = (long) (1000 * poll.replySeconds()) + (long) (1000 * poll.stretchedSeconds());
            gap = reading.source() != Source.FILE && isGap(silence - explained, firstOfARun ? 0 : UNKNOWN_MILLIS);
            if (answeredAt == heardAt && heardAt != 0) {
                pauses[1] = pauses[0];
                pauses[0] = silence;
            }
            answeredAt = sample.time();
            failedAfter = 0;
        } else {
            gap = isGap(silence, UNKNOWN_MILLIS);
            failedAfter = heardAt == 0 ? 0 : silence;
        }
        heardAt = sample.time();
        return gap;
    }

    /** The pause after a failure may double each time. */
    private boolean isGap(long silence, long unknown) {
        long usual = Math.max(Math.max(pauses[0], pauses[1] < 0 ? unknown : pauses[1]), failedAfter);
        return heardAt != 0 && silence > 2 * usual + SLACK_MILLIS;
    }
}
