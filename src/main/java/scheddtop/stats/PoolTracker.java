package scheddtop.stats;

import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import scheddtop.history.Retention;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;

/** Folds samples, live or saved, into snapshots. It belongs to one thread. */
public final class PoolTracker {
    private final Map<DaemonId, DaemonTracker> tracks = new HashMap<>();
    private final Map<String, Pool> pools = new LinkedHashMap<>();
    private List<Metric> tracked = Metrics.CHARTED;

    /** Keeps one more metric in history, from now on. */
    public void chart(Metric metric) {
        tracked = Stream.concat(tracked.stream(), Stream.of(metric)).distinct().toList();
    }

    /** Takes a sample, and returns the daemon that it was about, if it was about one. */
    public Optional<Daemon> accept(Sample sample) {
        if (sample instanceof Sample.Reading reading) {
            DaemonTracker track = track(reading.daemon());
            track.read(reading, tracked, new Retention(tracks.size()));
            return Optional.of(track.daemon());
        } else if (sample instanceof Sample.Failure failure) {
            DaemonTracker track = track(failure.daemon());
            track.fail(failure);
            return Optional.of(track.daemon());
        } else if (sample instanceof Sample.Listing listing) {
            listing.copies().keySet().forEach(this::track);
            tracks.values().forEach(track -> track.list(listing));
            update(listing.pool(), pool -> pool.listed(listing.negotiators()));
        } else if (sample instanceof Sample.CollectorLost lost) {
            update(lost.pool(), pool -> pool.lostBecause(lost.reason()));
        } else if (sample instanceof Sample.Slots slots) {
            update(slots.pool(), pool -> pool.counted(slots));
        }
        return Optional.empty();
    }

    public int size() {
        return tracks.size();
    }

    public List<Pool> pools() {
        return List.copyOf(pools.values());
    }

    public Snapshot snapshot(long time) {
        return new Snapshot(
                time,
                tracks.values().stream()
                        .map(DaemonTracker::daemon)
                        .sorted(Comparator.comparing(Daemon::id))
                        .toList(),
                pools());
    }

    private DaemonTracker track(DaemonId id) {
        return tracks.computeIfAbsent(id, DaemonTracker::new);
    }

    private void update(String name, UnaryOperator<Pool> change) {
        pools.put(name, change.apply(pools.getOrDefault(name, Pool.named(name))));
    }
}
