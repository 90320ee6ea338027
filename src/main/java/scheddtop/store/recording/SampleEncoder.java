package scheddtop.store.recording;

import java.util.HashMap;
import java.util.Map;
import scheddtop.sample.Sample;

/** Turns the samples of one segment into frames. A segment can be read without any other. */
final class SampleEncoder {
    /** Each segment begins with whole ads, which would be most of a quiet recording if segments were short. */
    private static final long USUAL_BYTES = 384 << 10;

    private static final long SHORTEST_MILLIS = 300_000;
    private static final long LONGEST_MILLIS = 90 * 60_000;
    private static final long MOST_BYTES = 4 << 20;

    private final Map<String, PayloadWriter> writers = new HashMap<>();
    private final SampleFields fields = new SampleFields();
    private final long start;
    private final long usualBytes;
    private long bytes;
    private long latest;

    SampleEncoder(long start) {
        this(start, USUAL_BYTES);
    }

    /** Takes the size from which a segment may end after five minutes. */
    SampleEncoder(long start, long usualBytes) {
        this.start = start;
        this.latest = start;
        this.usualBytes = usualBytes;
    }

    /** The frame that must precede the others. */
    byte[] opening() {
        return Frames.frame(Frames.SEGMENT, start, new byte[0]);
    }

    /** Whether a new segment should begin, so that a seek never has far to read, and time never goes back in one. */
    boolean isFull(long time) {
        // After a long pause most figures have changed, so going on would save little.
        boolean mayEnd = bytes >= usualBytes || time - latest >= SHORTEST_MILLIS;
        return time - start >= (mayEnd ? SHORTEST_MILLIS : LONGEST_MILLIS)
                || bytes >= MOST_BYTES
                || Frames.isStepBack(latest, time);
    }

    byte[] encode(Sample sample) {
        StoredSample stored = sample.accept(fields);
        PayloadWriter out = writers.computeIfAbsent(stored.kind(), kind -> new PayloadWriter());
        stored.write(out.text(stored.kind()));
        byte[] frame = Frames.frame(Frames.RECORD, sample.time(), out.take());
        bytes += frame.length;
        latest = Math.max(latest, sample.time());
        return frame;
    }
}
