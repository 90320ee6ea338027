package scheddtop.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.measure.accounting.ProbeRow;
import scheddtop.support.Captures;
import scheddtop.support.FakeDaemon;
import scheddtop.support.Needs;
import scheddtop.support.Run;

class CommandLineTest {
    private static final String BEFORE = Captures.file("25-submit-storm/before.ad");
    private static final String AFTER = Captures.file("25-submit-storm/after.ad");

    @TempDir
    Path directory;

    private String write(String name, String text) throws IOException {
        return Files.writeString(directory.resolve(name), text).toString();
    }

    private Run withSettings(String toml, String... arguments) throws IOException {
        Files.createDirectories(directory.resolve("scheddtop"));
        write("scheddtop/config.toml", toml);
        return Run.in(Run.plus(Run.BARE, "XDG_CONFIG_HOME", directory.toString()), arguments);
    }

    /** The same storm, by a daemon and a user whose names would be trouble anywhere but in text. */
    private String[] awkward(String... more) throws IOException {
        UnaryOperator<String> rename = name -> Captures.text("25-submit-storm/" + name)
                .replace("Name = \"ap1@lab.test\"", "Name = \"=1+1,\\\"x\\\"\033[2J\u009b|\"")
                .replace("labuser1", "-u\u202e");
        return Stream.concat(
                        Stream.of(write("a", rename.apply("before.ad")), write("b", rename.apply("after.ad"))),
                        Arrays.stream(more))
                .toArray(String[]::new);
    }

    @Test
    void theJsonKeepsItsContract() {
        Run run = Run.of(AFTER, BEFORE, "--format", "json");
        assertThat(run.out()).hasLineCount(1).startsWith("{\"schema\":1,\"time\":\"2026-");
        JsonNode daemon = run.daemon();
        assertThat(daemon.fieldNames())
                .toIterable()
                .contains(
                        "name",
                        "state",
                        "source",
                        "ageSeconds",
                        "replySeconds",
                        "intervalSeconds",
                        "busySeconds",
                        "dutyCycle",
                        "recentDutyCycle",
                        "jobs",
                        "breakdown",
                        "probes",
                        "cause",
                        "findings");
        assertThat(daemon.get("jobs").fieldNames())
                .toIterable()
                .contains("running", "idle", "held", "removed", "total", "unmaterialized", "ageSeconds");
        assertThat(daemon.at("/probes/0").fieldNames()).toIterable().hasSize(15);
        assertThat(daemon.get("source").asText()).isEqualTo("file");
        assertThat(daemon.get("replySeconds").isNull()).isTrue();
        assertThat(daemon.get("dutyCycle").asDouble()).isCloseTo(0.447, within(0.005));
        assertThat(daemon.at("/breakdown/0").toString())
                .startsWith("{\"name\":\"Submits and edits\",\"user\":\"labuser1@lab.test\",\"seconds\":2.53");
        assertThat(daemon.at("/cause").toString())
                .startsWith("{\"kind\":\"submits\",\"user\":\"labuser1@lab.test\",\"share\":0.9");
    }

    @Test
    void theCsvHeaderIsStable() {
        assertThat(Run.of(BEFORE, AFTER, "--format", "csv").out())
                .hasLineCount(2)
                .startsWith(
                        "time,name,qualifier,state,source,age_seconds,interval_seconds,busy_seconds,cause,cause_user,cause_share,findings,duty_cycle_ratio,recent_duty_cycle_ratio,reply_seconds,"
                                + "jobs_running,jobs_idle,jobs_held,jobs_removed,jobs_queued,jobs_unmaterialized,local_jobs_running,local_jobs_idle,scheduler_jobs_running,scheduler_jobs_idle,jobs_age_seconds,"
                                + "submits_per_second,starts_per_second,exits_per_second,commands_per_second,shadows,jobs_running_limit,users,disk_wait_ratio,uploads_waiting,downloads_waiting,memory_bytes,uptime_seconds");
    }

    @ParameterizedTest
    @ValueSource(strings = {"text", "json", "csv", "prometheus"})
    void textFromAdsStaysText(String format) throws IOException {
        String out = Run.of(awkward("--format", format)).out();
        assertThat(out).contains("1+1").doesNotContain("\033", "\u009b", "\u202e");
        if (format.equals("csv")) {
            assertThat(out).contains(",\"'=1+1,\"\"x\"\"?[2J?|\",", ",'-u?@lab.test,");
        }
    }

