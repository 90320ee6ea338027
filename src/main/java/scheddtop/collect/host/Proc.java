package scheddtop.collect.host;

import static java.lang.Double.NaN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Reads a process file system. Whatever is hidden, forbidden or gone reads as empty. */
final class Proc {
    private static final int MOST_BYTES = 32 << 20;

    private final File root;

    Proc(Path root) {
        this.root = root.toFile();
    }

    String read(String name) {
        try (InputStream in = new FileInputStream(new File(root, name))) {
            return new String(in.readNBytes(MOST_BYTES), UTF_8);
        } catch (IOException unreadable) {
            return "";
        }
    }

    /** Whether a line passes a test, which is made as soon as the kernel has written that line. */
    boolean anyLine(String name, Predicate<String> test) {
        try (Stream<String> lines = Files.lines(root.toPath().resolve(name))) {
            return lines.anyMatch(test);
        } catch (IOException | UncheckedIOException unreadable) {
            return false;
        }
    }

    String read(long pid, String name) {
        return read(pid + "/" + name);
    }

    /** The entries of a directory that are numbers. */
    LongStream numbersIn(String directory) {
        return Arrays.stream(requireNonNullElse(new File(root, directory).list(), new String[0]))
                .filter(name -> Character.isDigit(name.charAt(0)))
                .mapToLong(Long::parseLong);
    }

    Optional<ProcessStat> stat(long pid) {
        return ProcessStat.parse(pid, read(pid, "stat"));
    }

    /** The numbers on one line of a process's status, such as its real and effective uid. */
    long[] status(long pid, String key) {
        return numbers(pid, "status", key);
    }

    /** The numbers on the line of a process's file that begins with a key. */
    long[] numbers(long pid, String file, String key) {
        return read(pid, file)
                .lines()
                .filter(line -> line.startsWith(key + ":"))
                .findFirst()
                .map(Proc::numbers)
                .orElse(new long[0]);
    }

    double statusBytes(long pid, String key) {
        return Arrays.stream(status(pid, key))
                .mapToDouble(kib -> kib * 1024.0)
                .findFirst()
                .orElse(NaN);
    }

    /** The real uid; -1 if the process is gone. */
    long uid(long pid) {
        return Arrays.stream(status(pid, "Uid")).findFirst().orElse(-1);
    }

    long effectiveUid(long pid) {
        return Arrays.stream(status(pid, "Uid")).skip(1).findFirst().orElse(-1);
    }

    /** Nothing of this is ever kept but the path of a script, and a job's id. */
    List<String> commandLine(long pid) {
        return List.of(read(pid, "cmdline").split("\0"));
    }

    /** Whether a path leads to a plain file, as a process would follow it. It may wait for a dead mount. */
    boolean isFile(long pid, String path) {
        boolean absolute = path.startsWith("/");
        return new File(root, pid + (absolute ? "/root" : "/cwd/") + path).isFile()
                || (absolute && new File(path).isFile());
    }

    /** A file as a process sees it, which only root may follow. */
    File inRootOf(long pid, File file) {
        return new File(root, pid + "/root" + file.getPath());
    }

    /** The children of a process that has one thread. */
    long[] children(long pid) {
        return numbers(read(pid, "task/" + pid + "/children"));
    }

    /** Where a descriptor leads. Reading the link does not touch the file system behind it. */
    String target(long pid, long descriptor) {
        try {
            return Files.readSymbolicLink(root.toPath().resolve(pid + "/fd/" + descriptor))
                    .toString();
        } catch (IOException unreadable) {
            return "";
        }
    }

    /** The inodes of a process's sockets. */
    Set<Long> sockets(long pid) {
        return numbersIn(pid + "/fd")
                .mapToObj(descriptor -> target(pid, descriptor))
                .filter(target -> target.startsWith("socket:["))
                .map(target -> numbers(target)[0])
                .collect(Collectors.toSet());
    }

    /** From Linux 6.2 the directory's size is this number, and anyone may see it. */
    double openFiles(long pid) {
        long size = new File(root, pid + "/fd").length();
        long count = size > 0 ? size : numbersIn(pid + "/fd").count();
        return count > 0 ? (double) count : NaN;
    }

    /** One C int in a process's memory; -1 if it cannot be read. */
    int intAt(long pid, long address) {
        try (RandomAccessFile memory = new RandomAccessFile(new File(root, pid + "/mem"), "r")) {
            byte[] bytes = new byte[Integer.BYTES];
            memory.seek(address);
            memory.readFully(bytes);
            return ByteBuffer.wrap(bytes).order(ByteOrder.nativeOrder()).getInt();
        } catch (IOException unreadable) {
            return -1;
        }
    }

    /** One string in a process's memory, read byte by byte so that nothing after it is read. */
    String stringAt(long pid, long address, int mostBytes) {
        try (RandomAccessFile memory = new RandomAccessFile(new File(root, pid + "/mem"), "r")) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            memory.seek(address);
            for (int next = memory.read(); next > 0 && bytes.size() < mostBytes; next = memory.read()) {
                bytes.write(next);
            }
            return bytes.toString(UTF_8);
        } catch (IOException unreadable) {
            return "";
        }
    }

    static long[] numbers(String text) {
        return Arrays.stream(text.split("\\D+"))
                .filter(part -> !part.isEmpty() && part.length() < 19)
                .mapToLong(Long::parseLong)
                .toArray();
    }
}
