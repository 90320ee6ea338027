package scheddtop.store.recording;

import java.util.HashMap;
import java.util.Map;
import scheddtop.sample.Sample;

/** Turns the samples of one segment into frames. A segment can be read without any other. */
final class SampleEncoder {
    private static final long SEGMENT_MILLIS = 300_000;
    private static final long SEGMENT_BYTES = 4 << 20;

    private final Map<String, PayloadWriter> writers = new HashMap<>();
    private final SampleFields fields = new SampleFields();
    private final long start;
    private long bytes;
    private long latest;

    SampleEncoder(long start) {
        this.start = start;
    }

    /** The frame that must precede the others. */
    byte[] opening() {
        return Frames.frame(Frames.SEGMENT, start, new byte[0]);
    }

    /** Whether a new segment should begin, so that a seek never has far to read, and time never goes back in one. */
    boolean isFull(long time) {
        return time - start >= SEGMENT_MILLIS || bytes >= SEGMENT_BYTES || Frames.isStepBack(latest, time);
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
