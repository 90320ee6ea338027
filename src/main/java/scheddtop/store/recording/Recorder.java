package scheddtop.store.recording;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.sample.Sample;
import scheddtop.text.FileProblem;
import scheddtop.text.Unit;

/** Writes samples to a new file as they come, from any thread. If writing fails it stops, and keeps the reason. */
public final class Recorder implements SampleRecorder {
    /**
     * How much an unattended recording keeps. At half of either limit the file becomes {@code FILE.old}, in place of
     * the one before, and a new file begins.
     */
    public record Cap(long bytes, long millis) {
        public static final Cap NONE = new Cap(Long.MAX_VALUE, Long.MAX_VALUE);

        /** Each limit that is not set is the other's. */
        public Cap or(Cap other) {
            return new Cap(bytes == NONE.bytes ? other.bytes : bytes, millis == NONE.millis ? other.millis : millis);
        }
    }

    /** Opens a file that must not exist. */
    interface Opener {
        OutputStream create(Path file) throws IOException;
    }

    private static final int PAUSES_PER_CAP = 8;

    private final Path file;
    private final Path older;
    private final Cap cap;
    private final Opener opener;
    private volatile Optional<String> problem = Optional.empty();
    private OutputStream out;
    private @Nullable SampleEncoder encoder;
    private long bytes;
    private long millis;
    private long latest;
    private boolean closed;

    public Recorder(Path file, Cap cap) throws IOException {
        this(file, cap, PrivateFile::create);
    }

    Recorder(Path file, Cap cap, Opener opener) throws IOException {
        this.file = file;
        this.older = Path.of(file + ".old");
        this.cap = cap;
        this.opener = opener;
        if (!cap.equals(Cap.NONE) && Files.exists(older, LinkOption.NOFOLLOW_LINKS)) {
            throw new FileAlreadyExistsException(older.toString());
        }
        this.out = create();
    }

    /** Once there is one, it stays. */
    @Override
    public Optional<String> problem() {
        return problem;
    }

    synchronized long size() {
        return bytes;
    }

    @Override
    public synchronized void accept(Sample sample) {
        if (closed) {
            return;
        }
        try {
            // Age is counted pause by pause, so that a step of the clock uses up only a little of it.
            millis += latest == 0 ? 0 : Math.max(0, Math.min(sample.time() - latest, cap.millis() / PAUSES_PER_CAP));
            latest = sample.time();
            byte[] frames = encode(sample);
            boolean overCap = bytes + frames.length > cap.bytes() / 2 || millis > cap.millis() / 2;
            if (overCap) {
                millis = 0;
                encoder = null;
                frames = encode(sample);
            }
            long room = Math.min(cap.bytes() / 2 - Frames.HEADER_BYTES, Frames.MAX_PAYLOAD_BYTES);
            if (frames.length > room) {
                throw new IOException("one sample takes " + Unit.BYTES.format(frames.length)
                        + ", and a file may hold only " + Unit.BYTES.format((double) room) + "; raise --max-size");
            }
            if (overCap && bytes > Frames.HEADER_BYTES) {
                out.close();
                Files.move(file, older, StandardCopyOption.REPLACE_EXISTING);
                out = create();
            }
            out.write(frames);
            bytes += frames.length;
        } catch (IOException e) {
            stop(e);
        }
    }

    /** A digest only saves a reader time, so one that has no room is left out. */
    @Override
    public synchronized void attach(byte[] digest) {
        byte[] frame = Frames.frame(Frames.DIGEST, latest, digest);
        if (closed || encoder == null || bytes + frame.length > cap.bytes() / 2) {
            return;
        }
        try {
            out.write(frame);
            bytes += frame.length;
        } catch (IOException e) {
            stop(e);
        }
    }

    private void stop(IOException cause) {
        problem = Optional.of("recording to " + file + " stopped: " + FileProblem.of(cause));
        close();
    }

    private byte[] encode(Sample sample) {
        if (encoder != null && !encoder.isFull(sample.time())) {
            return encoder.encode(sample);
        }

        encoder = new SampleEncoder(sample.time());
        byte[] opening = encoder.opening();
        byte[] first = encoder.encode(sample);
        return ByteBuffer.allocate(opening.length + first.length)
                .put(opening)
                .put(first)
                .array();
    }

    private OutputStream create() throws IOException {
        OutputStream created = opener.create(file);
        try {
            created.write(Frames.header());
        } catch (IOException full) {
            created.close();
            Files.deleteIfExists(file);
            throw full;
        }
        bytes = Frames.HEADER_BYTES;
        return created;
    }

    /** Stops recording. A file that never got a sample is removed, so that its name is free for the next attempt. */
    @Override
    public synchronized void close() {
        closed = true;
        try {
            out.close();
            if (bytes == Frames.HEADER_BYTES) {
                bytes = 0;
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            problem = problem.or(() -> Optional.of("recording to " + file + " is incomplete: " + FileProblem.of(e)));
        }
    }
}
