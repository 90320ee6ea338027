package scheddtop.measure.stats;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import scheddtop.measure.history.Retention;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;

/** Folds samples, live or saved, into snapshots. It belongs to one thread. */
public final class PoolTracker {
    private final Map<DaemonId, DaemonTracker> trackers = new HashMap<>();
    private List<DaemonTracker> byName = List.of();
    private final Map<String, Pool> pools = new LinkedHashMap<>();
    private final Sample.Visitor<Optional<Daemon>> intake = new Intake();
    private List<Metric> tracked = Metrics.CHARTED;

    /** Keeps one more metric in history, from now on. */
    public void chart(Metric metric) {
        tracked = Stream.concat(tracked.stream(), Stream.of(metric)).distinct().toList();
    }

    /** Takes a sample, and returns the daemon that it was about, if it was about one. */
    public Optional<Daemon> accept(Sample sample) {
        return sample.accept(intake);
    }

    public int size() {
        return trackers.size();
    }

    public List<Pool> pools() {
        return List.copyOf(pools.values());
    }

    public Snapshot snapshot(long time) {
        if (byName.size() != trackers.size()) {
            byName = List.copyOf(new TreeMap<>(trackers).values());
        }
        return new Snapshot(time, byName.stream().map(DaemonTracker::daemon).toList(), pools());
    }

    private DaemonTracker trackerOf(DaemonId id) {
        return trackers.computeIfAbsent(id, DaemonTracker::new);
    }

    private Optional<Daemon> updatePool(String name, UnaryOperator<Pool> change) {
        pools.put(name, change.apply(pools.getOrDefault(name, Pool.named(name))));
        return Optional.empty();
    }

    private Optional<Daemon> update(DaemonId id, Consumer<DaemonTracker> change) {
        DaemonTracker tracker = trackerOf(id);
        change.accept(tracker);
        return Optional.of(tracker.daemon());
    }

    private final class Intake implements Sample.Visitor<Optional<Daemon>> {
        @Override
        public Optional<Daemon> reading(Sample.Reading reading) {
            return update(reading.daemon(), tracker -> tracker.read(reading, tracked, new Retention(trackers.size())));
        }

        @Override
        public Optional<Daemon> failure(Sample.Failure failure) {
            return update(failure.daemon(), tracker -> tracker.fail(failure));
        }

        @Override
        public Optional<Daemon> evidence(Sample.Evidence evidence) {
            return update(evidence.daemon(), tracker -> tracker.learn(evidence));
        }

        @Override
        public Optional<Daemon> poolEvidence(Sample.PoolEvidence evidence) {
            return updatePool(evidence.pool(), pool -> pool.knowing(evidence));
        }

        @Override
        public Optional<Daemon> departure(Sample.Departure departure) {
            trackers.remove(departure.daemon());
            byName = List.of();
            return Optional.empty();
        }

        @Override
        public Optional<Daemon> listing(Sample.Listing listing) {
            listing.copies().keySet().forEach(PoolTracker.this::trackerOf);
            trackers.values().forEach(tracker -> tracker.list(listing));
            return updatePool(listing.pool(), pool -> pool.listed(listing.negotiators()));
        }

        @Override
        public Optional<Daemon> collectorLost(Sample.CollectorLost lost) {
            return updatePool(lost.pool(), pool -> pool.lostBecause(lost.reason()));
        }

        @Override
        public Optional<Daemon> slots(Sample.Slots slots) {
            return updatePool(slots.pool(), pool -> pool.counted(slots));
        }
    }
}
