package scheddtop.store.recording;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import scheddtop.text.FileProblem;

/** A directory of dated recordings. Only the files that bear a recorder's names are ever read or removed. */
public record RecordingDirectory(Path path) {
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
                    "'scheddtop-'uuuuMMdd'T'HHmmss'Z.rec'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Pattern OWN_NAME = Pattern.compile("scheddtop-\\d{8}T\\d{6}Z\\.rec");
    private static final Pattern OWN_OR_ZIPPED = Pattern.compile(OWN_NAME + "(\\.gz)?");

    /** Makes it, for its owner and its group alone, unless it is there. */
    public void create() throws IOException {
        if (!Files.isDirectory(path)) {
            Files.createDirectories(
                    path, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwxr-x---")));
        }
    }

    /** A name for a file that begins at a time, or as soon after it as is free. */
    Path nameFor(long time) {
        return LongStream.iterate(time, later -> later + 1000)
                .mapToObj(start -> path.resolve(NAME.format(Instant.ofEpochMilli(start))))
                .filter(file -> !Files.exists(file, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
    }

    /** The recordings that may be removed, oldest first. A crash may have left one empty. */
    List<Path> files() throws IOException {
        return named(OWN_NAME).stream()
                .filter(file -> file.toFile().length() == 0 || !Files.isReadable(file) || Archives.isRecording(file))
                .toList();
    }

    private List<Path> named(Pattern name) throws IOException {
        try (Stream<Path> all = Files.list(path)) {
            return all.filter(file ->
                            name.matcher(String.valueOf(file.getFileName())).matches()
                                    && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS))
                    .sorted()
                    .toList();
        }
    }

    /**
     * Removes the files beyond a cap. The clock may be wrong, so a file is too old only once later files hold as much time as the cap keeps,
     * and those that are dated after the present count as the oldest.
     *
     * @param longestFile the most time that one file holds
     */
    void prune(long now, Recorder.Cap cap, long longestFile) throws IOException {
        List<Path> newestFirst = new ArrayList<>(files());
        newestFirst.sort(Comparator.<Path, Boolean>comparing(file -> startOf(file) <= now + longestFile)
                .thenComparing(Comparator.naturalOrder())
                .reversed());
        long bytes = 0;
        long millis = 0;
        long next = now;
        for (Path file : newestFirst) {
            bytes += file.toFile().length();
            if (bytes > cap.bytes() || (millis >= cap.millis() && now - startOf(file) > cap.millis())) {
                Files.deleteIfExists(file);
            }
            millis += Math.max(0, Math.min(longestFile, next - startOf(file)));
            next = startOf(file);
        }
    }

    /** A name that is no date, as with a month of 13, counts as the oldest. */
    private static long startOf(Path file) {
        try {
            return NAME.parse(String.valueOf(file.getFileName()), Instant::from).toEpochMilli();
        } catch (DateTimeException noDate) {
            return 0;
        }
    }

    /** The files that were written after a time, as one archive. One that cannot be read costs only itself. */
    public Archive open(long writtenAfter) throws ArchiveException {
        List<RecordingFile> recordings = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        try {
            for (Path file : named(OWN_OR_ZIPPED)) {
                if (file.toFile().lastModified() >= writtenAfter
                        && file.toFile().length() > Frames.HEADER_BYTES) {
                    try {
                        recordings.add(RecordingFile.open(
                                file.toString(), Archives.unzipped(Bytes.of(file), file.toString())));
                    } catch (ArchiveException e) {
                        leftOut.add(String.valueOf(e.getMessage()));
                    } catch (IOException e) {
                        leftOut.add(file + ": " + FileProblem.of(e));
                    }
                }
            }
        } catch (IOException e) {
            throw new ArchiveException(path.toString(), FileProblem.of(e) + "; its group may read this directory");
        }
        if (recordings.isEmpty()) {
            throw new ArchiveException(
                    path.toString(),
                    leftOut.stream()
                            .findFirst()
                            .orElse("this directory holds no recording; scheddtop record DIR/ makes them"));
        }
        return new Recording(path.toString(), recordings, leftOut);
    }
}