    @Test
    void promtoolAcceptsTheMetrics() throws IOException {
        Needs.program("promtool", "prometheus");
        Path file = directory.resolve("scheddtop.prom");
        for (String[] arguments : List.of(
                awkward("--format", "prometheus", "--output", file.toString()),
                new String[] {"--demo", "--format", "prometheus", "--output", file.toString()})) {
            assertThat(Run.of(arguments)).isEqualTo(new Run(0, "", ""));
            assertThat(Run.process(Map.of(), "sh", "-c", "promtool check metrics <\"$0\"", file.toString()))
                    .isEqualTo(new Run(0, "", ""));
            assertThat(file)
                    .content()
                    .contains("# TYPE scheddtop_busy_seconds_total counter", "# TYPE scheddtop_duty_cycle_ratio gauge");
        }
        assertThat(directory.toFile().list()).containsExactlyInAnyOrder("a", "b", "scheddtop.prom");
    }

    @Test
    void oneAdHasGaugesAndNoDeltas() {
        JsonNode daemon = Run.piped(
                        Run.BARE, Captures.text("25-formats/schedd.xml").getBytes(UTF_8), "-", "--format", "json")
                .daemon();
        assertThat(daemon.get("dutyCycle").isNull()).isTrue();
        assertThat(daemon.get("recentDutyCycle").asDouble()).isPositive();
        assertThat(daemon.get("reason").asText()).contains("needs two");
    }

    @Test
    void differentDaemonsAreNeverSubtractedEvenUnderOneName() {
        JsonNode daemons = Run.of(BEFORE, Captures.file("23-idle/after.ad"), "--format", "json")
                .json()
                .get("daemons");
        assertThat(daemons)
                .hasSize(2)
                .allMatch(daemon -> daemon.get("busySeconds").isNull());
    }

    @Test
    void attributeCaseChangesNothing() throws IOException {
        UnaryOperator<String> lower = name -> Pattern.compile("(?m)^[^=\n]+=")
                .matcher(Captures.text("25-submit-storm/" + name))
                .replaceAll(match -> Matcher.quoteReplacement(match.group().toLowerCase(Locale.ROOT)));
        assertThat(Run.of(write("a", lower.apply("before.ad")), write("b", lower.apply("after.ad")))
                        .out())
                .isEqualTo(Run.of(BEFORE, AFTER).out());
    }

    @Test
    void aHistoryIsReadAcrossRestartsAndRotation() throws IOException {
        String history = Captures.text("25-history/schedd_daemon_history");
        int middle = history.indexOf("AddressV1", history.length() / 2);
        Run rotated = Run.of(
                write("new", history.substring(middle)),
                write("old", history.substring(0, middle)),
                "--all-intervals",
                "--format",
                "json");
        assertThat(rotated.out())
                .isEqualTo(
                        Run.of(Captures.file("25-history/schedd_daemon_history"), "--all-intervals", "--format", "json")
                                .out());
        assertThat(rotated.reports())
                .hasSize(8)
                .filteredOn(report -> report.at("/daemons/0/state").asText().equals("restarted"))
                .hasSize(2);
    }

    @Test
    void anOldCollectorCopyShowsWhatItHasAndSaysWhatItLacks() throws IOException {
        String old =
                "MyType = \"Scheduler\"\nName = \"old\"\nTotalIdleJobs = 3\nLastHeardFrom = 1400000000\nUpdatesTotal = 5\n\nMyType = \"Accounting\"\nName = \"x\"\n";
        Run run = Run.of(write("old.ad", old));
        assertThat(run.out()).contains("no runtime statistics").containsPattern("old +ok +- +- +3 ");
        assertThat(run.err()).contains("1 Accounting ad");
    }

    @ParameterizedTest
    @ValueSource(strings = {"25-collector", "23-collector", "25-negotiator", "23-negotiator"})
    void otherDaemonsAreOrderedThoughTheirClockStandsStill(String capture) {
        assertThat(Run.of(
                                Captures.file(capture + "/after.ad"),
                                Captures.file(capture + "/before.ad"),
                                "--format",
                                "json")
                        .daemon()
                        .get("intervalSeconds")
                        .asDouble())
                .isBetween(10.0, 11.0);
    }

