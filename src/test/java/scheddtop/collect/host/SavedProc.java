package scheddtop.collect.host;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import scheddtop.support.Captures;

/** A process file system of plain files, with a master (10) and its schedd (12) on port 9618. */
final class SavedProc {
    static final int SCHEDD = 12;
    static final int USER = 61_000;

    final Path root;
    private final List<String> rows = new ArrayList<>();

    SavedProc(Path root) {
        this.root = root;
        write("stat", "btime " + (long) Captures.ad("25-idle/after.ad").number("DaemonStartTime") + "\n");
        process(10, "condor_master", 1, 0);
        process(SCHEDD, "condor_schedd", 10, 0);
        write("10/task/10/children", SCHEDD + " ");
        link(SCHEDD, 0, "null");
        link(SCHEDD, 3, "socket:[1]");
    }

    void write(String name, String text) {
        try {
            Files.createDirectories(root.resolve(name).getParent());
            Path next = Files.writeString(root.resolve("next"), text, StandardCharsets.ISO_8859_1);
            Files.move(next, root.resolve(name), StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void link(int pid, int descriptor, String target) {
        try {
            Path link = Files.createDirectories(root.resolve(pid + "/fd")).resolve("" + descriptor);
            Files.deleteIfExists(link);
            Files.createSymbolicLink(link, Path.of(target));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Its program is the last part of the first word of its command line, unless a script follows that. */
    void process(int pid, String commandLine, int parent, int uid) {
        String[] words = commandLine.split(" ");
        String named = words.length > 1 && words[1].startsWith("./") ? words[1] : words[0];
        stat(pid, named.replaceAll(".*/|^-", ""), 'S', parent, commandLine.startsWith("-") ? 136 * 256 + 4 : 0, 0);
        write(pid + "/status", "Uid:\t" + uid + "\t" + uid + "\nVmRSS:\t2048 kB\n");
        write(pid + "/cmdline", String.join("\0", words));
        write(pid + "/schedstat", "0 0 0");
    }

    void stat(int pid, String program, char state, int parent, int terminal, long ticks) {
        write(
                pid + "/stat",
                "%d (%s) %c %d 0 0 %d 0 0 0 0 0 0 %d 0 0 0 0 0 0 0 0 0"
                        .formatted(pid, program, state, parent, terminal, ticks));
    }

    void end(int pid) {
        write(pid + "/stat", "");
    }

    void socket(String table, int localPort, int remotePort, String state, int uid, long inode) {
        rows.add("0: 0100007F:%04X 0100007F:%04X %s 00000000:00000000 00:0 0 %d 0 %d 1"
                .formatted(localPort, remotePort, state, uid, inode));
        write("net/" + table, String.join("\n", rows));
    }

    /** Connects a process to the schedd, which has the other end on a descriptor of the same number as the pid. */
    void connect(int pid, int uid) {
        link(pid, 3, "socket:[" + (100_000 + pid) + "]");
        link(SCHEDD, pid, "socket:[" + (200_000 + pid) + "]");
        socket("tcp", 9618, 30_000 + pid, "01", 0, 200_000 + pid);
        socket("tcp", 30_000 + pid, 9618, "01", uid, 100_000 + pid);
    }

    void disconnectAll() {
        rows.clear();
        write("net/tcp", "");
    }

    /** Has the schedd sleep in a poll of one descriptor. */
    void polling(int descriptor) {
        write(SCHEDD + "/syscall", "7 0x0 0x1 0x4e20 0x0 0x0 0x0 0x0 0x0");
        write(SCHEDD + "/mem", (char) descriptor + "\0\0\0");
    }
}
