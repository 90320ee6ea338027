package scheddtop.collect.logs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.sample.topic.Refusals;
import scheddtop.sample.topic.ScheddExit;

class ScheddLogsTest {
    private static final long NOW = 1_800_000_000_000L;
    private static final String DENIAL =
            "PERMISSION DENIED to %s from host 192.0.2.7 for command 1112 (QMGMT_WRITE_CMD), access level WRITE: reason: see the first case";

    @TempDir
    Path directory;

    private ScheddLogs logs;

    @BeforeEach
    void open() {
        logs = new ScheddLogs(new ScheddLogs.Places(
                directory.resolve("SchedLog"),
                Optional.of(directory.resolve("MasterLog")),
                "SCHEDD",
                Set.of("127.0.0.1")));
    }

    private void append(String file, String text) throws IOException {
        Files.writeString(directory.resolve(file), text, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        Files.setLastModifiedTime(directory.resolve(file), FileTime.fromMillis(NOW));
    }

    private static String denial(String user) {
        return "01/15/27 08:00:00 " + DENIAL.formatted(user) + "\n";
    }

    private List<String> refused() {
        logs.read();
        return logs.refusals(NOW).stream()
                .map(one -> one.user() + " " + (long) one.count())
                .toList();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "01/15/27 07:59:30 | 01/15/27 08:00:00",
                "01/15/27 07:59:30.123 (fd:7) (pid:41) (D_ERROR) | 01/15/27 08:00:00.456 (fd:7) (pid:41) (D_ALWAYS:2)",
                "1799999970 (pid:41) | 1800000000 (pid:41)",
                "2027-01-15T07:59:30+0100 | 2027-01-15T08:00:00+0100",
                "Fri Jan 15 11:59:30 AM CET 2027 | Fri Jan 15 12:00:00 PM CET 2027",
                "[07:59:30 15.01.2027] | [08:00:00 15.01.2027]",
                "01/14/27 23:59:45 | 01/15/27 00:00:15"
            })
    void aCrashIsDatedAndExplainedInAnyFormat(String then, String now) throws IOException {
        append(
                "SchedLog",
                then + " ERROR \"no room for \"é\"\" at line 7 in file qmgmt.cpp\n" + now
                        + " started\nStack dump for process 41\n");
        append(
                "MasterLog",
                then + " The SCHEDD (pid 41) exited with status 4\n" + then
                        + " The SCHEDD2 (pid 42) died due to signal 9 (Killed)\n" + now + " Started\n");

        logs.read();

        assertThat(logs.exits())
                .containsExactly(new ScheddExit(NOW - 30_000, ScheddExit.Kind.STATUS, 4, "no room for \"é\""));
    }

    @Test
    void eachKindOfExitIsToldApartAndAnotherDaysIsLeftOut() throws IOException {
        append("MasterLog", """
            01/12/27 07:00:00 The SCHEDD (pid 1) exited with status 4
            01/15/27 07:00:00 The SCHEDD (pid 2) died due to signal 11 (Segmentation fault)
            01/15/27 07:30:00 The SCHEDD (pid 3) was killed because it was no longer responding
            01/15/27 08:00:00 The SCHEDD (pid 4) exited with status 0
            """);

        logs.read();

        assertThat(logs.exits())
                .map(exit -> exit.kind() + " " + exit.code())
                .containsExactly("SIGNAL 11", "HUNG 0", "ASKED 0");
    }

    @Test
    void aFailedAuthenticationHasAHostAndNoUser() throws IOException {
        append(
                "SchedLog",
                "01/15/27 08:00:00 DC_AUTHENTICATE: authentication of <127.0.0.1:44103> did not result in a valid mapped user name, which is required for this command (1112 QMGMT_WRITE_CMD), so aborting.\n");

        logs.read();

        assertThat(logs.refusals(NOW))
                .containsExactly(new Refusals("", "127.0.0.1", true, Refusals.Request.SUBMIT, "", 1, NOW, NOW));
        assertThat(logs.refusals(NOW + 121_000)).isEmpty();
    }

    @Test
    void wordsInsideAnotherLineAreNoEvent() throws IOException {
        append("SchedLog", "01/15/27 08:00:00 Job 1.0 put on hold: " + denial("ann@x"));

        assertThat(refused()).isEmpty();
    }

    @Test
    void everyLineCountsOnceThroughATornLineAndARotation() throws IOException {
        append("SchedLog", denial("ann@x") + denial("bob@x").substring(0, 40));
        assertThat(refused()).containsExactly("ann@x 1");

        append("SchedLog", denial("bob@x").substring(40));
        Files.move(directory.resolve("SchedLog"), directory.resolve("SchedLog.20270115T080000"));
        append("SchedLog", denial("ann@x"));

        assertThat(refused()).containsExactly("ann@x 2", "bob@x 1");
        assertThat(refused()).containsExactly("ann@x 2", "bob@x 1");
    }

    @Test
    void onlyTheEndOfAFloodIsRead() throws IOException {
        append(
                "SchedLog",
                denial("ann@x") + "01/15/27 08:00:00 Sent ad\n".repeat(LogTail.MOST_BYTES / 20) + denial("bob@x"));

        assertThat(refused()).containsExactly("bob@x 1");
    }
}
