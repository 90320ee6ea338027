package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.collect.cedar.Address;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.PoolSide;
import scheddtop.support.Eventually;
import scheddtop.support.FakeDaemon;
import scheddtop.support.Lab;
import scheddtop.support.Run;
import scheddtop.support.Watch;

class PollingIT {
    private static final String[] QUICK_JSON = {"-d", "0.3", "--format", "json"};

    private static String[] quick(String... more) {
        return Stream.concat(Arrays.stream(QUICK_JSON), Arrays.stream(more)).toArray(String[]::new);
    }

    private static void isLive(Run run, int daemons) {
        assertThat(run.json().get("daemons")).as(run.out()).hasSize(daemons).allSatisfy(daemon -> {
            assertThat(daemon.get("state").asText() + " " + daemon.get("source").asText())
                    .isEqualTo("ok direct");
            assertThat(daemon.get("breakdown").findValues("seconds").stream()
                            .mapToDouble(JsonNode::asDouble)
                            .sum())
                    .isPositive()
                    .isCloseTo(daemon.get("busySeconds").asDouble(), withinPercentage(1));
        });
    }

    @ParameterizedTest
    @CsvSource({"25,stock", "25,open", "23,stock", "23,open"})
    void aPoolIsPolledWithOneSessionForEachSchedd(int version, String security) throws IOException {
        try (Lab lab = Lab.up(version, 2, security, "SCHEDD_DEBUG = D_SECURITY")) {
            Run run = lab.bare(quick("--count", "4"));
            isLive(run, 2);
            assertThat(run.reports())
                    .hasSize(4)
                    .allSatisfy(
                            report -> assertThat(report.findValues("findings")).allMatch(JsonNode::isEmpty));
            assertThat(Pattern.compile("(?i)resuming session")
                            .matcher(lab.read("log/SchedLog"))
                            .results()
                            .count())
                    .isGreaterThanOrEqualTo(5);
            isLive(Run.in(lab.environment(), quick("--transport", "native")), 2);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void everyWayOfFindingADaemonWorks(int version) throws IOException {
        try (Lab lab = Lab.up(version, 2, "stock");
                FakeDaemon silent = new FakeDaemon(out -> Thread.sleep(60_000))) {
            isLive(lab.bare(quick("-n", "AP2")), 1);
            isLive(lab.bare(quick("--constraint", "Name == \"ap2@lab.test\" && TotalIdleJobs < 1")), 1);
            lab.bare("-n", "ap3").failsWith(1, "ap1@lab.test, ap2@lab.test");
            assertThat(Run.of(quick("--addr", lab.addressOf("ap2")))
                            .daemon()
                            .get("name")
                            .asText())
                    .isEqualTo("ap2@lab.test");
            assertThat(Run.of(quick("--addr", lab.collector())).err()).contains("is a collector");
            isLive(Run.of(quick("-p", silent.address() + "," + lab.collector())), 2);
            isLive(Run.in(lab.environment(), quick("--transport", "tool")), 2);
            isLive(
                    Run.in(
                            lab.environment(),
                            quick(
                                    "--priority-port",
                                    "--log",
                                    lab.path("debug.log").toString())),
                    2);
            assertThat(lab.read("debug.log"))
                    .contains(Address.parse(lab.read("spool/.schedd_address.super")
                                    .lines()
                                    .findFirst()
                                    .orElseThrow())
                            .orElseThrow()
                            .toString());

            for (String type : List.of("-collector", "--negotiator", "--startd")) {
                Eventually.check(() -> isLive(lab.bare(quick(type)), 1));
            }
            Eventually.check(() -> assertThat(lab.bare(quick("--master")).out()).contains("STATISTICS_TO_PUBLISH"));

            lab.turn("off", "COLLECTOR");
            Eventually.check(() -> assertThat(Run.in(lab.environment(), quick())
                            .json()
                            .at("/pools/0/state")
                            .asText())
                    .isEqualTo("unreachable"));
            isLive(Run.in(lab.environment(), quick()), 1);
        }
    }

    @Test
    void aScheddThatFlocksCountsOnceAndANamesakeSeparately() throws IOException {
        try (Lab other = Lab.up(25, 1, "open");
                Lab home = Lab.up(25, 2, "open")) {
            String ad = home.as("condorlab", "condor_status", "-schedd", "ap2@lab.test", "-long");
            Files.writeString(other.path("flocked.ad"), ad + "\n");
            other.as(
                    "condorlab",
                    "condor_advertise",
                    "UPDATE_SCHEDD_AD",
                    other.path("flocked.ad").toString());
            Eventually.check(() -> assertThat(other.addressOf("ap2")).isEqualTo(home.addressOf("ap2")));

            Run run = Run.of(quick("-p", home.collector(), "-p", other.collector()));
            isLive(run, 3);
            assertThat(run.json().get("daemons"))
                    .map(daemon -> daemon.get("name").asText() + " "
                            + daemon.get("qualifier").asText())
                    .containsExactly("ap1@lab.test null", "ap1@lab.test " + other.collector(), "ap2@lab.test null");
        }
    }

    @Test
    void aScheddInOurPrivateNetworkNeedsNoBroker() throws IOException {
        try (Lab lab = Lab.up(
                25,
                2,
                "stock",
                "SCHEDD2.USE_SHARED_PORT = false",
                "SCHEDD2.CCB_ADDRESS = $(COLLECTOR_HOST)",
                "SCHEDD2.PRIVATE_NETWORK_NAME = inside")) {
            Eventually.check(() -> assertThat(lab.addressOf("ap2")).contains("CCBID", "PrivNet=inside"));
            String[] arguments = quick("-p", lab.collector(), "-n", "ap2");
            isLive(Run.in(Run.plus(Run.BARE, "_CONDOR_PRIVATE_NETWORK_NAME", "inside"), arguments), 1);
            assertThat(Run.in(Run.plus(Run.BARE, "_CONDOR_PRIVATE_NETWORK_NAME", "other"), arguments)
                            .daemon()
                            .get("reason")
                            .asText())
                    .contains("broker");
        }
    }

    @Test
    void aPoolOnIpv6IsReachedAndAuthenticatedTo() throws IOException {
        try (Lab lab = Lab.up(25, 1, "fs", "ENABLE_IPV6 = true", "NETWORK_INTERFACE = 127.0.0.1, ::1")) {
            String v6 = lab.addressOf("ap1")
                    .replaceFirst("<[^?]*\\?addrs=[^&]*", "<" + lab.collector().replace("127.0.0.1", "[::1]") + "?x");
            isLive(Run.of(quick("--addr", v6)), 1);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void totalsCarryTheirTrueAgeWhileRatesAndCausesAreLive(int version) throws Exception {
        try (Lab lab = Lab.up(
                version,
                1,
                "stock",
                "SCHEDD_INTERVAL = 300",
                "SCHEDD_MIN_INTERVAL = 300",
                "SUBMIT_SEND_RESCHEDULE = false")) {
            Thread.sleep(3_000);
            Process storm = lab.start(
                    "labuser1",
                    "timeout",
                    "60",
                    "sh",
                    "-c",
                    "while " + String.join(" ", Lab.submission("ap1", 200, "hold=true")) + "; do :; done");
            try (Watch watch = new Watch(lab)) {
                Eventually.check(() -> {
                    Daemon daemon = watch.daemon("ap1");
                    assertThat(Metrics.SUBMIT_RATE.read(daemon, 0)).isGreaterThan(100);
                    assertThat(watch.now().causeInBrief(daemon))
                            .isEqualTo(version == 25 ? "submits: labuser1" : "submits");
                });
                double heard =
                        Double.parseDouble(lab.as("condorlab", "condor_status", "-schedd", "-af", "LastHeardFrom"));
                long now = watch.now().time();
                assertThat((now - watch.daemon("ap1").totals().countedAt()) / 1000)
                        .isGreaterThan(2)
                        .isCloseTo(now / 1000.0 - heard, within(2.1));
                assertThat(PoolSide.of(watch.daemon("ap1"), List.of(), now).adAgeSeconds())
                        .isCloseTo(now / 1000.0 - heard, within(2.1));
                assertThat(watch.daemon("ap1").totals().ad().number("TotalHeldJobs"))
                        .isZero();
                Eventually.check(() -> assertThat(Metrics.HELD.read(watch.daemon("ap1"), now))
                        .as("from user records")
                        .isGreaterThanOrEqualTo(200));
            } finally {
                storm.destroy();
            }
        }
    }

    @Test
    void aRecordingReplaysAsTheLiveRunWas() throws IOException {
        try (Lab lab = Lab.up(25, 2, "stock", "SCHEDD_MIN_INTERVAL = 1")) {
            lab.submit("ap1", 3);
            Eventually.check(() -> assertThat(lab.bare(quick("-n", "ap1"))
                            .daemon()
                            .at("/submitters/0/name")
                            .asText())
                    .isEqualTo("labuser1@lab.test"));
            String file = lab.path("run.rec").toString();
            JsonNode live = lab.bare("-d", "1", "--format", "json", "--slots", "--record", file)
                    .json();
            JsonNode replayed = Run.of(file, "--format", "json").json();
            for (String field :
                    List.of("breakdown", "probes", "cause", "findings", "submitters", "dutyCycle", "capacity")) {
                assertThat(replayed.findValues(field)).isNotEmpty().isEqualTo(live.findValues(field));
            }
            assertThat(lab.read("run.rec")).doesNotContainIgnoringCase("Capability");
            lab.bare("record", file).failsWith(1, "never overwritten");
            assertThat(lab.bare("record", file + "2", "-d", "0.2", "--count", "3")
                            .exit())
                    .isZero();
            assertThat(Run.of(file + "2", "--all-intervals", "--format", "json").reports())
                    .hasSize(3);
            assertThat(Run.in(lab.environment(), "-H", "--format", "json")
                            .daemon()
                            .get("source")
                            .asText())
                    .isEqualTo("file");
        }
    }

    /** An HTCondor-CE has a configuration file and a port of its own. */
    @Test
    void aCollectorIsFoundOnThePortThatItsConfigurationGives() throws IOException {
        try (Lab lab = Lab.up(25, 1, "stock")) {
            Path own = Files.writeString(
                    lab.path("ce_config"),
                    lab.read("condor_config") + "\nCOLLECTOR_HOST = 127.0.0.1\nCOLLECTOR_PORT = "
                            + lab.collector().split(":")[1] + "\n");
            Run run = Run.in(Run.plus(lab.environment(), "CONDOR_CONFIG", own.toString()), quick());
            isLive(run, 1);
            assertThat(run.json().at("/pools/0/state").asText()).isEqualTo("ok");
        }
    }

    @Test
    void aToolThatFloodsStandardErrorHangsNothing() throws IOException {
        try (Lab lab = Lab.up(25, 1, "stock")) {
            Path noisy = Files.writeString(
                    Files.createDirectory(lab.path("bin")).resolve("condor_status"),
                    "#!/bin/sh\nhead -c 3000000 /dev/zero | tr '\\0' x >&2\nexec "
                            + Lab.tools(25).resolve("condor_status") + " \"$@\"\n");
            Files.setPosixFilePermissions(noisy, PosixFilePermissions.fromString("rwx------"));
            isLive(
                    Run.in(
                            Run.plus(
                                    lab.environment(),
                                    "PATH",
                                    noisy.getParent() + ":" + lab.environment().get("PATH")),
                            quick("--transport", "tool")),
                    1);
        }
    }

    @Test
    void theRecorderCarriesOnAcrossACrashAndRefusesASecondWriter() throws Exception {
        try (Lab lab = Lab.up(25, 1, "stock")) {
            String directory = lab.path("recordings") + "/";
            Process first = new ProcessBuilder(
                            Tmux.EXECUTABLE, "record", directory, "-p", lab.collector(), "-d", "0.2", "--count", "500")
                    .start();
            try {
                Eventually.check(() ->
                        assertThat(Run.of(directory, "--format", "json").out()).containsPattern("\"dutyCycle\":\\d"));
                lab.bare("record", directory).failsWith(1, "another scheddtop is recording there");
            } finally {
                first.destroyForcibly().waitFor();
            }
            lab.submit("ap1", 500, "hold=true");
            assertThat(lab.bare("record", directory, "-d", "0.2", "--count", "3")
                            .exit())
                    .isZero();
            assertThat(lab.path("recordings").toFile().list((folder, name) -> name.endsWith(".rec")))
                    .hasSize(2);
            // The counters go on while nobody records, so the submit in between is not lost.
            assertThat(Run.of("report", directory).out())
                    .startsWith("No incident at 1 access point")
                    .contains("By user: labuser1");
        }
    }

    @Test
    void anExporterOutlivesAFailedWrite() throws Exception {
        try (Lab lab = Lab.up(25, 1, "stock")) {
            Path file = Files.createDirectory(lab.path("metrics")).resolve("scheddtop.prom");
            Process exporter = new ProcessBuilder(
                            Tmux.EXECUTABLE,
                            "-p",
                            lab.collector(),
                            "-d",
                            "0.2",
                            "--count",
                            "500",
                            "--format",
                            "prometheus",
                            "--output",
                            file.toString())
                    .redirectError(lab.path("warnings").toFile())
                    .start();
            try {
                Eventually.check(() -> assertThat(file).exists());
                Files.move(file.getParent(), lab.path("away"));
                Eventually.check(() -> assertThat(lab.read("warnings")).contains("trying again"));
                Files.createDirectory(file.getParent());
                Eventually.check(
                        () -> assertThat(lab.read("warnings")).hasLineCount(2).contains("this is over"));
                assertThat(file).content().containsPattern("\nscheddtop_report_timestamp_seconds \\d{10}\n");
            } finally {
                exporter.destroyForcibly().waitFor();
            }
        }
    }
}
