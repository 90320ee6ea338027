package scheddtop.store.recording;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * The outer layer of a recording: a header, then frames that each carry their length, time and checksum. A frame is
 * written in one piece, so a crash can tear only the last. {@code docs/recording-format.md} describes the format.
 */
final class Frames {
    static final int VERSION = 3;
    static final int MAX_PAYLOAD_BYTES = 32 << 20;
    /** Length, kind and time before the payload. */
    static final int HEAD_BYTES = 13;

    static final int OVERHEAD_BYTES = HEAD_BYTES + Integer.BYTES;

    static final byte SEGMENT = 1;
    /** Every sample since version 2. Version 1 had a number from 2 to 6 for each kind. */
    static final byte RECORD = 7;

    /** What the recorder concluded of the samples before it. It stands alone, and a reader may ignore it. */
    static final byte DIGEST = 8;

    private static final byte[] MAGIC = "scheddtop recording\n".getBytes(US_ASCII);
    static final int HEADER_BYTES = MAGIC.length + Short.BYTES;

    record Frame(byte kind, long time, ByteBuffer payload) {
        int size() {
            return OVERHEAD_BYTES + payload.limit();
        }
    }

    /** Samples come from several threads, so they may be out of order by a moment. */
    private static final long DISORDER_MILLIS = 5_000;

    private Frames() {}

    /** Whether the clock must have been set back between one time and the next. */
    static boolean isStepBack(long before, long after) {
        return after < before - DISORDER_MILLIS;
    }

    static byte[] header() {
        return ByteBuffer.allocate(HEADER_BYTES)
                .put(MAGIC)
                .putShort((short) VERSION)
                .array();
    }

    static boolean isRecording(Bytes bytes) throws IOException {
        return bytes.read(0, MAGIC.length).equals(ByteBuffer.wrap(MAGIC));
    }

    static byte[] frame(byte kind, long time, byte[] payload) {
        ByteBuffer frame = ByteBuffer.allocate(OVERHEAD_BYTES + payload.length)
                .putInt(payload.length)
                .put(kind)
                .putLong(time)
                .put(payload);
        return frame.putInt(checksum(ByteBuffer.wrap(frame.array(), 0, frame.position())))
                .array();
    }

    /** Takes the next frame from a buffer; null, with the buffer unmoved, if none is there whole and undamaged. */
    static @Nullable Frame take(ByteBuffer buffer) {
        int at = buffer.position();
        int length = buffer.remaining() < OVERHEAD_BYTES ? -1 : buffer.getInt(at);
        if (length < 0
                || length > buffer.remaining() - OVERHEAD_BYTES
                || checksum(buffer.slice(at, HEAD_BYTES + length)) != buffer.getInt(at + HEAD_BYTES + length)) {
            return null;
        }
        buffer.position(at + OVERHEAD_BYTES + length);
        return new Frame(
                buffer.get(at + Integer.BYTES),
                buffer.getLong(at + Integer.BYTES + 1),
                buffer.slice(at + HEAD_BYTES, length));
    }

    private static int checksum(ByteBuffer bytes) {
        CRC32C checksum = new CRC32C();
        checksum.update(bytes);
        return (int) checksum.getValue();
    }
}
