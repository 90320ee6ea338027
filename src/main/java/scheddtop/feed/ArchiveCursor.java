package scheddtop.feed;

import java.util.HashSet;
import java.util.Iterator;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.Monitor;
import scheddtop.recording.Archive;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;

/** A monitor being fed from an archive. It only winds forward, and belongs to one thread at a time. */
public final class ArchiveCursor {
    private final Monitor monitor;
    private final Iterator<Sample> samples;
    private @Nullable Sample ahead;
    private long position;

    /** Starts from some point at or before a time. */
    public ArchiveCursor(Archive archive, Criteria criteria, long from) {
        this.monitor = new Monitor(criteria);
        this.samples = archive.from(from);
        pull();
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

    public Assessment assess() {
        return assess(position);
    }

    Assessment assess(long time) {
        return monitor.assess(time);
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
