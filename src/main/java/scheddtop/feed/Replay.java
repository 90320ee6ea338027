package scheddtop.feed;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.measure.history.History;
import scheddtop.measure.stats.Metric;
import scheddtop.store.recording.Archive;

/**
 * Saved samples, for the screen. All reading is done in the background, so that no key waits for it. A jump is first answered from the nearest segment, and once the history before that is read too, the figures and findings are exactly those of the live run.
 */
public final class Replay implements Feed, Playback {
    private static final long WARM_UP_MILLIS = 60_000;
    /** A jump forward by less than this just reads on. */
    private static final long SHORT_HOP_MILLIS = 300_000;

    private static final int FASTEST = 1024;

    /** A key waits this long for its reading, so that a short one shows in the same frame. */
    private static final long KEY_MILLIS = 10;
    /** So much is read with its history at once. */
    private static final long QUICK_BYTES = 3 << 19;

    /** Where samples cannot be read as fast as they are played, playing slows down instead of taking ever more. */
    private static final long LONGEST_TICK_MILLIS = 300;

    /** Going on to a time, by playing or by a jump. The cursor belongs to the background meanwhile. */
    private record PendingRead(PoolStatus before, long target, boolean jump, Future<Read> result) {}

    private record Read(ArchiveCursor cursor, boolean worthAFrame) {}

    private final Archive archive;
    private final ExecutorService background = Executors.newCachedThreadPool();
    private Criteria criteria;
    private ArchiveCursor cursor;
    private @Nullable Future<ArchiveCursor> backfill;
    private @Nullable PendingRead pending;
    private volatile List<Finding> findings = List.of();
    private long position;
    private long tickedNanos;
    private boolean playing;
    private int speed = 1;

    public Replay(Archive archive, Criteria criteria, long start) {
        this.archive = archive;
        this.criteria = criteria;
        this.position = start;
        this.cursor = rewind().get();
    }

    @Override
    public boolean advance() {
        if (pending != null && !pending.result().isDone()) {
            return false;
        }
        boolean changed = finishReading();
        if (backfill != null && backfill.isDone()) {
            PoolStatus before = poolStatus();
            cursor = resultOf(backfill);
            backfill = null;
            goTo(before, position, true);
            return true;
        }
        if (playing) {
            startReading();
        }
        return changed;
    }

