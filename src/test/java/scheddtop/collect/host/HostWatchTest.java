package scheddtop.collect.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.classad.Ad;
import scheddtop.collect.evidence.ConfigSource;
import scheddtop.diagnosis.context.Wants;
import scheddtop.measure.stats.Host;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.sample.topic.AuditedUser;
import scheddtop.sample.topic.BusyShadows;
import scheddtop.sample.topic.ClientKind;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.ResourceUser;
import scheddtop.sample.topic.Topic;
import scheddtop.support.Captures;
import scheddtop.support.MockSchedd;
import scheddtop.support.Said;

class HostWatchTest {
    private static final int USER = SavedProc.USER;

    @TempDir
    Path root;

    private final MockSchedd schedd = new MockSchedd();
    private final Storage storage = new Storage();
    private SavedProc proc;
    private HostWatch watch;

    @BeforeEach
    void boot() throws Exception {
        proc = new SavedProc(root);
        Proc files = new Proc(root);
        watch = new HostWatch(
                files,
                new ProcessTable(files, new Scripts(files, storage)),
                storage,
                schedd::now,
                Optional.of(root.resolve("audit").toString()));
        schedd.poll(5);
        scan(false);
    }

    @AfterEach
    void close() {
        storage.close();
    }

    private Said scan(boolean silent, Topic<?, ?>... wanted) throws InterruptedException {
        for (Evidence<?, ?> found : watch.scan(new HostWatch.Task(
                schedd.daemon(),
                schedd.addressOf(Captures.AP1).orElseThrow(),
                new Wants(List.of(wanted), Set.of()),
                silent,
                !silent,
                true))) {
            schedd.take(found.at(schedd.now()).about(Captures.AP1));
        }
        return schedd.said();
    }

    private void busyWithQueries() {
        schedd.poll(
                5,
                "DCSelectWaittime += -4",
                "DCSocketRuntime += 4",
                "DCSocket_QueryJobAdsContinuationRuntime += 4",
                "DCSocket_QueryJobAdsContinuation += 400",
                "DCCommand_QUERY_JOB_ADS += 40",
                "DCCommands += 40");
    }

    /** The ancestors are given outermost first, and have the pids from 20 on. Those after a bar begin anew each time. */
    private Said loop(String ancestors, int parent) throws InterruptedException {
        String[] parts = ancestors.split("\\|", -1);
        int pid = 20;
        for (String process : parts[0].split(";")) {
            proc.process(pid, process, parent, process.matches("cron|sshd") ? 0 : USER);
            parent = pid++;
        }
        for (int turn = 0; turn < 12; turn++) {
            int first = 40 + 2 * turn;
            boolean helper = parts.length > 1;
            if (helper) {
                proc.process(first, parts[1], parent, USER);
            }
            proc.process(first + 1, "condor_q --password hunter2", helper ? first : parent, USER);
            proc.connect(first + 1, USER);
            watch.sampleClients();
            proc.disconnectAll();
            proc.end(first + 1);
            proc.end(first);
        }
        busyWithQueries();
        return scan(false);
    }

