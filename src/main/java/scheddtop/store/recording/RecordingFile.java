package scheddtop.store.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One recording, indexed by a single pass over its frames.
 *
 * @param lostBytes how much had to be passed over as damaged or unfinished
 */
record RecordingFile(String name, List<Segment> segments, long end, long lostBytes) {
    private static final int CHUNK_BYTES = 1 << 20;

    /** A run of sound frames that can be decoded alone. */
    record Segment(String fileName, Bytes file, long offset, int length, long start, long end, List<Extent> digests) {}

    /** Where a frame lies in its file. */
    record Extent(long offset, int length) {}

    static RecordingFile open(String name, Bytes bytes) throws IOException, ArchiveException {
        // Every frame has a checksum, so those of a file with a damaged header can still be trusted.
        boolean headed = Frames.isRecording(bytes);
        int version = !headed || bytes.size() < Frames.HEADER_BYTES
                ? Frames.VERSION
                : bytes.read(Frames.HEADER_BYTES - Short.BYTES, Short.BYTES).getShort();
        if (version < 1 || version > Frames.VERSION) {
            throw new ArchiveException(
                    name, "this recording has format version " + version + "; upgrade scheddtop to read it");
        }
        RecordingFile recording = new Scan(bytes).run(name, headed ? Frames.HEADER_BYTES : 0);
        if (recording.end() == 0) {
            throw new ArchiveException(name, "this recording holds no complete sample");
        }
        return recording;
    }

    long start() {
        return segments.get(0).start();
    }

    private static final class Scan {
        private final Bytes bytes;
        private final List<Segment> segments = new ArrayList<>();
        private ByteBuffer chunk = ByteBuffer.allocate(0);
        private long chunkOffset = Frames.HEADER_BYTES;

        Scan(Bytes bytes) {
            this.bytes = bytes;
        }

        RecordingFile run(String name, long soundHeaderBytes) throws IOException {
            long latest = 0;

            while (position() + Frames.OVERHEAD_BYTES <= bytes.size()) {
                long offset = position();
                Frames.Frame opening = nextFrame();
                if (opening == null || opening.kind() != Frames.SEGMENT) {
                    skipToOpening();
                    continue;
                }
                long end = opening.time();
                List<Extent> digests = new ArrayList<>();
                while (position() - offset < 2L * Frames.MAX_PAYLOAD_BYTES
                        && load(Frames.OVERHEAD_BYTES)
                        && !atOpening()) {
                    Frames.Frame frame = nextFrame();
                    if (frame == null) {
                        break;
                    }
                    if (frame.kind() == Frames.DIGEST) {
                        digests.add(new Extent(position() - frame.size(), frame.size()));
                    }
                    end = Math.max(end, frame.time());
                    latest = Math.max(latest, frame.time());
                }
                segments.add(new Segment(
                        name, bytes, offset, (int) (position() - offset), opening.time(), end, List.copyOf(digests)));
            }
            long sound = soundHeaderBytes
                    + segments.stream().mapToLong(Segment::length).sum();
            return new RecordingFile(name, List.copyOf(segments), latest, bytes.size() - sound);
        }

        private Frames.@Nullable Frame nextFrame() throws IOException {
            long length = claimedLength();
            return length <= Frames.MAX_PAYLOAD_BYTES && load(Frames.OVERHEAD_BYTES + (int) length)
                    ? Frames.take(chunk)
                    : null;
        }

        /** Frames after a damaged one depend on it, so reading goes on at the next segment. */
        private void skipToOpening() throws IOException {
            while (load(Frames.OVERHEAD_BYTES) && !(atOpening() && Frames.take(chunk.duplicate()) != null)) {
                chunk.get();
            }
        }

        private boolean atOpening() {
            return chunk.getInt(chunk.position()) == 0 && chunk.get(chunk.position() + Integer.BYTES) == Frames.SEGMENT;
        }

        private long claimedLength() throws IOException {
            return load(Integer.BYTES) ? Integer.toUnsignedLong(chunk.getInt(chunk.position())) : Long.MAX_VALUE / 2;
        }

        /** Makes so many bytes available; false if the file ends first. */
        private boolean load(int count) throws IOException {
            if (chunk.remaining() < count && position() + count <= bytes.size()) {
                chunkOffset = position();
                chunk = bytes.read(chunkOffset, Math.max(count, CHUNK_BYTES));
            }
            return chunk.remaining() >= count;
        }

        private long position() {
            return chunkOffset + chunk.position();
        }
    }
}
