package scheddtop.store.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import scheddtop.sample.Sample;
import scheddtop.store.recording.RecordingFile.Segment;

/** One recording, or several that follow one another, decoded a segment at a time. */
final class Recording implements Archive {

    /** Samples come from several threads, so the files of one rotation may overlap by a moment. */
    private static final long OVERLAP_MILLIS = 1_000;

    private final String name;
    private final List<RecordingFile> files;
    private final List<Segment> segments;
    private final List<String> leftOut;

    /** The bytes of sound frames that could not be understood, as far as each segment has been read. */
    private final Map<Segment, Long> notUnderstood = new ConcurrentHashMap<>();

    /** Where files overlap, as after a clock was set back, the later one counts from the end of the earlier. */
    Recording(String name, List<RecordingFile> files, List<String> leftOut) {
        this.name = name;
        this.files = files.stream()
                .sorted(Comparator.comparingLong(RecordingFile::start))
                .toList();
        this.segments =
                this.files.stream().flatMap(file -> file.segments().stream()).toList();
        this.leftOut = leftOut;
    }

    static Recording of(String name, List<RecordingFile> files) throws ArchiveException {
        List<RecordingFile> ordered = files.stream()
                .sorted(Comparator.comparingLong(RecordingFile::start))
                .toList();
        for (int i = 1; i < ordered.size(); i++) {

            if (ordered.get(i).start() < ordered.get(i - 1).end() - OVERLAP_MILLIS) {
                throw new ArchiveException(
                        ordered.get(i).name(),
                        "it overlaps " + ordered.get(i - 1).name() + " in time; open them one by one");
            }
        }
        return new Recording(name, ordered, List.of());
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public long start() {
        return segments.get(0).start();
    }

    @Override
    public long end() {
        return files.stream().mapToLong(RecordingFile::end).max().orElseThrow();
    }

    @Override
    public List<String> notes() {
        List<String> notes = new ArrayList<>(leftOut);
        Map<String, Long> byFile = new TreeMap<>();
        notUnderstood.forEach((segment, bytes) -> byFile.merge(segment.fileName(), bytes, Long::sum));
        files.stream()
                .filter(file -> file.lostBytes() > 0)
                .forEach(file -> notes.add(
                        file.name() + " is damaged or unfinished; " + file.lostBytes() + " bytes were passed over"));
        byFile.forEach((file, bytes) -> notes.add(
                file + " holds samples that this scheddtop cannot read; " + bytes + " bytes were passed over"));
        return notes;
    }

    @Override
    public boolean isWhole() {
        return notes().isEmpty();
    }

    @Override
    public long bytesBetween(long from, long to) {
        return segments.stream()
                .skip(segmentAt(from))
                .filter(segment -> segment.start() <= to)
                .mapToLong(Segment::length)
                .sum();
    }

    private int segmentAt(long time) {
        return (int) Math.max(
                0,
                segments.stream().takeWhile(segment -> segment.start() <= time).count() - 1);
    }

    @Override
    public Iterator<Sample> from(long time) {
        return new Samples(segmentAt(time));
    }

    private final class Samples implements Iterator<Sample> {
        private int index;
        private long skipped;
        private long notBefore;
        private ByteBuffer frames = ByteBuffer.allocate(0);
        private SampleDecoder decoder = new SampleDecoder();
        private @Nullable Sample next;

        Samples(int first) {
            this.index = first - 1;
        }

        @Override
        public boolean hasNext() {
            while (next == null && (frames.hasRemaining() || index + 1 < segments.size())) {
                if (frames.hasRemaining()) {
                    decodeFrame();
                } else {
                    load(segments.get(++index));
                }
            }
            return next != null;
        }

        private void load(Segment segment) {
            skipped = 0;
            decoder = new SampleDecoder();
            notBefore = files.stream()
                            .takeWhile(file -> !file.name().equals(segment.fileName()))
                            .mapToLong(RecordingFile::end)
                            .max()
                            .orElse(0)
                    - OVERLAP_MILLIS;
            try {
                frames = segment.file().read(segment.offset(), segment.length());
            } catch (IOException e) {
                skip(segment.length());
            }
        }

        private void decodeFrame() {
            Frames.Frame frame = Frames.take(frames);
            if (frame == null) {
                // The checksums held when the file was opened, so it has changed since.
                skip(frames.remaining());
                frames.position(frames.limit());
            } else if (frame.kind() != Frames.SEGMENT) {
                next = decoder.decode(frame);
                if (next == null) {
                    skip(frame.size());
                } else if (next.time() < notBefore) {
                    next = null;
                }
            }
        }

        private void skip(long bytes) {
            skipped += bytes;
            notUnderstood.merge(segments.get(index), skipped, Math::max);
        }

        @Override
        public Sample next() {
            Sample sample = hasNext() ? next : null;
            if (sample == null) {
                throw new NoSuchElementException();
            }
            next = null;
            return sample;
        }
    }
}
