package scheddtop.feed;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.Criteria;
import scheddtop.period.Digest;
import scheddtop.period.Period;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.store.recording.Archive;

/** The stretches of a period in which a recorder's own monitor found nothing to tell of a daemon. It judges nothing itself. */
final class QuietStretches {
    /** Fine enough for a chart of a day. */
    static final long CHART_STEP_MILLIS = 90_000;

    static final QuietStretches NONE = new QuietStretches(Map.of());

    /** For each daemon, the beginning of each stretch by its end. */
    private final Map<DaemonId, NavigableMap<Long, Long>> stretches;

    private record Conclusion(Period period, long troubledSince) {}

    private QuietStretches(Map<DaemonId, NavigableMap<Long, Long>> stretches) {
        this.stretches = stretches;
    }

    static QuietStretches of(Archive archive, Criteria criteria, Period period) {
        Map<DaemonId, List<Conclusion>> conclusions = new HashMap<>();
        // A trouble that is found after the period may have begun in it.
        digests(
                archive,
                criteria,
                new Period(period.from(), period.to() + ArchiveCursor.WHOLE_MILLIS),
                digest -> conclusions
                        .computeIfAbsent(digest.daemon(), id -> new ArrayList<>())
                        .add(new Conclusion(digest.period(), digest.troubledSince())));
        Map<DaemonId, NavigableMap<Long, Long>> stretches = new HashMap<>();
        conclusions.forEach((daemon, all) -> stretches.put(daemon, quietAmong(all, period)));
        return new QuietStretches(stretches);
    }

    static void digests(Archive archive, Criteria criteria, Period period, Consumer<Digest> each) {
        long key = Digest.keyOf(criteria);
        archive.digests(
                period.from(), period.to(), bytes -> Digest.from(bytes, key).ifPresent(each));
    }

    /** A digest that does not follow another may hide a gap, and one at the period's edge counts polls outside it. */
    private static NavigableMap<Long, Long> quietAmong(List<Conclusion> conclusions, Period within) {
        NavigableMap<Long, Long> quiet = new TreeMap<>();
        long troubledSince = Digest.QUIET;
        for (int i = conclusions.size() - 1; i > 0; i--) {
            Period period = conclusions.get(i).period();
            Period before = conclusions.get(i - 1).period();
            troubledSince = Math.min(troubledSince, conclusions.get(i).troubledSince());
            if (troubledSince > period.to()
                    && before.to() == period.from()
                    && before.from() >= within.from()
                    && period.to() <= within.to()) {
                Map.Entry<Long, Long> later = quiet.firstEntry();
                quiet.put(
                        later != null && later.getValue() == period.to() ? later.getKey() : period.to(), period.from());
            }
        }
        return quiet;
    }

    boolean holds(DaemonId daemon, long time) {
        return quietFor(daemon, time) >= 0;
    }

    /** How much longer a daemon stays quiet; negative if it is not. */
    private long quietFor(DaemonId daemon, long time) {
        Map.Entry<Long, Long> stretch =
                stretches.getOrDefault(daemon, Collections.emptyNavigableMap()).ceilingEntry(time);
        return stretch != null && stretch.getValue() < time ? stretch.getKey() - time : -1;
    }

    /** Keeps about one sample of each kind per step where it is quiet, and all that the rules may look back on later. */
    Iterator<Sample> thin(Iterator<Sample> samples, long stepMillis) {
        return stretches.isEmpty() ? samples : new Thinned(samples, stepMillis);
    }

    private final class Thinned implements Iterator<Sample> {
        private record Series(DaemonId daemon, String topic) {}

        private record Kept(long time, long pause) {}

        private final Iterator<Sample> all;
        private final long stepMillis;
        private final Map<Series, Kept> kept = new HashMap<>();
        private @Nullable Sample next;

        Thinned(Iterator<Sample> all, long stepMillis) {
            this.all = all;
            this.stepMillis = stepMillis;
        }

        @Override
        public boolean hasNext() {
            while (next == null && all.hasNext()) {
                Sample sample = all.next();
                boolean wanted = sample instanceof Sample.Evidence evidence
                        ? keeps(new Series(evidence.daemon(), evidence.topic()), sample.time())
                        : sample.subject()
                                .map(daemon -> keeps(new Series(daemon, ""), sample.time()))
                                .orElse(true);
                next = wanted ? sample : null;
            }
            return next != null;
        }

        /** The pauses grow gradually, as a sudden one would read as a gap. */
        private boolean keeps(Series series, long time) {
            Kept last = kept.getOrDefault(series, new Kept(time, 0));
            long pause = time - last.time();
            if (pause < Math.min(stepMillis, last.pause() * 3 / 2)
                    && quietFor(series.daemon(), time) > ArchiveCursor.WHOLE_MILLIS) {
                return false;
            }
            kept.put(series, new Kept(time, pause));
            return true;
        }

        @Override
        public Sample next() {
            Sample sample = hasNext() ? next : null;
            if (sample == null) {
                throw new NoSuchElementException();
            }
            next = null;
            return sample;
        }
    }
}
