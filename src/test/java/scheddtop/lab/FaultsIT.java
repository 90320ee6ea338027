package scheddtop.lab;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.history.TimeAxis;
import scheddtop.measure.stats.Daemon;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.DaemonId;
import scheddtop.sample.State;
import scheddtop.support.Eventually;
import scheddtop.support.Lab;
import scheddtop.support.Needs;
import scheddtop.support.Run;
import scheddtop.support.Watch;

class FaultsIT {
    /** For its first second a collector has no ad of its own; the second case keeps it so. */
    @ParameterizedTest
    @ValueSource(strings = {"", "COLLECTOR_REQUIREMENTS = MyType =!= \"Collector\""})
    void aWallClockThatIsOffAndThenStepsBendsNoRateAndNoAge(String configuration) throws IOException {
        Path library = Path.of("/usr/lib/x86_64-linux-gnu/faketime/libfaketimeMT.so.1");
        Needs.that(Files.exists(library), "To run them: apt-get install libfaketime");
        try (Lab lab = Lab.up(25, 1, "stock", configuration)) {
            Path offset = Files.writeString(lab.path("offset"), "+3h");
            Map<String, String> skewed = Run.plus(
                    Map.of(),
                    "FAKETIME_TIMESTAMP_FILE",
                    offset.toString(),
                    "FAKETIME_NO_CACHE",
                    "1",
                    "FAKETIME_DONT_FAKE_MONOTONIC",
                    "1",
                    "FAKETIME_FORCE_MONOTONIC_FIX",
                    "0",
                    "XDG_CONFIG_HOME",
                    "/nonexistent");
            // The clock steps back by five hours as soon as the first report is out.
            String script =
                    "LD_PRELOAD=$0 $1 -p $2 -d 0.5 --count 4 --format json | { read -r first; printf '%s\\n' \"$first\"; echo -2h >$3.new; mv $3.new $3; cat; }";
            List<JsonNode> reports = Run.process(
                            skewed,
                            "sh",
                            "-c",
                            script,
                            library.toString(),
                            Tmux.EXECUTABLE,
                            lab.collector(),
                            offset.toString())
                    .reports();

            assertThat(Instant.parse(reports.get(0).get("time").asText()))
                    .isAfter(Instant.now().plus(Duration.ofHours(2)));
            assertThat(Instant.parse(reports.get(3).get("time").asText()))
                    .isBefore(Instant.now().minus(Duration.ofHours(1)));
            assertThat(reports)
                    .hasSize(4)
                    .allSatisfy(report -> Stream.of(
                                    "ageSeconds",
                                    "replySeconds",
                                    "intervalSeconds",
                                    "jobs/ageSeconds",
                                    "pool/adAgeSeconds")
                            .forEach(field -> assertThat(
                                            report.at("/daemons/0/" + field).asDouble(-1))
                                    .as(field)
                                    .isBetween(0.0, 60.0)));
        }
    }

