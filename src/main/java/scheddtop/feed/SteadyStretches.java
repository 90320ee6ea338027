package scheddtop.feed;

import static java.lang.Double.NaN;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.accounting.Counters;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.store.recording.Archive;

/**
 * Passes on one reading every 90 s of a daemon that is steady, and every sample around a change. Counters are cumulative,
 * so no busy second is lost, and a long recording is read several times as fast.
 */
final class SteadyStretches implements Iterator<Sample> {
    /** Less than this is read whole within a few seconds. */
    private static final long WORTH_THINNING_BYTES = 16 << 20;

    private static final long STRIDE_MILLIS = 90_000;

    /** After a change, long enough for the window of the rules to fill with single samples. */
    private static final long WHOLE_MILLIS = 30_000;

    private static final String READING = "";
    private static final Set<String> ROUTINE_TOPICS =
            Stream.of("host", "users", "clients", "audit").collect(Collectors.toSet());

    /** What the rules would notice first about an interval. */
    private record Signs(double duty, double shadows, double jobs, boolean transfersWait, boolean remarkable) {
        static Signs between(Sample.Reading before, Sample.Reading after) {
            Ad ad = after.ad();
            Change change = new Change(new Counters(0, before.ad(), 0, NaN), new Counters(0, ad, 0, NaN));
            return new Signs(
                    change.roughDuty(),
                    ad.numberOr("ShadowsRunning", 0),
                    ad.numberOr("TotalJobAds", 0),
                    ad.number("TransferQueueNumWaitingToUpload") + ad.number("TransferQueueNumWaitingToDownload") > 0,
                    !(change.of("DCPumpCycleSum") > 0)
                            || after.poll().replySeconds() >= 1
                            || !ad.has("DaemonStartTime"));
        }

        boolean areLike(Signs earlier) {
            double saturated = Threshold.SATURATED_WARNING.standard();
            return !remarkable
                    && Math.abs(duty - earlier.duty) < 0.3
                    && (duty >= saturated) == (earlier.duty >= saturated)
                    && isNear(shadows, earlier.shadows)
                    && isNear(jobs, earlier.jobs)
                    && transfersWait == earlier.transfersWait;
        }

        private static boolean isNear(double count, double earlier) {
            return Math.abs(count - earlier) <= 20 + earlier / 4;
        }
    }

    private static final class Progress {
        /** The latest sample of each topic that has not been passed on, oldest first. */
        private final Map<String, Sample> held = new LinkedHashMap<>();

        private Sample.@Nullable Reading latest;
        private @Nullable Signs signs;
        private long passedAt;
        private long wholeUntil;
    }

    private final Iterator<Sample> samples;
    private final long wholeFrom;
    private final Map<DaemonId, Progress> daemons = new HashMap<>();
    private final Deque<Sample> ready = new ArrayDeque<>();

    SteadyStretches(Iterator<Sample> samples, long wholeFrom) {
        this.samples = samples;
        this.wholeFrom = wholeFrom;
    }

    /** An archive's samples from a time on, thinned before a later time if there are many until then. */
    static Iterator<Sample> of(Archive archive, long from, long wholeFrom) {
        return archive.bytesBetween(from, wholeFrom) > WORTH_THINNING_BYTES
                ? new ReadAhead(new SteadyStretches(archive.from(from), wholeFrom))
                : archive.from(from);
    }

    @Override
    public boolean hasNext() {
        while (ready.isEmpty() && samples.hasNext()) {
            take(samples.next());
        }
        if (ready.isEmpty()) {
            releaseAll();
        }
        return !ready.isEmpty();
    }

    @Override
    public Sample next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        return ready.removeFirst();
    }

    private void take(Sample sample) {
        if (sample.time() >= wholeFrom || sample instanceof Sample.Departure) {
            releaseAll();
            ready.add(sample);
        } else if (sample instanceof Sample.Reading reading) {
            takeReading(reading, progressOf(reading.daemon()));
        } else if (sample instanceof Sample.Evidence evidence) {
            Progress progress = progressOf(evidence.daemon());
            offer(
                    evidence,
                    evidence.topic(),
                    progress,
                    sample.time() < progress.wholeUntil || !ROUTINE_TOPICS.contains(evidence.topic()));
        } else {
            sample.subject().map(this::progressOf).ifPresent(progress -> noteChange(progress, sample.time()));
            ready.add(sample);
        }
    }

    private void takeReading(Sample.Reading reading, Progress progress) {
        Signs signs = progress.latest == null ? null : Signs.between(progress.latest, reading);
        if (signs == null || progress.signs == null || !signs.areLike(progress.signs)) {
            progress.signs = signs;
            noteChange(progress, reading.time());
        }
        progress.latest = reading;
        boolean due = reading.time() < progress.wholeUntil || reading.time() - progress.passedAt >= STRIDE_MILLIS;
        progress.passedAt = due ? reading.time() : progress.passedAt;
        offer(reading, READING, progress, due);
    }

    /** The last sample before a change is passed on too, so that the change keeps its true time. */
    private void noteChange(Progress progress, long time) {
        release(progress);
        progress.wholeUntil = time + WHOLE_MILLIS;
    }

    private void offer(Sample sample, String topic, Progress progress, boolean due) {
        progress.held.remove(topic);
        progress.held.put(topic, sample);
        if (due) {
            release(progress);
        }
    }

    private void release(Progress progress) {
        ready.addAll(progress.held.values());
        progress.held.clear();
    }

    private void releaseAll() {
        daemons.values().forEach(this::release);
        daemons.clear();
    }

    private Progress progressOf(DaemonId daemon) {
        return daemons.computeIfAbsent(daemon, id -> new Progress());
    }
}