    private void startReading() {
        long elapsed = TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - tickedNanos);
        tickedNanos += TimeUnit.MILLISECONDS.toNanos(elapsed);
        long target = Math.min(end(), position + Math.min(LONGEST_TICK_MILLIS, elapsed) * speed);
        boolean clockMoves = target == end() || position / 1000 != target / 1000;
        ArchiveCursor lent = cursor;
        pending = new PendingRead(
                poolStatus(),
                target,
                false,
                background.submit(() -> new Read(lent, lent.advanceTo(target) || clockMoves)));
    }

    /** Takes the cursor back, if it is out; true if there is anything new to show. */
    private boolean finishReading() {
        if (pending == null) {
            return false;
        }
        Read read = resultOf(pending.result());
        cursor = read.cursor();
        position = pending.target();
        playing &= position < end();
        pending = null;
        return read.worthAFrame();
    }

    /** Takes the cursor back if that needs no more than a moment; true if it is at hand. */
    private boolean finishSoon() {
        try {
            if (pending != null) {
                pending.result().get(KEY_MILLIS, TimeUnit.MILLISECONDS);
            }
        } catch (TimeoutException slow) {
            return false;
        } catch (ExecutionException | InterruptedException e) {
            throw new IllegalStateException("reading the samples failed", e);
        }
        finishReading();
        return true;
    }

    @Override
    public PoolStatus poolStatus() {
        return pending == null ? cursor.poolStatus(position) : pending.before();
    }

    @Override
    public String title() {
        return archive.name();
    }

    @Override
    public String pace() {
        long percent = end() == start() ? 100 : 100 * (position - start()) / (end() - start());
        return "recording, "
                + (playing
                        ? speed + "x, " + percent + "%"
                        : position == end() ? "at its end" : "paused, " + percent + "%");
    }

    @Override
    public void adjust(int direction) {
        speed = Math.max(1, Math.min(FASTEST, direction > 0 ? speed * 2 : speed / 2));
    }

    @Override
    public String notice() {
        return isReading() ? "reading history…" : archive.isWhole() ? "" : "parts could not be read";
    }

    @Override
    public void chart(Metric metric) {
        if (!criteria.charted().contains(metric)) {
            criteria = criteria.charting(metric);
            goTo(poolStatus(), position, false);
        }
    }

    @Override
    public String save() {
        return "This is saved already: " + archive.name() + ".";
    }

    @Override
    public Optional<Playback> playback() {
        return Optional.of(this);
    }

    @Override
    public long start() {
        return archive.start();
    }

    @Override
    public long end() {
        return archive.end();
    }

    @Override
    public boolean isPlaying() {
        return playing;
    }

    @Override
    public void setPlaying(boolean wanted) {
        finishSoon();
        if (wanted && position == end()) {
            jump(start());
        }
        playing = wanted;
        tickedNanos = System.nanoTime();
    }

    @Override
    public void step(int direction) {
        setPlaying(false);
        if (pending != null) {
            return;
        }
        if (direction > 0) {
            cursor.advanceOneRound();
            position = Math.max(position, cursor.position());
        } else {
            jump(poolStatus().daemons().stream()
                    .flatMapToLong(daemon -> daemon.history().previousSampleTime().stream())
                    .max()
                    .orElse(position - 1000));
        }
    }

    @Override
    public void jump(long time) {
        boolean atHand = finishSoon();
        long target = Math.max(start(), Math.min(time, end()));
        goTo(poolStatus(), target, atHand && target >= position && target - position <= SHORT_HOP_MILLIS);
    }

    private void goTo(PoolStatus before, long target, boolean hop) {
        if (pending != null) {
            pending.result().cancel(true);
        }
        position = target;
        ArchiveCursor lent = cursor;
        Supplier<ArchiveCursor> from = hop ? () -> lent : rewind();
        pending = new PendingRead(before, target, true, background.submit(() -> {
            ArchiveCursor moved = from.get();
            moved.advanceTo(target);
            return new Read(moved, true);
        }));
        finishSoon();
    }

    private boolean isReading() {
        return backfill != null || (pending != null && pending.jump());
    }

    @Override
    public List<Finding> findings() {
        return findings;
    }

    /** Reads the whole archive in the background, for the findings that lie ahead. */
    public void survey() {
        Criteria current = criteria;
        background.execute(() -> findings = ArchiveCursor.readUpTo(end(), start(), archive, current)
                .poolStatus()
                .timeline());
    }

    /** Says how to get a new cursor at the position. Where that leaves out the history, it begins to read that. */
    private Supplier<ArchiveCursor> rewind() {
        if (backfill != null) {
            backfill.cancel(true);
            backfill = null;
        }
        Criteria current = criteria;
        long target = position;
        if (archive.bytesBetween(start(), target) <= QUICK_BYTES) {
            return () -> readWithHistory(current, target);
        }
        backfill = background.submit(() -> readWithHistory(current, target));
        return () -> {
            ArchiveCursor near = new ArchiveCursor(archive, current, target - WARM_UP_MILLIS);
            near.advanceTo(target);
            return near;
        };
    }

    /** Reads as far back as the charts reach. */
    private ArchiveCursor readWithHistory(Criteria current, long target) {
        long from = target - History.SPAN.toMillis();
        ArchiveCursor whole = ArchiveCursor.readUpTo(
                target, archive.bytesBetween(start(), target) <= QUICK_BYTES ? start() : from, archive, current);
        if (whole.isAtEnd() && from <= start()) {
            findings = whole.poolStatus().timeline();
        }
        return whole;
    }

    private static <T> T resultOf(Future<T> reading) {
        try {
            return reading.get();
        } catch (ExecutionException | InterruptedException e) {
            throw new IllegalStateException("reading the samples failed", e);
        }
    }
}
