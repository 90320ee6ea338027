package scheddtop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Monitor;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Source;
import scheddtop.show.report.CheckResult;
import scheddtop.show.report.PrometheusReport;
import scheddtop.show.report.WhyReport;
import scheddtop.store.recording.DirectoryRecorder;
import scheddtop.support.Captures;
import scheddtop.support.FakeDaemon;
import scheddtop.support.Run;

/** The commands that answer once, against a collector and a schedd that replay a capture. */
class OneShotTest {
    private final AtomicInteger polls = new AtomicInteger();
    private FakeDaemon schedd;
    private FakeDaemon collector;

    private void pool(String capture, String... changes) {
        Ad before = Captures.ad(capture + "/before.ad");
        Ad after = Captures.ad(capture + "/after.ad");
        schedd = FakeDaemon.answering(
                () -> List.of(Captures.with(Captures.repeated(before, after, polls.incrementAndGet()), changes)));
        schedd.setOtherReply(out -> out.write(FakeDaemon.packet(true, "20000\00020000\000a file\0".getBytes(UTF_8))));
        collector =
                FakeDaemon.answering(() -> List.of(Captures.with(after, "MyAddress = \"" + schedd.address() + "\"")));
    }

    private Run run(String command) {
        return Run.of(command, "-p", collector.address(), "-d", "0.1", "--timeout", "2");
    }

    @AfterEach
    void close() throws IOException {
        schedd.close();
        collector.close();
    }

    @Test
    void aHealthyAccessPointIsOkAndPicked() {
        pool("25-idle");
        assertThat(run("check"))
                .extracting(Run::exit, check -> check.out().split(" \\| ")[0])
                .containsExactly(0, "SCHEDDTOP OK - 1 access point");
        assertThat(run("pick").out()).isEqualTo("ap1@lab.test\n");
    }

    @Test
    void aFullOneIsCriticalAndNotPicked() {
        pool("25-idle", "ShadowsRunning = 10000", "TotalIdleJobs = 20000");
        assertThat(run("check").exit()).isEqualTo(2);
        run("pick").failsWith(1, "no access point is fit");
    }

    @Test
    void oneWhoseLimitComesLateIsNotPickedBeforeItDoes() {
        pool("25-idle", "TotalJobAds = 100", "TotalIdleJobs = 100");
        AtomicInteger requests = new AtomicInteger();
        schedd.setOtherReply(out -> {
            Thread.sleep(requests.getAndIncrement() == 0 ? 1_800 : 0);
            out.write(FakeDaemon.packet(true, "100\000100\000a file\0".getBytes(UTF_8)));
        });
        assertThat(Run.of("pick", "-p", collector.address(), "-d", "0.1", "--explain")
                        .out())
                .contains("full: 100 of 100 jobs in the queue");
    }

    @Test
    void aCipherThatWeLackGoesToTheTool(@TempDir Path bin) throws IOException {
        pool("25-idle");
        schedd.setPolicy("ECDHPublicKey = \"AAAA\"", "CryptoMethods = \"BLOWFISH\"");
        Files.setPosixFilePermissions(
                Files.writeString(
                        bin.resolve("condor_status"),
                        "#!/bin/sh\n/bin/cat '"
                                + Path.of(Captures.file("25-idle/after.ad")).toAbsolutePath() + "'\n"),
                PosixFilePermissions.fromString("rwx------"));
        assertThat(Run.in(
                                Run.plus(Run.BARE, "PATH", bin.toString()),
                                "-p",
                                collector.address(),
                                "-d",
                                "0.1",
                                "--format",
                                "json")
                        .daemon()
                        .get("source")
                        .asText())
                .isEqualTo("direct");
        assertThat(run("check").out()).contains("older than AES");
    }

    @ParameterizedTest
    @CsvSource({
        "0.01,'UNKNOWN - 1 access point. ap1 was not measured, as there was no time for a second sample.'",
        "3.3,WARNING - 1 access point. ap1 answers too slowly to be measured in time."
    })
    void aSingleAnswerIsNotOk(double replySeconds, String verdict) {
        pool("25-idle");
        Monitor monitor = new Monitor(Captures.criteria());
        monitor.accept(new Sample.Reading(
                Captures.at(0),
                Captures.schedd("ap1@lab.test"),
                Source.DIRECT,
                Captures.ad("25-idle/after.ad"),
                List.of(),
                new Poll(replySeconds, "", Double.NaN, Double.NaN, Double.NaN)));
        assertThat(CheckResult.of(monitor.poolStatus(Captures.at(1)), Map.of()).line())
                .startsWith("SCHEDDTOP " + verdict + " |");
    }

    @Test
    void aShortTimeoutStillMeasures() {
        pool("25-idle");

        assertThat(Run.of("check", "-p", collector.address(), "--timeout", "4").out())
                .startsWith("SCHEDDTOP OK")
                .doesNotContain("duty'=U");
    }

    @Test
    void aLimitThatCannotBeReadIsSaidToBeUnknown() {
        pool("25-idle");
        schedd.setOtherReply(out -> {});

        assertThat(Run.of("pick", "-p", collector.address(), "-d", "0.1", "--explain")
                        .out())
                .contains("unknown headroom");
        assertThat(run("check").out()).contains("MAX_JOBS_SUBMITTED could not be read");
    }

