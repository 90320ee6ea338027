package scheddtop.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Source;
import scheddtop.sample.topic.ConfigValue;
import scheddtop.store.recording.DirectoryRecorder;
import scheddtop.store.recording.Recorder;
import scheddtop.support.Captures;
import scheddtop.support.Run;

class ReportCommandTest {
    private static final String SATURATED = "src/test/resources/recordings/saturated.rec";

    @TempDir
    Path directory;

    private static JsonNode json(String... arguments) {
        return Run.of(Stream.concat(Stream.of("report", "--format", "json"), Arrays.stream(arguments))
                        .toArray(String[]::new))
                .json();
    }

    /** Schedds that repeat a captured interval, each minute of some hours. */
    private String recording(int schedds, int hours, IntFunction<Ad> adAt) throws IOException {
        Path file = directory.resolve("made.rec");
        try (Recorder recorder = new Recorder(file, Recorder.Cap.NONE)) {
            for (int minute = 0; minute <= 60 * hours; minute++) {
                Ad ad = adAt.apply(minute);
                for (int schedd = 0; schedd < schedds; schedd++) {
                    recorder.accept(Captures.reading(Captures.schedd("ap" + schedd), 60.0 * minute, ad));
                }
            }
        }
        return file.toString();
    }

    @Test
    void itOpensWithTheVerdictAndDatesAStallByItsOwnEnds() {
        String file = "src/test/resources/recordings/job-log-blocks.rec";
        assertThat(Run.of("report", file).out())
                .contains(
                        "The worst was at ap1, for 68s (stall in Following up holds and removals).",
                        "held for 68s by one call");
        JsonNode incident = json(file, "--from", "19:23")
                .get("incidents")
                .valueStream()
                .filter(one -> one.get("severity").asText().equals("critical"))
                .findAny()
                .orElseThrow();
        assertThat(Instant.parse(incident.get("since").asText()))
                .isBetween("2026-12-25T19:22:51Z", "2026-12-25T19:22:53Z");
        assertThat(Instant.parse(incident.get("until").asText()))
                .isBetween("2026-12-25T19:23:58Z", "2026-12-25T19:24:00Z");
    }

    @Test
    void aSaturatedScheddThatAnswersLateIsBusyAndKeepsItsCause() {
        List<JsonNode> storm = Run.of(SATURATED, "-n", "ap1", "--all-intervals", "--format", "json").reports().stream()
                .filter(report -> report.get("time").asText().matches(".*T19:15:.*"))
                .map(report -> report.at("/daemons/0"))
                .toList();
        assertThat(storm).hasSizeGreaterThan(10).allSatisfy(daemon -> {
            assertThat(daemon.get("state").asText()).isIn("ok", "busy");
            assertThat(daemon.at("/cause/kind").asText()).isEqualTo("submits");
            assertThat(daemon.get("findings")
                            .valueStream()
                            .filter(finding -> finding.get("explainedBy").isNull())
                            .map(finding -> finding.get("id").asText()))
                    .containsExactly("saturated");
        });
    }

    @Test
    void theTotalsAreTheSumsOfTheIntervalsAndTwoHalvesMakeTheWhole() {
        JsonNode whole = json(SATURATED);
        double busy = Run.of(SATURATED, "--all-intervals", "--format", "json").reports().stream()
                .flatMap(report -> report.get("daemons").valueStream())
                .map(daemon ->
                        List.of(daemon.get("name"), daemon.at("/metrics/uptime_seconds"), daemon.get("busySeconds")))
                .distinct()
                .mapToDouble(row -> row.get(2).asDouble())
                .sum();
        assertThat(whole.get("busySeconds").asDouble()).isCloseTo(busy, within(0.05));
        assertThat(whole.get("byCause").findValues("seconds").stream()
                        .mapToDouble(JsonNode::asDouble)
                        .sum())
                .isCloseTo(busy, within(0.05));
        assertThat(json(SATURATED, "--to", "19:18").get("busySeconds").asDouble()
                        + json(SATURATED, "--from", "19:18").get("busySeconds").asDouble())
                .isCloseTo(busy, within(0.05));
        assertThat(whole.at("/byUser/0/name").asText()).isEqualTo("labuser1@lab.test");
    }

    @Test
    void aPeriodThatCutsAnIncidentStillGivesAllOfIt() {
        assertThat(json(SATURATED, "--from", "19:15", "--to", "+30s").get("incidents"))
                .containsExactly(json(SATURATED).at("/incidents/0"));
    }