    @Test
    void everyProbeColumnSortsLargestFirst() {
        for (ProbeRow.Figure figure : ProbeRow.Figure.values()) {
            JsonNode probes = Run.of(
                            BEFORE,
                            AFTER,
                            "-s",
                            figure.name().toLowerCase(Locale.ROOT),
                            "-attrs=JobsSubmitted",
                            "--format",
                            "json")
                    .daemon()
                    .get("probes");
            assertThat(probes.findValues(figure.name()).stream()
                            .filter(JsonNode::isNumber)
                            .map(JsonNode::asDouble))
                    .isNotEmpty()
                    .isSortedAccordingTo(Comparator.reverseOrder());
        }
        assertThat(Run.of(BEFORE, AFTER, "-c", "count", "--attrs", "JobsSubmitted")
                        .out())
                .containsPattern("TotalCt +InstCt +InstRate +AvgRate +CtPctAvg +Item\n +4200 +3800 .* JobsSubmitted\n");
    }

    @Test
    void badInputGetsOneLineWithTheCauseAndTheNextStep() throws IOException {
        Run.of().failsWith(1, "no pool is configured", "-p");
        Run.of("nowhere.ad").failsWith(1, "nowhere.ad: no such file");
        Run.of(directory.toString()).failsWith(1, "directory holds no recording");
        Run.of(write("empty", "")).failsWith(1, "empty");
        Run.of(write("cut", Captures.text("25-idle/after.ad").substring(0, 9_000)))
                .failsWith(1, "cut: line", "cut off");
        Run.of(BEFORE, "-n", "pa1").failsWith(1, "'pa1'", "nearest are ap1@lab.test");
        Run.of(BEFORE, "--output", BEFORE).failsWith(2, "would replace");
        Run.of(BEFORE, "-p", "cm").failsWith(2, "only one of");
        Run.of(BEFORE, "-s", "Nope").failsWith(2, "InstRt");
        Run.of(BEFORE, "--constraint", "A =").failsWith(2, "character 3");
        Run.of("-d", "soon").failsWith(2, "'soon'");
        Run.of("--count", "-1").failsWith(2, "--count");
        Run.of("--nonsense").failsWith(2, "--nonsense");
        Run.of("--addr", "not an address").failsWith(1, "MyAddress");
        Run.of("-p", "cm", "--transport", "tool").failsWith(1, "condor_status");
        try (RandomAccessFile large = new RandomAccessFile(write("large", ""), "rw")) {
            large.setLength(50L << 20);
        }
        Run.of(directory.resolve("large").toString()).failsWith(1, "48 MiB");
    }

    @Test
    void aCollectorThatIsGoneIsNamed() throws IOException {
        FakeDaemon closed = FakeDaemon.answering(List::of);
        closed.close();
        Run.of("-p", closed.address()).failsWith(1, "cannot list the pool", "connection refused", "check the address");
        Run.of("-p", closed.address(), "--record", directory.resolve("x.rec").toString())
                .failsWith(1, "cannot list the pool");
        assertThat(Run.of("check", "-p", closed.address()))
                .extracting(Run::exit, run -> run.out().substring(0, 19))
                .containsExactly(3, "SCHEDDTOP UNKNOWN -");
        assertThat(Run.of("check", "--nonsense").exit()).isEqualTo(3);
        assertThat(Run.of("-p", closed.address(), "doctor").out()).contains("FAIL  collector", "to fix");
    }

    @Test
    void aClosedPipeEndsTheProgramQuietly() {
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        assertThat(Main.run(
                        new ProcessEnvironment(
                                Run.BARE, InputStream.nullInputStream(), closed, new PrintStream(err), () -> false),
                        "--demo",
                        "--count",
                        "0"))
                .isZero();
        assertThat(err.size()).isZero();
    }

