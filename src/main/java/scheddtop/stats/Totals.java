package scheddtop.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import org.jspecify.annotations.Nullable;
import scheddtop.accounting.Counters;
import scheddtop.classad.Ad;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;

/**
 * A schedd's job totals, which it refreshes only when it counts its queue: every five minutes by default.
 *
 * @param ad the latest ad that had them; a reconfig drops them until the next count
 * @param countedAt when that count was, in the samples' milliseconds; NaN if unknown
 * @param submittedAtCount what {@code JobsSubmitted} was then; NaN if unknown
 */
public record Totals(Ad ad, double countedAt, double submittedAtCount) {
    static final Totals NONE = new Totals(Ad.EMPTY, NaN, NaN);
    private static final String SEQUENCE = "UpdateSequenceNumber";

    /** The totals of an ad that was made at a count, as a collector's copy and a history record are. */
    static Totals ofCount(Ad ad, double time) {
        return new Totals(ad, time, ad.number("JobsSubmitted"));
    }

    /** The totals after a new reading, which follows {@code previous} in the life of one process. */
    Totals next(Sample.Reading reading, @Nullable Counters previous) {
        Ad latest = reading.ad();
        if (!latest.has("TotalIdleJobs")) {
            return this;
        }
        Poll poll = reading.poll();
        if (!isNaN(poll.totalsAgeSeconds())) {
            return new Totals(latest, reading.time() - poll.totalsAgeSeconds() * 1000, poll.submittedAtCount());
        }
        if (latest.has("UpdatesTotal") || latest.has("RecordWriteDate")) {
            return ofCount(latest, (double) reading.time());
        }
        if (previous == null) {
            return new Totals(latest, NaN, NaN);
        }
        // The count fell somewhere between the two readings. Taking the earlier never makes the totals look too fresh.
        boolean recounted = latest.has(SEQUENCE) && latest.number(SEQUENCE) != ad.number(SEQUENCE);
        return recounted
                ? new Totals(latest, (double) previous.time(), previous.ad().number("JobsSubmitted"))
                : new Totals(latest, countedAt, submittedAtCount);
    }
}
