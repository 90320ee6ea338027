package scheddtop.store.recording;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.sample.Sample;
import scheddtop.store.recording.RecordingFile.Segment;
import scheddtop.text.TimeFormat;

/** One recording, or several that follow one another, decoded a segment at a time. */
final class Recording implements Archive {

    /** A segment, of which only the samples after a time are wanted. */
    private record Part(Segment segment, long after) {
        long start() {
            return Math.max(segment.start(), after);
        }
    }

    private final String name;
    private final List<RecordingFile> files;
    private final List<List<Segment>> passes;
    private final List<Part> segments;
    private final List<String> leftOut;

    /** The bytes of sound frames that could not be understood, as far as each segment has been read. */
    private final Map<Segment, Long> notUnderstood;

    Recording(String name, List<RecordingFile> files, List<String> leftOut) {
        this(name, files, passesOf(files), leftOut, new ConcurrentHashMap<>());
    }

    private Recording(
            String name,
            List<RecordingFile> files,
            List<List<Segment>> passes,
            List<String> leftOut,
            Map<Segment, Long> notUnderstood) {
        this.name = name;
        this.files = files;
        this.passes = passes;
        this.segments = onceOver(passes);
        this.leftOut = leftOut;
        this.notUnderstood = notUnderstood;
    }

    /** Splits each file where its time goes back, and joins the pieces that follow one another. The earliest comes first. */
    private static List<List<Segment>> passesOf(List<RecordingFile> files) {
        List<List<Segment>> pieces = new ArrayList<>();
        for (RecordingFile file : files) {
            long reached = Long.MAX_VALUE;
            for (Segment segment : file.segments()) {
                if (Frames.isStepBack(reached, segment.start())) {
                    pieces.add(new ArrayList<>());
                }
                pieces.get(pieces.size() - 1).add(segment);
                reached = segment.end();
            }
        }
        pieces.sort(Comparator.comparingLong(piece -> piece.get(0).start()));
        List<List<Segment>> passes = new ArrayList<>();
        for (List<Segment> piece : pieces) {
            passes.stream()
                    .max(Comparator.comparingLong(Recording::endOf))
                    .filter(furthest ->
                            !Frames.isStepBack(endOf(furthest), piece.get(0).start()))
                    .ifPresentOrElse(furthest -> furthest.addAll(piece), () -> passes.add(piece));
        }
        return passes;
    }

    /** The segments that take time further than any pass before theirs did. */
    private static List<Part> onceOver(List<List<Segment>> passes) {
        List<Part> parts = new ArrayList<>();
        long reached = Long.MIN_VALUE;
        for (List<Segment> pass : passes) {
            for (Segment segment : pass) {
                if (segment.end() > reached) {
                    parts.add(new Part(segment, reached));
                }
            }
            reached = Math.max(reached, endOf(pass));
        }
        return parts;
    }

    private static long endOf(List<Segment> pass) {
        return pass.get(pass.size() - 1).end();
    }

    static Recording of(String name, List<RecordingFile> files) throws ArchiveException {
        List<RecordingFile> ordered = files.stream()
                .sorted(Comparator.comparingLong(RecordingFile::start))
                .toList();
        for (int i = 1; i < ordered.size(); i++) {

            if (Frames.isStepBack(ordered.get(i - 1).end(), ordered.get(i).start())) {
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
        return segments.get(segments.size() - 1).segment().end();
    }

    @Override
    public List<Archive> passes() {
        return passes.stream()
                .<Archive>map(pass -> new Recording(name, files, List.of(pass), leftOut, notUnderstood))
                .toList();
    }

    @Override
    public List<String> notes() {
        Stream<String> twice = passes.stream()
                .skip(1)
                .map(pass -> "the clock was set back, so the time from "
                        + TimeFormat.dated(pass.get(0).start())
                        + " was recorded twice; scheddtop report tells both, and a replay shows one");
        return Stream.concat(losses().stream(), twice).toList();
    }

    private List<String> losses() {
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
        return losses().isEmpty();
    }

    @Override
    public long bytesBetween(long from, long to) {
        return segments.stream()
                .skip(segmentAt(from))
                .filter(segment -> segment.start() <= to)
                .mapToLong(part -> part.segment().length())
                .sum();
    }

    /** Where passes overlap, a digest could tell of the one that is not being read. */
    @Override
    public void digests(long from, long to, Consumer<ByteBuffer> each) {
        for (Segment segment : passes.size() == 1 ? passes.get(0) : List.<Segment>of()) {
            if (segment.end() >= from && segment.start() <= to) {
                segment.digests().forEach(extent -> digestAt(segment, extent).ifPresent(each));
            }
        }
    }

    private static Optional<ByteBuffer> digestAt(Segment segment, RecordingFile.Extent extent) {
        try {
            return Optional.ofNullable(Frames.take(segment.file().read(extent.offset(), extent.length())))
                    .map(Frames.Frame::payload);
        } catch (IOException toldWithItsSamples) {
            return Optional.empty();
        }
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
                    load(segments.get(++index).segment());
                }
            }
            return next != null;
        }

        private void load(Segment segment) {
            skipped = 0;
            decoder = new SampleDecoder();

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
            } else if (frame.kind() != Frames.SEGMENT && frame.kind() != Frames.DIGEST) {
                next = decoder.decode(frame);
                if (next == null) {
                    skip(frame.size());
                } else if (next.time() <= segments.get(index).after()) {
                    next = null;
                }
            }
        }

        private void skip(long bytes) {
            skipped += bytes;
            notUnderstood.merge(segments.get(index).segment(), skipped, Math::max);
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
