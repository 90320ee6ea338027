package scheddtop.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import scheddtop.classad.Ad;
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
        Run.of("report", file, "--from", "8:30")
                .failsWith(2, "ambiguous", "2027-01-15 08:30:00 or 2027-01-16 08:30:00");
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
    void aSavedPeriodHoldsJustThatPeriodAndNeverReplacesAFile() {
        String copy = directory.resolve("part.rec").toString();
        Run.of("report", SATURATED, "-n", "ap1", "--from", "19:17", "--to", "19:18", "--save", copy);
        assertThat(Run.of("report", copy).out())
                .containsPattern(" at 1 access point from 2026-12-25 19:17:0\\d to 19:1(7:5\\d|8:00)");
        Run.of("report", SATURATED, "--save", copy).failsWith(1, "never overwritten");
    }
}