    @Test
    void settingsAddColumnsAlertsAndThresholdsHoweverTheFileWasSaved() throws IOException {
        String toml =
                "Delay = 2\n[thresholds]\nsaturated-warning = 0.4\n\n[column.per-shadow]\nexpression = 'JobsSubmitted / 100'\n[alert.flood]\nwhen = 'JobsSubmitted > 10'\nseverity = 'Critical'\nadvice = 'Call them.'\n";
        JsonNode daemon = withSettings("\uFEFF" + toml.replace("\n", "\r\n"), BEFORE, AFTER, "--format", "json")
                .daemon();
        assertThat(daemon.at("/metrics/per-shadow").asInt()).isEqualTo(42);
        assertThat(daemon.get("findings").findValuesAsText("id")).containsExactly("flood", "saturated");
        assertThat(daemon.at("/findings/0/text").asText())
                .isEqualTo("ap1 has JobsSubmitted > 10 (JobsSubmitted is 4200). Call them.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            delay = 5;dealy = 2 | 2 | choose from alert, ascii
            # theme = 1;theme = 'pink' | 2 | high-contrast
            delay = 'soon' | 1 | must be a number
            ;columns = ['duty'] | 2 | duty_cycle
            [keys];quit = 'x';;leave = 'y' | 4 | choose from help, quit
            [keys];quit = 'x';mark = ['x'] | 3 | already given to quit
            [keys];quit = 'Hyper-Q' | 2 | PgUp
            [thresholds];saturated-warning = 85 | 2 | from 0 to 1
            [alert.a];when = 'true';[alert.b];when = '1 +' | 4 | not a ClassAd expression
            [alert.a];advice = 'x' | 2 | also needs when
            delay = 5;theme = dark | 2 | not valid TOML
            """)
    void aMistakeInTheSettingsIsPlacedAndExplained(String toml, int line, String explanation) throws IOException {
        withSettings(toml.replace(';', '\n'), BEFORE).failsWith(2, "config.toml, line " + line + ":", explanation);
    }

    @Test
    void theDemoHoldsSixIncidentsWithTheirCulprits() throws IOException {
        Path demo = Path.of("src/main/resources/scheddtop/store/recording/demo.rec");
        assertThat(Run.of("report", demo.toString(), "--format", "json").json().get("incidents"))
                .allMatch(incident -> incident.get("until").isTextual())
                .filteredOn(incident -> !incident.get("culprits").isEmpty())
                .map(incident -> incident.at("/culprits/0/name").asText())
                .containsExactly("./poll.sh", "condor_submit", "3", "4", "MAX_JOBS_PER_OWNER", "node17.lab.test");
        assertThat(Files.size(demo)).isLessThan(2_500_000);
    }

    @Test
    void aHistoryWithoutProbesSaysWhichReleaseHasThem() throws IOException {
        assertThat(Run.of(write(
                                "history",
                                Captures.text("25-history/schedd_daemon_history")
                                        .replaceAll("(?m)^DC.*\n", "")))
                        .out())
                .contains("only from HTCondor 25.8");
    }

    @Test
    void aUserLearnsWhetherItIsThem() {
        String file = "src/test/resources/incidents/missing-input-25.rec";
        String blamed = Run.of(file, "--format", "json").daemon().get("findings").findValuesAsText("name").stream()
                .filter(name -> name.contains("@"))
                .findAny()
                .orElseThrow();
        assertThat(Run.of(file, "--user", blamed).out())
                .startsWith("Yes, " + blamed)
                .contains("FAILED");
        assertThat(Run.of("src/main/resources/scheddtop/store/recording/demo.rec", "--user", "chem")
                        .out())
                .as("a trouble that has ended")
                .startsWith("chem causes no trouble.");
        assertThat(Run.of(file, "--user", "nobody").out()).startsWith("nobody causes no trouble");
    }

    @Test
    void whyRefusesWhatCannotBeOneJob() {
        Run.of("why", "1.0", "2.0").failsWith(2, "one job, cluster or DAG at a time");
        Run.of("why", "99999999999.0").failsWith(2, "too large to be a job's id");
    }

    @Test
    void aReportGivesTheReasonsThatAReplayDoes() {
        String recording = "src/test/resources/incidents/a-reason-for-each-23.rec";
        assertThat(Run.of("report", recording, "--format", "json")
                        .json()
                        .at("/waiting/0/reasons")
                        .findValuesAsText("text"))
                .hasSize(10)
                .isEqualTo(Run.of(recording, "--format", "json")
                        .daemon()
                        .get("waiting")
                        .findValuesAsText("text"));
        assertThat(Run.of("report", recording).out()).contains("185 jobs wait", "held back by its -maxjobs 2");
        assertThat(Run.of(recording).out()).contains("185 jobs wait", "no machine has HasCuDNN");
    }
}
