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
import scheddtop.support.Captures;
import scheddtop.support.FakeDaemon;
import scheddtop.support.Run;

/** The commands that answer once, against a collector and a schedd that replay a capture. */
class OneShotTest {
    private FakeDaemon schedd;
    private FakeDaemon collector;

    private void pool(String capture, String... changes) {
        Ad before = Captures.ad(capture + "/before.ad");
        Ad after = Captures.ad(capture + "/after.ad");
        AtomicInteger polls = new AtomicInteger();
        schedd = FakeDaemon.answering(
                () -> List.of(Captures.with(Captures.repeated(before, after, polls.incrementAndGet()), changes)));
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
        pool("25-idle", "ShadowsRunning = 10000", "TotalIdleJobs = 5");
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
        "0.01,OK - 1 access point",
        "3.3,WARNING - 1 access point. ap1 answers too slowly to be measured in time."
    })
    void aSingleLateAnswerIsNotOk(double replySeconds, String verdict) {
        pool("25-idle");
        Monitor monitor = new Monitor(Captures.criteria());
        monitor.accept(new Sample.Reading(
                Captures.at(0),
                Captures.schedd("ap1@lab.test"),
                Source.DIRECT,
                Captures.ad("25-idle/after.ad"),
                List.of(),
                new Poll(replySeconds, "", Double.NaN, Double.NaN, Double.NaN)));
        assertThat(CheckResult.of(monitor.assess(Captures.at(1)), Map.of()).line())
                .startsWith("SCHEDDTOP " + verdict + " |");
    }
}
