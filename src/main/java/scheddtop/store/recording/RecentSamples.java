package scheddtop.store.recording;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scheddtop.sample.Sample;

/** The last hour of samples, or as much as fits, kept encoded so that an incident can be saved after the fact. */
public final class RecentSamples implements Consumer<Sample> {
    private static final long KEPT_MILLIS = 3_600_000;
    private static final long KEPT_BYTES = 12 << 20;

    private record Segment(long end, byte[] frames) {}

    private final Deque<Segment> sealed = new ArrayDeque<>();
    private final ByteArrayOutputStream current = new ByteArrayOutputStream();
    private @Nullable SampleEncoder encoder;

    @Override
    public void accept(Sample sample) {
        if (encoder == null || encoder.isFull(sample.time())) {
            seal(sample.time());
            encoder = new SampleEncoder(sample.time(), 0);
            current.writeBytes(encoder.opening());
        }
        current.writeBytes(encoder.encode(sample));
    }

    private void seal(long now) {
        sealed.addLast(new Segment(now, current.toByteArray()));
        current.reset();
        while (now - sealed.getFirst().end() > KEPT_MILLIS
                || (sealed.size() > 1
                        && sealed.stream()
                                        .mapToLong(segment -> segment.frames().length)
                                        .sum()
                                > KEPT_BYTES)) {
            sealed.removeFirst();
        }
    }

    /** All of it, as the bytes of a recording. */
    public byte[] toRecording() {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.writeBytes(Frames.header());
        sealed.forEach(segment -> all.writeBytes(segment.frames()));
        all.writeBytes(current.toByteArray());
        return all.toByteArray();
    }

    /** Gives each sample again, oldest first. */
    public void replay(Consumer<Sample> each) {
        ByteBuffer frames = ByteBuffer.wrap(toRecording()).position(Frames.HEADER_BYTES);
        SampleDecoder decoder = new SampleDecoder();
        for (Frames.Frame frame = Frames.take(frames); frame != null; frame = Frames.take(frames)) {
            if (frame.kind() == Frames.SEGMENT) {
                decoder = new SampleDecoder();
            } else {
                Optional.ofNullable(decoder.decode(frame)).ifPresent(each);
            }
        }
    }
}
