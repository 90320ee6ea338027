package scheddtop.collect.host;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.collect.cedar.Address;
import scheddtop.support.Captures;

/** The cases that a real machine will not produce on request, on a process file system made of plain files. */
class ProcTest {
    private static final Address ADDRESS =
            Address.parse("<127.0.0.1:9618?sock=schedd_10_ab12>").orElseThrow();

    @TempDir
    Path root;

    private Proc proc;

    private void write(String name, String text) throws IOException {
        Files.createDirectories(root.resolve(name).getParent());
        Files.writeString(root.resolve(name), text);
    }

    private void process(int pid, String program, int parent, int uid, int started, String... words)
            throws IOException {
        write(pid + "/stat", pid + " (" + program + ") S " + parent + " 0".repeat(17) + " " + started + " 0 0");
        write(pid + "/status", "Uid:\t" + uid + "\t" + uid + "\n");
        write(pid + "/cmdline", String.join("\0", words));
    }

    @BeforeEach
    void boot() throws IOException {
        proc = new Proc(root);
        write("stat", "btime 1000\n");
        process(10, "condor_master", 1, 0, 0);
        process(11, "condor_schedd", 10, 0, 500, "condor_schedd", "-local-name", "SCHEDD2");
        process(12, "condor_schedd", 10, 0, 500, "condor_schedd");
        write("10/task/10/children", "11 12 ");
    }

    @Test
    void severalScheddsOfOneMasterAreToldApart() {
        assertThat(ScheddProcess.find(proc, ADDRESS, Double.NaN, 1005))
                .get()
                .extracting(ScheddProcess::pid)
                .isEqualTo(12L);
        Address second = Address.parse("<127.0.0.1:9618?sock=schedd2>").orElseThrow();
        assertThat(ScheddProcess.search(
                        proc,
                        new ProcessTable(proc, new Scripts(proc, new Storage())).schedds(Captures.START),
                        second,
                        1005))
                .get()
                .extracting(ScheddProcess::pid)
                .isEqualTo(11L);
    }

    @Test
    void aPidOfAnotherContainerOrOneThatWasReusedIsNotTheSchedd() throws IOException {
        assertThat(ScheddProcess.find(proc, ADDRESS, 12, 90_000)).isEmpty();
        ScheddProcess schedd =
                ScheddProcess.find(proc, ADDRESS, Double.NaN, 1005).orElseThrow();
        process(12, "condor_schedd", 10, 0, 9_999);
        assertThat(schedd.stat(proc)).isEmpty();
    }

    @Test
    void aHiddenProcessCostsOnlyItsFigures() {
        assertThat(ScheddProcess.find(new Proc(root.resolve("hidden")), ADDRESS, 12, 1005))
                .isEmpty();
    }

    @Test
    void aProgramMayHaveAnyName() throws IOException {
        process(20, "a) R 1 (b", 7, 500, 0);
        assertThat(proc.stat(20))
                .get()
                .extracting(ProcessStat::program, ProcessStat::parent)
                .containsExactly("a) R 1 (b", 7L);
    }

    @ParameterizedTest
    @CsvSource({
        "bash, bash -x poll.sh secret, poll.sh",
        "bash, bash -o pipefail poll.sh, poll.sh",
        "python3, python3 -W ignore poll.sh secret, poll.sh",
        "poll.awk, awk -f ./poll.awk secret, ./poll.awk",
        "bash, bash -c poll.sh, ''",
        "bash, bash -lc poll.sh, ''",
        "bash, bash gone.sh poll.sh, ''",
        "python3, python3 -m secret poll.sh, ''",
        "python3, python3 -uc secret poll.sh, ''",
        "perl, perl -e secret poll.sh, ''",
        "perl, perl -lne secret poll.sh, ''",
        "node, node --eval secret poll.sh, ''",
        "mytool, mytool poll.sh, ''"
    })
    void ofAnyonesArgumentsOnlyAFileThatIsRunIsKept(String program, String commandLine, String script)
            throws IOException {
        process(20, program, 1, 500, 0, commandLine.split(" "));
        write("20/cwd/poll.sh", "");
        assertThat(new Scripts(proc, new Storage()).of(proc.stat(20).orElseThrow()))
                .isEqualTo(script);
    }

    @Test
    void aDeadMountIsGivenUpOnAndNotTriedAgainMeanwhile() {
        Storage storage = new Storage();
        assertThat(storage.attempt(() -> new CountDownLatch(1).await(1, TimeUnit.MINUTES)))
                .isEmpty();
        assertThat(storage.attempt(() -> true)).isEmpty();
        storage.close();
    }
}
