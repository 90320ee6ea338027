package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Counters;
import scheddtop.measure.accounting.Probe;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;

/**
 * A schedd's job totals, which it refreshes only when it counts its queue: every five minutes by default.
 *
 * @param ad the latest ad that had them; a reconfig drops them until the next count
 * @param countedAt when that count was, in the samples' milliseconds; NaN if unknown
 * @param submittedAtCount what {@code JobsSubmitted} was then; NaN if unknown
 * @param earlier some counts of the last quarter of an hour, oldest first
 */
public record Totals(Ad ad, double countedAt, double submittedAtCount, List<Count> earlier) {
    static final Totals NONE = new Totals(Ad.EMPTY, NaN, NaN, List.of());

    private static final long COUNTS_KEPT_MILLIS = 900_000;
    private static final long COUNTS_APART_MILLIS = 20_000;
    private static final String SEQUENCE = "UpdateSequenceNumber";

    /**
     * The held jobs at one count, with the counters that say how they may have come about.
     *
     * @param replacedAt when a later count was first seen
     * @param actedOn the jobs that had been held, released or removed by then
     * @param commands the commands to hold, release or remove that had come by then
     */
    public record Count(
            long replacedAt, double held, double submitted, double heldByShadows, double actedOn, double commands) {}

    /** The totals of an ad that was made at a count, as a collector's copy and a history record are. */
    static Totals ofCount(Ad ad, double time) {
        return new Totals(ad, time, ad.number("JobsSubmitted"), List.of());
    }

    /** The totals after a new reading, which follows {@code previous} in the life of one process. */
    Totals next(Sample.Reading reading, @Nullable Counters previous) {
        Ad latest = reading.ad();
        if (!latest.has("TotalIdleJobs")) {
            return this;
        }
        Poll poll = reading.poll();
        if (!isNaN(poll.totalsAgeSeconds())) {
            return new Totals(
                    latest, reading.time() - poll.totalsAgeSeconds() * 1000, poll.submittedAtCount(), earlier);
        }
        if (latest.has("UpdatesTotal") || latest.has("RecordWriteDate")) {
            return recounted(reading, (double) reading.time(), latest.number("JobsSubmitted"));
        }
        if (previous == null) {
            return new Totals(latest, NaN, NaN, List.of());
        }
        // The count fell somewhere between the two readings. Taking the earlier never makes the totals look too fresh.
        boolean recounted = (latest.has(SEQUENCE) && latest.number(SEQUENCE) != ad.number(SEQUENCE))
                || latest.numberOr("TotalHeldJobs", 0) != ad.numberOr("TotalHeldJobs", 0);
        return recounted
                ? recounted(reading, (double) previous.time(), previous.ad().number("JobsSubmitted"))
                : new Totals(latest, countedAt, submittedAtCount, earlier);
    }

    private Totals recounted(Sample.Reading reading, double at, double submitted) {
        long now = reading.time();
        List<Count> kept = new ArrayList<>(earlier);
        kept.removeIf(count -> now - count.replacedAt() > COUNTS_KEPT_MILLIS);
        if (ad.has("TotalHeldJobs")
                && (kept.isEmpty() || now - kept.get(kept.size() - 1).replacedAt() >= COUNTS_APART_MILLIS)) {
            kept.add(new Count(
                    now,
                    ad.number("TotalHeldJobs"),
                    isNaN(submittedAtCount) ? 0 : submittedAtCount,
                    ad.numberOr("JobsShouldHold", 0),
                    ad.numberOr(Probe.MASS_FOLLOW_UP, 0),
                    ad.numberOr("DCCommand_ACT_ON_JOBS", 0)));
        }
        return new Totals(reading.ad(), at, submitted, List.copyOf(kept));
    }
}