    @ParameterizedTest
    @CsvSource({
        "bash ./poll.sh, ./poll.sh, kill 20",
        "bash ./wait.sh|bash ./wait.sh, ./wait.sh, kill 20",
        "watch|sh -c x, watch, kill 20",
        "-bash;bash ./each.sh;xargs, xargs, kill 22",
        "python3 ./notebook;sh -c x, condor_q, kill 21",
        "cron;bash ./poll.sh, ./poll.sh, kill 21",
        "perl -e hunter2, perl, kill 20"
    })
    void theProcessThatRepeatsAClientIsEnded(String ancestors, String culprit, String fix) throws Exception {
        Said said = loop(ancestors, 1);
        assertThat(said.facts()).contains("queries process=" + culprit);
        assertThat(said.fixes()).containsExactly(fix);
        assertThat(said.everything()).doesNotContain("hunter2");
        assertThat(watch.knowsTheLoops()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({
        "sshd;-bash, on pts/4",
        "sshd;-bash|bash ./once.sh, on pts/4",
        "tmux, is a server",
        "supervisord;bash ./poll.sh, is a server"
    })
    void aShellOrAServerIsNamedAndSpared(String ancestors, String fact) throws Exception {
        Said said = loop(ancestors, 1);
        assertThat(said.everything()).contains("queries user=", fact);
        assertThat(said.fixes()).isEmpty();
    }

    @Test
    void theScriptThatMayStartALoopAgainIsNamed() throws Exception {
        assertThat(loop("bash ./keep.sh;bash ./poll.sh", 1).everything()).contains("fix=kill 21", "./keep.sh, pid 20");
    }

    @ParameterizedTest
    @CsvSource({
        "tcp6, 0: 00:1F90 00:0000 0A 00000000:00000000 00:0 0 0 0 77 1",
        "unix, 0: 00000002 00000000 00010000 0001 01 77 /run/portal"
    })
    void aProgramThatListensIsAServer(String table, String row) throws Exception {
        proc.link(20, 5, "socket:[77]");
        proc.write("net/" + table, row);
        Said said = loop("python3 ./portal", 1);
        assertThat(said.facts()).contains("queries fact=server");
        assertThat(said.fixes()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"condor_dagman;bash ./pre.sh, 7", "condor_starter -job-cluster 7 -job-proc 3;bash ./poll.sh, 7.3"})
    void aLoopInAJobIsThatJobs(String ancestors, String job) throws Exception {
        proc.write("20/environ", "A=b\0CONDOR_ID=7.0\0");
        Said said = loop(ancestors, SavedProc.SCHEDD);
        assertThat(said.facts()).contains("queries cluster=7");
        assertThat(said.fixes())
                .singleElement()
                .asString()
                .startsWith("condor_hold -pool ")
                .endsWith(" " + job);
    }

    @Test
    void aClientThatIsSeldomConnectedIsNotBlamedForAHeavyLoad() throws Exception {
        for (int scan = 0; scan < 135; scan++) {
            watch.sampleClients();
        }
        assertThat(loop("watch", 1).facts()).contains("queries fact=perhaps").doesNotContain("user=", "process=");
    }

    private Said stall() throws InterruptedException {
        schedd.take(new Sample.Failure(schedd.now(), Captures.AP1, State.UNRESPONSIVE, schedd.now() - 9_000, "silent"));
        return scan(true);
    }

    private void twoClients() {
        proc.process(30, "condor_q", 1, USER + 1);
        proc.stat(30, "condor_q", 'T', 1, 0, 0);
        proc.connect(30, USER + 1);
        proc.process(31, "condor_submit", 1, USER);
        proc.connect(31, USER);
    }

    @Test
    void ofTwoClientsOnlyTheOneWhoseSocketItPollsIsBlamed() throws Exception {
        twoClients();
        proc.polling(31);
        Said said = stall();
        assertThat(said.facts()).contains("unresponsive process=condor_submit").doesNotContain("condor_q");
        assertThat(said.fixes()).containsExactly("kill 31");
    }

    @Test
    void whereTheSocketIsHiddenAStoppedClientIsOnlyACandidate() throws Exception {
        twoClients();
        Said said = stall();
        assertThat(said.facts()).contains("unresponsive fact=perhaps").doesNotContain("process=", "user=");
        assertThat(said.fixes()).isEmpty();
    }

    @Test
    void aSilentNameServerIsNoClient() throws Exception {
        twoClients();
        proc.link(SavedProc.SCHEDD, 9, "socket:[55]");
        proc.socket("udp", 40_000, 53, "01", 0, 55);
        proc.polling(9);
        assertThat(stall().everything()).contains("name server at 127.0.0.1").doesNotContain("process=", "user=");
    }

    @Test
    void aScheddInItsMainLoopIsIdleWhateverTheKernelCallsThat() throws Exception {
        twoClients();
        proc.write("12/syscall", "270 0x10 0x0 0x0 0x0 0x0 0x0 0x0 0x0");
        proc.write("12/wchan", "0");
        assertThat(stall().everything()).contains("it is idle").doesNotContain("process=");
    }

    @Test
    void aFileThatDoesNotOpenIsNamedWithItsOwner() throws Exception {
        proc.write("12/syscall", "257 0x0 0x2 0x0 0x0 0x0 0x0 0x0 0x0");
        proc.write("12/mem", "xx/nfs/job.log\0secret");
        proc.write("12/status", "Uid:\t0\t" + USER + "\n");
        Said said = stall();
        assertThat(said.facts()).contains("unresponsive file=/nfs/job.log", "unresponsive user=uid " + USER);
        assertThat(said.everything()).doesNotContain("secret");
        assertThat(said.fixes()).isEmpty();
    }

    @Test
    void aStoppedScheddIsLetGoOn() throws Exception {
        proc.stat(SavedProc.SCHEDD, "condor_schedd", 'T', 10, 0, 0);
        assertThat(stall().fixes()).containsExactly("kill -CONT 12");
    }

    @Test
    void theAuditLogNamesAUserWhoEditsFromAnotherMachine() throws Exception {
        proc.write("audit", "");
        scan(false);
        proc.write(
                "audit",
                IntStream.range(0, 5)
                        .mapToObj(i ->
                                "12/31/26 10:00:00 (pid:12) (cid:%d) Command=QMGMT_WRITE_CMD, peer=<10.0.0.1:1>\n12/31/26 10:00:00 (pid:12) (cid:%d) AuthMethod=FS, AuthId=bo, CondorId=bo@x\n"
                                                .formatted(i, i)
                                        + (i == 0 ? "12/31/26 10:00:00 (pid:12) (cid:0) Submitting new job 4.0\n" : ""))
                        .collect(Collectors.joining()));
        schedd.poll(1);
        scan(false);
        assertThat(schedd.daemon()
                        .evidence()
                        .last(AuditedUser.TOPIC)
                        .orElseThrow()
                        .items())
                .containsExactly(new AuditedUser("bo@x", 5, 1, 4, 0));
    }

    /** Keeps changing the files, as a running machine does, for the length of one scan. */
    private void lookWhile(IntConsumer change, Topic<?, ?>... wanted) throws Exception {
        CompletableFuture<Said> looked = CompletableFuture.supplyAsync(() -> {
            try {
                return scan(false, wanted);
            } catch (InterruptedException e) {
                throw new IllegalStateException(e);
            }
        });
        for (int step = 1; !looked.isDone(); step++) {
            change.accept(step);
            Thread.sleep(2);
        }
        looked.get();
    }

    @Test
    void onlyThoseWhoWriteToTheQueueLogsDiskAreItsUsersAndNoDaemonIsSingledOut() throws Exception {
        proc.link(SavedProc.SCHEDD, 4, "/spool/job_queue.log");
        for (int pid : List.of(SavedProc.SCHEDD, 50, 51)) {
            proc.write(pid + "/fdinfo/4", "flags:\t0100001\nmnt_id:\t" + (pid == 51 ? 8 : 7));
            proc.write(pid + "/mountinfo", "7 1 8:1 / /\n8 1 8:2 / /scratch\n");
        }
        proc.process(50, "dd", 1, USER);
        proc.link(50, 4, "/big");
        proc.process(51, "tar", 1, USER);
        proc.link(51, 4, "/scratch/big");
        proc.process(52, "condor_startd", 10, 0);
        lookWhile(
                step -> {
                    List.of(50, 51).forEach(pid -> proc.write(pid + "/io", "write_bytes: " + step * 1_000_000L));
                    proc.stat(52, "condor_startd", 'R', 10, 0, step);
                },
                ResourceUser.CPU,
                ResourceUser.DISK);
        assertThat(schedd.daemon()
                        .evidence()
                        .last(ResourceUser.DISK)
                        .orElseThrow()
                        .items())
                .extracting(ResourceUser::program)
                .containsExactly("dd");
        assertThat(schedd.daemon()
                        .evidence()
                        .last(ResourceUser.CPU)
                        .orElseThrow()
                        .items())
                .extracting(ResourceUser::program, ResourceUser::pids)
                .containsExactly(tuple("condor_startd", List.of()));
    }

    @Test
    void aProgramAndAShadowWhoseConnectionsAreTooBriefToTraceAreFoundByTheirSockets() throws Exception {
        proc.process(60, "python3 ./feeder.py", 1, USER);
        proc.process(61, "condor_shadow -f 9.2", SavedProc.SCHEDD, USER + 1);
        proc.write("12/task/12/children", "61");
        proc.socket("tcp", 31_000, 9618, "01", USER, 5);
        proc.process(62, "python3 ./crawler.py", 1, USER);
        for (int scan = 0; scan < 3; scan++) {
            watch.sampleClients();
        }
        proc.link(60, 4, "socket:[5]");
        lookWhile(
                step -> List.of(60, 61, 62).forEach(pid -> {
                    proc.link(pid, 3, "socket:[" + (1000 + step) + "]");
                    proc.write(pid + "/schedstat", step + " 0 0");
                }),
                BusyShadows.TOPIC);
        assertThat(schedd.daemon()
                        .evidence()
                        .last(ClientKind.TOPIC)
                        .orElseThrow()
                        .items())
                .extracting(ClientKind::script, ClientKind::loopPids)
                .containsExactly(tuple("./feeder.py", List.of(60L)));
        assertThat(schedd.daemon()
                        .evidence()
                        .last(BusyShadows.TOPIC)
                        .orElseThrow()
                        .items())
                .extracting(BusyShadows::cluster)
                .containsExactly(9L);
    }

    @Test
    void aQuestionWaitsForTheClientsAndAnyReportForTheFreeSpace() {
        HostSource source = new HostSource(schedd.requests(), root, Optional.empty(), schedd.faults);
        schedd.add(source);
        schedd.add(new ConfigSource(schedd.requests()));
        schedd.replies = command -> List.of(Captures.with(Ad.EMPTY, "Value = \"" + root + "\""));
        schedd.poll(1);
        assertThat(Host.of(schedd.daemon(), schedd.now())
                        .orElseThrow()
                        .usage()
                        .spool()
                        .total())
                .isPositive();
        busyWithQueries();
        schedd.askWhy();
        assertThat(schedd.daemon()
                        .evidence()
                        .last(ClientKind.TOPIC)
                        .orElseThrow()
                        .summary()
                        .count())
                .isGreaterThanOrEqualTo(20);
        source.close();
        assertThat(schedd.log).isEmpty();
    }
}