    @Test
    void theBestDoesNotLoseARaceToAWorseOne() throws IOException {
        pool("25-idle");
        AtomicInteger requests = new AtomicInteger();
        schedd.setOtherReply(out -> {
            Thread.sleep(requests.getAndIncrement() == 0 ? 1_800 : 0);
            out.write(FakeDaemon.packet(true, "20000\00020000\000a file\0".getBytes(UTF_8)));
        });
        Ad worse =
                Captures.with(Captures.ad("25-idle/after.ad"), "Name = \"worse\"", "RecentDaemonCoreDutyCycle = 0.8");
        try (FakeDaemon other = FakeDaemon.answering(() -> List.of(worse))) {
            assertThat(Run.of("pick", "--addr", schedd.address(), "--addr", other.address(), "-d", "0.1")
                            .out())
                    .isEqualTo("ap1@lab.test\n");
        }
    }

    @Test
    void whyAnswersForTheOneThatWasNamed() {
        pool("25-idle");

        assertThat(Run.of("why", "ap1", "-p", collector.address(), "-d", "0.1", "--timeout", "3")
                        .out())
                .contains("ap1")
                .doesNotContain("None of");
        assertThat(new WhyReport(true).render(Captures.poolStatus("25-idle"))).startsWith("Nothing is wrong with ap1");
        Run.of("why", "ap9", "-p", collector.address()).failsWith(1, "ap9");
    }

    @Test
    void whyRecordsItsEvidenceForItsOwnerAlone(@TempDir Path directory) throws IOException {
        pool("25-submit-storm");
        Path file = directory.resolve("why.rec");

        Run why = Run.of(
                "why",
                "-p",
                collector.address(),
                "-d",
                "0.1",
                "--timeout",
                "3",
                "--format",
                "json",
                "--record",
                file.toString());

        assertThat(why.daemon().at("/cause/kind").asText()).isEqualTo("submits");
        assertThat(Run.of(file.toString(), "--format", "json")
                        .daemon()
                        .at("/cause/kind")
                        .asText())
                .isEqualTo("submits");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rw-------");
    }

    @Test
    void checkTakesAPluginsOptions() {
        pool("25-idle");

        assertThat(Run.of("check", "-V")).isEqualTo(Run.of("--version"));
        assertThat(Run.of("check", "-p", collector.address(), "-d", "60", "-t", "2")
                        .out())
                .startsWith("SCHEDDTOP UNKNOWN");
    }

    @Test
    void theHandlerSeriesNameTwentyUsers() {
        pool("25-idle");
        Monitor monitor = new Monitor(Captures.criteria());
        Ad ad = Captures.with(
                Captures.ad("25-submit-storm/after.ad"),
                IntStream.range(0, 30)
                        .mapToObj(user -> "DIAG_CCSu" + user + "@lab.test_handle_q = 0.001")
                        .toArray(String[]::new));
        monitor.accept(Captures.reading(Captures.AP1, 0, ad));

        String metrics = new PrometheusReport().render(monitor.poolStatus(Captures.at(0)));

        assertThat(Pattern.compile("handler_seconds_total.*user=\"(.+)\"")
                        .matcher(metrics)
                        .results()
                        .map(series -> series.group(1))
                        .distinct())
                .hasSize(21)
                .contains("labuser1@lab.test", "(others)");
    }

    /** Ten minutes of a recorder's, in the last of which thousands of jobs were held. The schedd goes on from there. */
    private Map<String, String> recorded(Path directory, String pool, long endsAgoMillis) throws IOException {
        Ad before = Captures.ad("25-idle/before.ad");
        Ad after = Captures.ad("25-idle/after.ad");
        long end = System.currentTimeMillis() - endsAgoMillis;
        try (DirectoryRecorder recorder = new DirectoryRecorder(directory, DirectoryRecorder.USUAL_CAP)) {
            for (int poll = 0; poll <= 120; poll++) {
                long time = end - 5_000L * (120 - poll);
                recorder.accept(new Sample.Listing(time, pool, Double.NaN, Map.of(), List.of()));
                recorder.accept(new Sample.Reading(
                        time,
                        Captures.AP1,
                        Source.DIRECT,
                        Captures.with(
                                Captures.repeated(before, after, poll), "TotalHeldJobs = " + (poll < 110 ? 0 : 5_000)),
                        List.of(),
                        Poll.NONE));
            }
        }
        polls.set(121);
        return Run.plus(Run.BARE, "SCHEDDTOP_RECORDINGS", directory.toString());
    }

    @Test
    void besideARecorderOnePollFindsWhatNeedsMinutes(@TempDir Path directory) throws IOException {
        pool("25-idle", "TotalHeldJobs = 5000", "TotalJobAds = 5000");

        Run check = Run.in(
                recorded(directory, collector.address(), 2_000),
                "check",
                "-p",
                collector.address(),
                "-d",
                "600",
                "-t",
                "20");

        assertThat(check.out()).startsWith("SCHEDDTOP WARNING").contains("held").doesNotContain("duty'=U");
    }

    @ParameterizedTest
    @CsvSource({"another.example.org,2000", ",120000"})
    void aRecordingOfAnotherPoolOrOfEarlierIsNotUsed(String pool, long endsAgoMillis, @TempDir Path directory)
            throws IOException {
        pool("25-idle", "TotalHeldJobs = 5000", "TotalJobAds = 5000");
        Map<String, String> environment = recorded(directory, pool == null ? collector.address() : pool, endsAgoMillis);

        assertThat(Run.in(environment, "check", "-p", collector.address(), "-d", "0.1")
                        .out())
                .startsWith("SCHEDDTOP OK");
    }

    @Test
    void aScheddThatWasWellInTheRecordingIsStillAsked(@TempDir Path directory) throws IOException {
        pool("25-idle");
        Map<String, String> environment = recorded(directory, collector.address(), 2_000);
        schedd.setReply(out -> {});

        Run.in(environment, "pick", "-p", collector.address()).failsWith(1, "no access point is fit");
    }
}