    @Test
    void aComparisonLeadsWithWhatChanged() {
        assertThat(Run.of("report", SATURATED, "--from", "19:17", "--to", "19:21", "--against", "19:14:30..19:16")
                        .out())
                .matches("(?s)ap1 went from 9\\d% to \\d\\d% busy\\. Ended: saturated.*\n  submits: from .*Before: .*");
        assertThat(json(SATURATED, "--against", "-9m..-7m")
                        .at("/changes/0/name")
                        .asText())
                .isEqualTo("ap1@lab.test");
    }

    @Test
    void anUneventfulDayTakesTenLines() throws IOException {
        Ad before = Captures.ad("25-idle/before.ad");
        Ad after = Captures.ad("25-idle/after.ad");
        String file = recording(3, 25, minute -> Captures.repeated(before, after, 10 * minute));
        assertThat(Run.of("report", file).out().lines())
                .hasSizeLessThanOrEqualTo(10)
                .first()
                .asString()
                .startsWith("No incident at 3 access points");
        assertThat(json(file, "--from", "8:30").get("from").asText()).isEqualTo("2027-01-16T08:30:00Z");
        assertThat(json(file, "--from", "22:00", "--to", "24:00").get("to").asText())
                .isEqualTo("2027-01-16T00:00:00Z");
        Run.of("report", file, "--from", "then").failsWith(2, "'then' is not a time");
        Run.of("report", file, "--to", "2020-01-01").failsWith(1, "this recording runs from 2027-01-15");
        Run.of("report", file, "--from", "-1h", "--to", "-2h").failsWith(2, "not forward");
    }

    @Test
    void aBadDayFitsOnTwoScreens() throws IOException {
        Ad before = Captures.ad("23-stalled-client/before.ad");
        Ad after = Captures.ad("23-stalled-client/after.ad");
        String file = recording(
                20,
                2,
                minute -> Captures.with(Captures.repeated(before, after, minute), "DaemonStartTime = " + minute / 20));
        assertThat(Run.of("report", file).out().lines())
                .hasSizeBetween(30, 48)
                .allMatch(line -> line.length() <= 80)
                .anyMatch(line -> line.contains("left out"));
    }

    @Test
    void textFromAdsStaysTextInMarkdown() throws IOException {
        Path file = Files.writeString(
                directory.resolve("ads"),
                (Captures.text("25-submit-storm/before.ad") + "\n" + Captures.text("25-submit-storm/after.ad"))
                        .replace("labuser1", "[x](y)<b>")
                        .replace("Name = \"ap1@", "Name = \"```*a*@"));
        assertThat(Run.of("report", file.toString(), "--format", "markdown").out())
                .contains("\\[x\\](y)\\<b\\>", "\n``````\n```*a*");
    }

    @ParameterizedTest
    @MethodSource("scheddtop.support.Incident#all")
    void noNameSurvivesAnonymizingAndTheDiagnosisDoes(scheddtop.support.Incident incident) throws IOException {
        String original = incident.recording().toString();
        Path copy = directory.resolve("public.rec");
        Run report = Run.of("report", original, "--anonymize", "--save", copy.toString());
        assertThat(report.out() + Files.readString(copy, ISO_8859_1))
                .doesNotContainPattern(
                        "(?i)labuser|condorlab|lab\\.test|ap[12]@|127\\.0|127-0|/tmp|/var|\\.sh\\b|monitor\\.py|input\\.dat|nonexistent");
        Function<String, String> diagnosis = file -> {
            JsonNode daemon = Run.of(file, "--format", "json").daemon();
            return Stream.of("cause", "findings", "notes")
                            .map(part -> daemon.get(part).findValuesAsText("id") + " "
                                    + daemon.get(part).findValuesAsText("kind"))
                            .toList()
                    + " " + Math.round(1000 * daemon.get("busySeconds").asDouble());
        };
        assertThat(diagnosis.apply(copy.toString())).isEqualTo(diagnosis.apply(original));
    }

    @Test
    void whatASiteAddsToItsAdsIsDroppedWhateverItsKind() throws IOException {
        String ad = Captures.text("25-idle/after.ad").strip()
                + "\nAcmeGpus = 4\nDIAG_CCSbob@acme_acme_thing = 1.5\nDCTimer_AcmeRuntime = 2.0\nStartLocalUniverse = AcmeGpus > 1\nCurbMatchmaking = Owner == \"acme\"\nNumUsers = \"acme\"\n";
        Path copy = directory.resolve("public.rec");
        assertThat(Run.of(
                                "report",
                                Files.writeString(directory.resolve("ad"), ad).toString(),
                                "--anonymize",
                                "--save",
                                copy.toString())
                        .exit())
                .isZero();
        assertThat(Files.readString(copy, ISO_8859_1))
                .contains("TotalIdleJobs")
                .doesNotContainIgnoringCase("acme")
                .doesNotContain("bob");
    }

