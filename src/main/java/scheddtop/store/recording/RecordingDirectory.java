package scheddtop.store.recording;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import scheddtop.text.FileProblem;

/** A directory of dated recordings. Only the files that a recorder made there are ever read or removed. */
public record RecordingDirectory(Path path) {
    private static final DateTimeFormatter NAME = DateTimeFormatter.ofPattern(
                    "'scheddtop-'uuuuMMdd'T'HHmmss'Z.rec'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);
    private static final Pattern OWN_NAME = Pattern.compile("scheddtop-\\d{8}T\\d{6}Z\\.rec");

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

    /** Oldest first. A crash may have left one empty. */
    List<Path> files() throws IOException {
        try (Stream<Path> all = Files.list(path)) {
            return all.filter(file -> OWN_NAME.matcher(String.valueOf(file.getFileName()))
                                    .matches()
                            && Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                            && (file.toFile().length() == 0 || !Files.isReadable(file) || Archives.isRecording(file)))
                    .sorted()
                    .toList();
        }
    }

    /** Removes the files that were last written before a time, and then the oldest until the rest fit a size. */
    void prune(long writtenBefore, long mostBytes) throws IOException {
        List<Path> files = files();
        long total = files.stream().mapToLong(file -> file.toFile().length()).sum();
        for (Path file : files) {
            if (total > mostBytes || file.toFile().lastModified() < writtenBefore) {
                total -= file.toFile().length();
                Files.deleteIfExists(file);
            }
        }
    }

    /** The files that were written after a time, as one archive. One that cannot be read costs only itself. */
    public Archive open(long writtenAfter) throws ArchiveException {
        List<RecordingFile> recordings = new ArrayList<>();
        List<String> leftOut = new ArrayList<>();
        try {
            for (Path file : files()) {
                if (file.toFile().lastModified() >= writtenAfter
                        && file.toFile().length() > Frames.HEADER_BYTES) {
                    try {
                        recordings.add(RecordingFile.open(file.toString(), Bytes.of(file)));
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
