package scheddtop.feed;

import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.Monitor;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.period.Period;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.store.recording.Archive;

/** A monitor being fed from an archive. It only goes forward, and belongs to one thread at a time. */
public final class ArchiveCursor {
    /** The longest that any rule or window looks back in detail. */
    static final long WHOLE_MILLIS = 20 * 60_000;

    private final Monitor monitor;
    private final Iterator<Sample> samples;
    private @Nullable Sample ahead;
    private long position;

    /** Starts from some point at or before a time, and takes every sample. */
    public ArchiveCursor(Archive archive, Criteria criteria, long from) {
        this(archive.from(from), criteria);
    }

    private ArchiveCursor(Iterator<Sample> samples, Criteria criteria) {
        this.monitor = new Monitor(criteria);
        this.samples = samples;
        pull();
    }

    /** Reads from one time up to another, thinning what the recorder found quiet. */
    public static ArchiveCursor readUpTo(long target, long from, Archive archive, Criteria criteria) {
        ArchiveCursor cursor = new ArchiveCursor(
                QuietStretches.of(archive, criteria, new Period(from, target))
                        .thin(archive.from(from), QuietStretches.CHART_STEP_MILLIS),
                criteria);
        cursor.advanceTo(target);
        return cursor;
    }

    public boolean isAtEnd() {
        return ahead == null;
    }

    /** The time of the latest sample taken. */
    long position() {
        return position;
    }

    /** Takes all samples up to a time, unless the thread is interrupted; true if there were any. */
    public boolean advanceTo(long time) {
        boolean any = false;
        while (ahead != null && ahead.time() <= time && !Thread.currentThread().isInterrupted()) {
            take(ahead);
            any = true;
        }
        return any;
    }

    /** Takes samples until the next would be a second one of the same daemon. */
    public void advanceOneRound() {
        Set<DaemonId> seen = new HashSet<>();
        while (ahead != null && ahead.subject().map(seen::add).orElse(true)) {
            take(ahead);
        }
    }

    public PoolStatus poolStatus() {
        return poolStatus(position);
    }

    PoolStatus poolStatus(long time) {
        return monitor.poolStatus(time);
    }

    private void take(Sample sample) {
        monitor.accept(sample);
        position = Math.max(position, sample.time());
        pull();
    }

    private void pull() {
        ahead = samples.hasNext() ? samples.next() : null;
    }
}
