package scheddtop.collect.logs;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Follows one of HTCondor's logs through its rotations. However fast it grows, it reads only its latest bytes. */
final class LogTail {
    static final int MOST_BYTES = 1 << 20;

    private final Path file;
    private final Pattern rotatedName;
    private @Nullable Object identity;
    private long position;

    LogTail(Path file) {
        this.file = file;
        this.rotatedName =
                Pattern.compile(Pattern.quote(String.valueOf(file.getFileName())) + "\\.(old|\\d{8}T\\d{6})");
    }

    /** The whole lines that are new since the last read, oldest first. A log that cannot be read has none. */
    List<LogText> read() {
        List<LogText> texts = new ArrayList<>();
        try {
            BasicFileAttributes current = Files.readAttributes(file, BasicFileAttributes.class);
            if (!Objects.equals(current.fileKey(), identity) || current.size() < position) {
                if (current.size() < MOST_BYTES) {
                    texts.addAll(restOfRotated(MOST_BYTES - current.size()));
                }
                identity = current.fileKey();
                position = 0;
            }
            if (current.isRegularFile() && current.size() > position) {
                texts.add(take(file, current, MOST_BYTES));
            }
        } catch (IOException unreadable) {
            // It is absent for a moment at each rotation, and the next read tries again.
        }
        return texts;
    }

    private List<LogText> restOfRotated(long mostBytes) throws IOException {
        File[] rotated = file.toAbsolutePath()
                .resolveSibling("")
                .toFile()
                .listFiles((directory, name) -> rotatedName.matcher(name).matches());
        Optional<File> newest = Stream.ofNullable(rotated)
                .flatMap(Arrays::stream)
                .filter(one -> one.isFile() && one.canRead())
                .max(Comparator.comparingLong(File::lastModified));
        if (newest.isEmpty()) {
            return List.of();
        }
        BasicFileAttributes attributes = Files.readAttributes(newest.get().toPath(), BasicFileAttributes.class);
        position = Objects.equals(attributes.fileKey(), identity) ? position : 0;
        return List.of(take(newest.get().toPath(), attributes, mostBytes));
    }

    private LogText take(Path from, BasicFileAttributes attributes, long mostBytes) throws IOException {
        long start = Math.max(position, attributes.size() - mostBytes);
        byte[] bytes = new byte[(int) Math.max(0, attributes.size() - start)];
        try (RandomAccessFile log = new RandomAccessFile(from.toFile(), "r")) {
            log.seek(start);
            log.readFully(bytes);
        }
        String text = new String(bytes, ISO_8859_1);
        int first = start == position ? 0 : text.indexOf('\n') + 1;
        int end = text.lastIndexOf('\n') + 1;
        position = start + end;
        return new LogText(
                text.substring(first, end), attributes.lastModifiedTime().toMillis());
    }
}
