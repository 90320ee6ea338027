package scheddtop.store.recording;

import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import scheddtop.sample.Sample;
import scheddtop.text.FileProblem;
import scheddtop.text.Unit;

/** Records into a directory for as long as it is left to: in dated files, which it prunes, and again after any failure. */
public final class DirectoryRecorder implements SampleRecorder {
    /** What is kept where no limit is given. */
    public static final Recorder.Cap USUAL_CAP =
            new Recorder.Cap(2L << 30, Duration.ofDays(14).toMillis());

    private static final long LONGEST_FILE_MILLIS = Duration.ofHours(3).toMillis();

    /** A file holds at most this part of either limit, so that pruning one loses little. */
    private static final int FILES_PER_CAP = 8;

    private static final long RETRY_MILLIS = 10_000;

    /** A shorter file is mostly the whole ads with which it begins. */
    private static final long SHORTEST_JUDGED_MILLIS = 600_000;

    private final RecordingDirectory directory;
    private final Recorder.Cap cap;
    private final Recorder.Opener opener;
    private final FileChannel lock;
    private @Nullable Recorder current;
    private long nextFileAt;
    private long latest;
    private long fileBegan;
    private volatile Optional<String> shortfall = Optional.empty();
    private volatile Optional<String> problem = Optional.empty();

    public DirectoryRecorder(Path path, Recorder.Cap cap) throws IOException {
        this(path, cap, file -> Channels.newOutputStream(openForGroup(file, StandardOpenOption.CREATE_NEW)));
    }

    DirectoryRecorder(Path path, Recorder.Cap cap, Recorder.Opener opener) throws IOException {

        this.directory = new RecordingDirectory(path);
        this.cap = cap;
        this.opener = opener;
        this.lock = openForGroup(path.resolve(".scheddtop.lock"), StandardOpenOption.CREATE);
        if (!tryLock(lock)) {
            lock.close();
            throw new IOException("another scheddtop is recording there");
        }
    }

    /** The kernel drops the lock with its process, so a crash leaves none behind. */
    private static boolean tryLock(FileChannel file) throws IOException {
        try {
            return file.tryLock() != null;
        } catch (OverlappingFileLockException heldByThisProcess) {
            return false;
        }
    }

    private static FileChannel openForGroup(Path file, StandardOpenOption creation) throws IOException {
        return FileChannel.open(
                file,
                Set.of(creation, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS),
                PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-r-----")));
    }

    @Override
    public synchronized void accept(Sample sample) {
        if (lock.isOpen()
                && (sample.time() >= nextFileAt
                        || Frames.isStepBack(latest, sample.time())
                        || (current != null && current.size() >= cap.bytes() / FILES_PER_CAP))) {
            beginFile(sample.time());
        }
        latest = sample.time();
        Recorder file = current;
        if (file != null) {
            file.accept(sample);
            problem = file.problem().map(DirectoryRecorder::retrying);
            if (problem.isPresent()) {
                current = null;
                nextFileAt = sample.time() + RETRY_MILLIS;
            }
        }
    }

    @Override
    public synchronized void attach(byte[] digest) {
        if (current != null) {
            current.attach(digest);
        }
    }

    /** Judges by the file that is ending. It is said once, so that the figure does not waver in a log. */
    private void noteShortfall() {
        Recorder file = current;
        if (file == null || shortfall.isPresent() || cap.millis() == Recorder.Cap.NONE.millis()) {
            return;
        }
        double keptMillis = (double) usableBytes() / file.size() * (latest - fileBegan);
        if (latest - fileBegan >= SHORTEST_JUDGED_MILLIS && keptMillis < cap.millis()) {
            shortfall = Optional.of("at this rate " + Unit.BYTES.format((double) cap.bytes()) + " holds about "
                    + Unit.AGE.format(keptMillis / 1000) + ", not " + Unit.AGE.format(cap.millis() / 1000.0)
                    + "; raise --max-size to keep more");
        }
    }

    @Override
    public Optional<String> shortfall() {
        return shortfall;
    }

    /** A new file, and the sample that takes it past its size, must fit too. */
    private long usableBytes() {
        return cap.bytes() - 2 * (cap.bytes() / FILES_PER_CAP);
    }

    private void beginFile(long now) {
        noteShortfall();
        endFile();
        fileBegan = now;
        long longestFile = Math.min(LONGEST_FILE_MILLIS, cap.millis() / FILES_PER_CAP);
        try {
            directory.prune(now, new Recorder.Cap(usableBytes(), cap.millis()), longestFile);
            current = new Recorder(directory.nameFor(now), Recorder.Cap.NONE, opener);
            nextFileAt = now + longestFile;
        } catch (IOException e) {
            problem = Optional.of(retrying("recording to " + directory.path() + " stopped: " + FileProblem.of(e)));
            nextFileAt = now + RETRY_MILLIS;
        }
    }

    /** The file's name is left out, so that each new attempt does not read as a new problem. */
    private static String retrying(String problem) {
        return problem.replaceFirst("/scheddtop-\\w+\\.rec", "") + "; it resumes by itself";
    }

    private void endFile() {
        if (current != null) {
            current.close();
            current = null;
        }
    }

    @Override
    public Optional<String> problem() {
        return problem;
    }

    @Override
    public synchronized void close() {
        endFile();
        try {
            lock.close();
        } catch (IOException e) {
            problem = Optional.of("cannot unlock " + directory.path() + ": " + FileProblem.of(e));
        }
    }
}