    @Test
    void aSavedPeriodHoldsJustThatPeriodAndNeverReplacesAFile() throws IOException {
        String copy = directory.resolve("part.rec").toString();
        Run.of("report", SATURATED, "-n", "ap1", "--from", "19:17", "--to", "19:18", "--save", copy);
        assertThat(Run.of("report", copy).out())
                .containsPattern(" at 1 access point from 2026-12-25 19:17:0\\d to 19:1(7:5\\d|8:00)");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(Path.of(copy))))
                .isEqualTo("rw-------");
        Run.of("report", SATURATED, "--save", copy).failsWith(1, "never overwritten");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ISO-8859-1", "UTF-16", "UTF-16LE"})
    void aSettingsFileInAnotherEncodingIsRefused(String encoding) throws IOException {
        Path file =
                Files.write(directory.resolve("config.toml"), "[column.x]\ntitle = \"d\u00e9\"\n".getBytes(encoding));

        Run.of("report", SATURATED, "--config", file.toString()).failsWith(2, "not UTF-8");
    }

    /** One run of a recorder, with a poll every 5 s, of a schedd that started at a given second. */
    private void watch(int from, int to, int started, String... changes) throws IOException {
        Ad before = Captures.ad("25-idle/before.ad");
        Ad after = Captures.ad("25-idle/after.ad");
        try (DirectoryRecorder recorder = new DirectoryRecorder(directory, DirectoryRecorder.USUAL_CAP)) {
            for (int second = from; second <= to; second += 5) {
                Ad ad = Captures.with(
                        Captures.repeated(before, after, (second - started) / 5),
                        "DaemonStartTime = " + Captures.at(started) / 1000,
                        "MyCurrentTime = " + Captures.at(second) / 1000);
                recorder.accept(Captures.reading(Captures.AP1, second, Captures.with(ad, changes)));
            }
        }
    }

    @Test
    void aGapIsStatedAndDrawnAndARestartInItIsDatedByTheDaemon() throws IOException {
        watch(0, 100, -1000);
        watch(130, 200, -1000);
        watch(500, 600, 300);
        String recordings = directory.toString();

        assertThat(Run.of("report", recordings, "--to", "08:03").out().replace('\n', ' '))
                .startsWith("No incident")
                .contains("Nothing is known of 30s, which was not recorded: 08:01:40 to 08:02:10.", "▁??????????");
        assertThat(json(recordings).get("gaps").findValuesAsText("from"))
                .containsExactly("2027-01-15T08:01:40Z", "2027-01-15T08:03:20Z");
        assertThat(json(recordings).at("/daemons/0/restarts/0").asText()).isEqualTo("2027-01-15T08:05:00Z");
        assertThat(json(recordings, "--to", "08:06").at("/gaps/1/to").asText()).isEqualTo("2027-01-15T08:06:00Z");
    }

    @Test
    void anIncidentInTimeThatWasRecordedTwiceIsTold() throws IOException {
        watch(0, 600, -1000);
        watch(100, 200, -2000, "ShadowsRunning = 10000", "TotalIdleJobs = 20000");

        Run report = Run.of("report", directory.toString());

        assertThat(report.out()).startsWith("1 incident").contains("at-limit");
        assertThat(report.err()).contains("the clock was set back");
    }

    @Test
    void aTroubleThatStopsEarlyInTheLaterPeriodHasEnded() throws IOException {
        watch(0, 110, -1000, "ShadowsRunning = 10000", "TotalIdleJobs = 20000");
        watch(115, 300, -1000);

        assertThat(Run.of("report", directory.toString(), "--against", "08:00..08:01:40")
                        .out())
                .contains("Ended: at-limit")
                .doesNotContain("Still there");
    }

    @Test
    void oneUsersReportHasOnlyTheirIncidentsAndTime() {
        assertThat(json(SATURATED, "--user", "labuser1").get("byUser").findValuesAsText("name"))
                .containsExactly("labuser1@lab.test");
        assertThat(json(SATURATED, "--user", "labuser1").get("incidents"))
                .isNotEmpty()
                .allMatch(incident -> incident.get("culprits").toString().contains("labuser1"));
        assertThat(Run.of("report", SATURATED, "--user", "nobody").out())
                .startsWith("No incident caused by nobody at ");
    }

    /** Three hours in which a job starts every minute, by turns ann's and bob's. After two, a limit is raised. */
    private String workingMorning() throws IOException {
        Ad before = Captures.ad("25-idle/before.ad");
        Ad after = Captures.ad("25-idle/after.ad");
        Path file = directory.resolve("morning.rec");
        try (Recorder recorder = new Recorder(file, Recorder.Cap.NONE)) {
            Consumer<Sample> recording = Captures.judgedInto(recorder);
            for (int minute = 0; minute <= 180; minute++) {
                long time = Captures.at(60.0 * minute);
                Ad ad = Captures.with(
                        Captures.repeated(before, after, 12 * minute),
                        "JobsStarted = " + minute,
                        "JobsCompleted = " + minute / 2,
                        "JobsAccumBadputTime = " + 20 * minute,
                        "TotalIdleJobs = " + (minute == 70 ? 900 : 0),
                        "DaemonLastReconfigTime = " + minute / 121);
                List<Ad> submitters = List.of(
                        Captures.with(
                                Ad.EMPTY,
                                "Name = \"ann@x\"",
                                "JobsStarted = " + minute / 2,
                                "RunningJobs = " + (minute == 50 ? 7 : 1)),
                        Captures.with(Ad.EMPTY, "Name = \"bob@x\"", "JobsStarted = " + (minute + 1) / 2));
                recording.accept(ConfigValue.TOPIC
                        .withItems(time, List.of(new ConfigValue("JOB_START_COUNT", minute > 121 ? "500" : "200", "")))
                        .about(Captures.AP1));
                recording.accept(new Sample.Reading(time, Captures.AP1, Source.DIRECT, ad, submitters, Poll.NONE));
            }
        }
        return file.toString();
    }

    @Test
    void theWorkDoneIsToldForEveryoneOrOnePerson() throws IOException {
        String file = workingMorning();

        assertThat(Run.of("report", file).out()).containsPattern("\\nap1 +180 +90 +60m +\\d+ +900 +0% +0% +-\\n");
        assertThat(Run.of("report", file, "--user", "ann").out()).containsPattern("\\nap1 +90 +0 +0s +7 +0\\n");
    }

    /** Ann starts a job at every poll. From the tenth on, her submitter ad may have lost its counters. */
    @ParameterizedTest
    @CsvSource({"true, 20 +0 +0s +9 +0", "false, 9\\+ +0\\+ +0s\\+ +9 +0"})
    void aPersonsWorkIsTakenAtEveryPollAndNeverPassedOffAsWhole(boolean staysCounted, String row) throws IOException {
        Path file = directory.resolve("ann.rec");
        try (Recorder recorder = new Recorder(file, Recorder.Cap.NONE)) {
            for (int poll = 0; poll <= 20; poll++) {
                Ad ad = Captures.with(
                        Captures.repeated(Captures.ad("25-idle/before.ad"), Captures.ad("25-idle/after.ad"), poll),
                        "JobsStarted = " + poll);
                Ad ann = Captures.with(Ad.EMPTY, "Name = \"ann@x\"", "RunningJobs = " + (poll == 3 ? 9 : 1));
                ann = staysCounted || poll < 10 ? Captures.with(ann, "JobsStarted = " + poll) : ann;
                recorder.accept(new Sample.Reading(
                        Captures.at(5.0 * poll), Captures.AP1, Source.DIRECT, ad, List.of(ann), Poll.NONE));
            }
        }

        assertThat(Run.of("report", file.toString(), "--user", "ann").out()).containsPattern("\\nap1 +" + row + "\\n");
        assertThat(json(file.toString(), "--user", "ann")
                        .at("/daemons/0/work/atLeast")
                        .asBoolean())
                .isEqualTo(!staysCounted);
    }

    @Test
    void aReconfigNamesItsSettingsAndAComparisonLeadsWithThem() throws IOException {
        String file = workingMorning();

        assertThat(Run.of("report", file).out()).contains("ap1 at 10:01:00 changed JOB_START_COUNT from 200 to 500.");
        assertThat(Run.of("report", file, "--against", "08:00..10:00").out())
                .startsWith("ap1 changed JOB_START_COUNT from 200 to 500. It stayed");
    }
}