    @Test
    void pollingThatCostsAScheddTooMuchSlowsDownUnlessTheDelayWasChosen() throws IOException {
        String padding = IntStream.range(0, 3_000).mapToObj(i -> "Pad" + i).collect(joining(" "));
        try (Lab lab =
                Lab.up(25, 1, "stock", "SCHEDD_ATTRS = " + padding, padding.replace(" ", " = 1.5\n") + " = 1.5")) {
            String settings =
                    Files.writeString(lab.path("quick.toml"), "delay = 0.1").toString();
            Function<Run, List<JsonNode>> stretches = run -> run.reports().stream()
                    .map(report -> report.at("/daemons/0/stretchedDelaySeconds"))
                    .toList();
            assertThat(stretches.apply(lab.bare("--config", settings, "--count", "8", "--format", "json")))
                    .anyMatch(seconds -> seconds.asDouble() > 0.1);
            assertThat(stretches.apply(lab.bare("-d", "0.1", "--count", "8", "--format", "json")))
                    .allMatch(JsonNode::isNull);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void aFrozenScheddIsAskedOnceAndItsLateAnswerIsUsed(int version) throws Exception {
        try (Lab lab = Lab.up(version, 2, "stock")) {
            try (Watch watch = new Watch(lab)) {
                watch.awaitDeltas("ap1");
                lab.signal("ap1", "STOP");
                watch.awaitState("ap1", State.UNRESPONSIVE);
                Daemon frozen = watch.daemon("ap1");
                long pollsOfOther = watch.daemon("ap2").polls();
                assertThat(frozen.breakdown()).isPresent();
                Eventually.check(() -> assertThat(watch.daemon("ap2").polls()).isGreaterThan(pollsOfOther + 3));
                assertThat(watch.daemon("ap1").replySeconds(watch.now().time())).isGreaterThan(3);

                lab.signal("ap1", "CONT");
                watch.awaitState("ap1", State.OK);
                Daemon thawed = watch.daemon("ap1");
                assertThat(new Change(
                                        frozen.interval().change().after(),
                                        thawed.interval().change().after())
                                .of("DCCommand_QUERY_SCHEDD_ADS"))
                        .isLessThanOrEqualTo(thawed.polls() - frozen.polls() + 1.0);
                assertThat(thawed.history()
                                .series(
                                        Metrics.REPLY,
                                        TimeAxis.ending(watch.now().time(), 600_000, 2)))
                        .satisfies(peaks -> assertThat(Arrays.stream(peaks)
                                        .filter(Double::isFinite)
                                        .max()
                                        .orElseThrow())
                                .isGreaterThan(3));
            }
            lab.signal("ap1", "STOP");
            assertThat(lab.bare("--count", "3", "-d", "0.3", "--format", "json").reports())
                    .hasSize(3)
                    .allSatisfy(report -> assertThat(report.get("daemons").findValuesAsText("state"))
                            .containsExactly("unresponsive", "ok"));
            assertThat(lab.bare("pick").out()).isEqualTo("ap2@lab.test\n");
            Run check = lab.bare("check", "-d", "0.3");
            assertThat(check.exit()).isEqualTo(2);
            assertThat(check.out())
                    .hasLineCount(1)
                    .startsWith("SCHEDDTOP CRITICAL - ")
                    .contains("ap1 has not answered", " | 'ap1@lab.test_duty'=U;85;95;0;100");
        }
    }

    @Test
    void fiftyFrozenAmongTwoHundredDoNotDelayTheRest() throws Exception {
        try (Lab lab = Lab.up(25, 200, "stock", "SCHEDD_INTERVAL = 300");
                Watch watch = new Watch(lab)) {
            watch.setDelay(Duration.ofSeconds(1));
            Eventually.check(
                    () -> assertThat(watch.now().daemons()).hasSize(200).allMatch(daemon -> daemon.polls() > 1));
            List<String> frozen =
                    IntStream.rangeClosed(1, 50).mapToObj(i -> "ap" + 4 * i).toList();
            frozen.forEach(name -> lab.signal(name, "STOP"));
            Eventually.check(() -> assertThat(watch.now().daemons())
                    .filteredOn(daemon -> daemon.state() != State.OK)
                    .allMatch(daemon -> daemon.state() == State.UNRESPONSIVE)
                    .map(daemon -> daemon.id().shortName())
                    .containsExactlyInAnyOrderElementsOf(frozen));

            Map<DaemonId, Long> polls =
                    watch.now().daemons().stream().collect(Collectors.toMap(Daemon::id, Daemon::polls));
            Eventually.check(() -> assertThat(watch.now().daemons())
                    .filteredOn(daemon -> daemon.state() == State.OK && daemon.polls() >= polls.get(daemon.id()) + 3)
                    .hasSize(150));
            // A monitor that is started in the middle of it all gets through as well.
            Eventually.check(() -> assertThat(
                            lab.bare("-d", "1", "--format", "json").json().get("daemons"))
                    .filteredOn(daemon -> daemon.get("dutyCycle").isNumber())
                    .hasSize(150));
        }
    }

    @Test
    void aScheddThatRefusesIsAskedEverLessOften() throws IOException {
        try (Lab lab = Lab.up(25, 2, "stock", "SCHEDD2.DENY_READ = *")) {
            Run run = lab.bare(
                    "-d",
                    "0.2",
                    "--count",
                    "16",
                    "--format",
                    "json",
                    "--log",
                    lab.path("debug.log").toString());
            assertThat(run.reports().get(15).get("daemons").findValuesAsText("state"))
                    .containsExactly("ok", "denied");
            Map<Boolean, Long> queries = lab.read("debug.log")
                    .lines()
                    .filter(line -> line.contains(" SCHEDD"))
                    .collect(Collectors.partitioningBy(line -> line.contains("denied"), Collectors.counting()));
            assertThat(queries.get(true)).isBetween(2L, queries.get(false) / 2);
        }
    }

    @Test
    void aScheddFrozenBehindTheToolIsUnresponsiveAndTheToolEndsWithTheMonitor() throws IOException {
        try (Lab lab = Lab.up(25, 2, "stock")) {
            lab.signal("ap1", "STOP");
            Run run = Run.in(lab.environment(), "--transport", "tool", "-d", "0.3", "--count", "3", "--format", "json");
            assertThat(run.reports().get(2).get("daemons").findValuesAsText("state"))
                    .containsExactly("unresponsive", "ok");
            Eventually.check(() -> assertThat(ProcessHandle.current().descendants())
                    .noneMatch(process -> process.info().command().orElse("").endsWith("condor_status")));
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void daemonsThatComeAndGoAreStatesAndNeverAnExit(int version) throws Exception {
        try (Lab lab = Lab.up(version, 3, "stock")) {
            lab.turn("off", "SCHEDD3");
            Eventually.check(() -> assertThat(lab.addressOf("ap3")).isEmpty());
            try (Watch watch = new Watch(lab)) {
                watch.awaitDeltas("ap2");
                assertThat(watch.now().daemons()).hasSize(2);
                lab.turn("on", "SCHEDD3");
                lab.turn("off", "SCHEDD2");
                watch.awaitState("ap2", State.MISSING);
                watch.awaitDeltas("ap3");

                lab.turn("on", "SCHEDD2");
                Eventually.check(() -> assertThat(watch.now().notesOf(watch.daemon("ap2")))
                        .map(Finding::id)
                        .contains("restarted"));
                watch.awaitDeltas("ap2");

                lab.turn("off", "COLLECTOR");
                Eventually.check(
                        () -> assertThat(watch.now().pools().get(0).lost()).isNotEmpty());
                long polls = watch.daemon("ap1").polls();
                Eventually.check(() -> assertThat(watch.daemon("ap1").polls()).isGreaterThan(polls + 1));
                assertThat(watch.now().daemons()).hasSize(3).allMatch(daemon -> daemon.state() == State.OK);
            }
        }
    }

    @Test
    void aScheddThatLeftIsForgottenUnlessItIsExpected() throws IOException {
        try (Lab lab = Lab.up(25, 3, "stock")) {
            Path settings =
                    Files.writeString(lab.path("settings.toml"), "forget-after = \"1s\"\nexpected = [\"ap3\"]\n");
            Process monitor = new ProcessBuilder(
                            Tmux.EXECUTABLE,
                            "-p",
                            lab.collector(),
                            "--config",
                            settings.toString(),
                            "-d",
                            "0.3",
                            "--count",
                            "300",
                            "--output",
                            lab.path("report").toString())
                    .start();
            try {
                Eventually.check(() -> assertThat(lab.path("report")).content().contains("3 access points"));
                lab.turn("off", "SCHEDD2");
                lab.turn("off", "SCHEDD3");
                Eventually.check(() -> assertThat(lab.read("report"))
                        .contains("2 access points, 1 in trouble")
                        .containsPattern("ap3@lab.test +missing")
                        .doesNotContain("ap2"));
            } finally {
                monitor.destroyForcibly();
            }
        }
    }

    /** Where nobody can be authenticated for reading, the schedd gives no user records. */
    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void theFurtherQueriesRaiseNoFindingAndLeaveNoNoiseInTheLog(int version) throws IOException {
        try (Lab lab = Lab.up(version, 1, "stock", "SCHEDD.SEC_READ_AUTHENTICATION_METHODS = MUNGE")) {
            lab.submit("ap1", 2, "hold=true");
            assertThat(lab.bare("-d", "0.2", "--count", "15", "--format", "json")
                            .reports())
                    .allSatisfy(report ->
                            assertThat(report.at("/daemons/0/findings")).isEmpty());
            assertThat(lab.read("log/SchedLog")
                            .lines()
                            .filter(line -> line.matches(".*\\b(DENIED|DC_AUTHENTICATE|ERROR)\\b.*")))
                    .isEmpty();
        }
    }
}
