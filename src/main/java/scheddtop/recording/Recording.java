package scheddtop.recording;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;
import scheddtop.recording.RecordingFile.Segment;
import scheddtop.sample.Sample;

/** One recording, or several that follow one another, decoded a segment at a time. */
record Recording(String name, List<Segment> segments, long end, List<String> notes) implements Archive {
    private static final long QUICK_BYTES = 3 << 19;

    static Recording of(String name, List<RecordingFile> files) throws ArchiveException {
        List<RecordingFile> ordered = files.stream()
                .sorted(Comparator.comparingLong(RecordingFile::start))
                .toList();
        for (int i = 1; i < ordered.size(); i++) {
            // Samples come from several threads, so the files of one rotation may overlap by a moment.
            if (ordered.get(i).start() < ordered.get(i - 1).end() - 100) {
                throw new ArchiveException(
                        ordered.get(i).name(),
                        "it overlaps " + ordered.get(i - 1).name() + " in time; open them one by one");
            }
        }
        List<String> notes = ordered.stream()
                .filter(file -> file.lostBytes() > 0)
                .map(file -> file.name() + " is damaged; " + file.lostBytes() + " bytes were passed over")
                .toList();
        return new Recording(
                name,
                ordered.stream().flatMap(file -> file.segments().stream()).toList(),
                ordered.get(ordered.size() - 1).end(),
                notes);
    }

    @Override
    public long start() {
        return segments.get(0).start();
    }

    @Override
    public boolean isNearStart(long time) {
        return segments.stream()
                        .filter(segment -> segment.start() <= time)
                        .mapToLong(Segment::length)
                        .sum()
                <= QUICK_BYTES;
    }

    @Override
    public Iterator<Sample> from(long time) {
        int first = (int) Math.max(
                0, segments.stream().filter(segment -> segment.start() <= time).count() - 1);
        return new Samples(segments.listIterator(first));
    }

    private static final class Samples implements Iterator<Sample> {
        private final Iterator<Segment> segments;
        private ByteBuffer frames = ByteBuffer.allocate(0);
        private SampleDecoder decoder = new SampleDecoder();
        private @Nullable Sample next;

        Samples(Iterator<Segment> segments) {
            this.segments = segments;
        }

        @Override
        public boolean hasNext() {
            while (next == null && (frames.hasRemaining() || segments.hasNext())) {
                try {
                    if (!frames.hasRemaining()) {
                        Segment segment = segments.next();
                        frames = segment.file().read(segment.offset(), segment.length());
                        decoder = new SampleDecoder();
                    }
                    next = decoder.decode(requireNonNull(Frames.take(frames)));
                } catch (IOException | RuntimeException e) {
                    // The checksums held when the file was opened, so it has changed since, or no recorder wrote it.
                    frames = ByteBuffer.allocate(0);
                }
            }
            return next != null;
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
