package scheddtop.feed;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Criteria;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.rule.Rules;
import scheddtop.period.Period;
import scheddtop.period.PeriodSummary;
import scheddtop.sample.DaemonId;
import scheddtop.sample.NameFilter;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.show.report.PeriodJson;
import scheddtop.show.report.PeriodReport;
import scheddtop.store.recording.Archive;
import scheddtop.store.recording.DirectoryRecorder;
import scheddtop.store.recording.RecordingDirectory;
import scheddtop.support.Captures;

/** A report that leans on the recorder's digests against one that judges every sample. */
class DigestedReportTest {
    private static final int POLL_SECONDS = 15;
    private static final int POLLS = 6 * 3600 / POLL_SECONDS;
    private static final Ad BEFORE = Captures.ad("25-idle/before.ad");
    private static final Ad AFTER = Captures.ad("25-idle/after.ad");
    private static final List<String> TROUBLES = List.of(
            "ScheddSwapExhausted = true;TotalIdleJobs = 5",
            "CurbMatchmaking = true",
            "silent",
            "restart",
            "unwatched",
            "limit");

    @TempDir
    Path directory;

    /** Two schedds for six hours, with a few troubles of which some move no counter at all. */
    private Archive recording(Random random) throws Exception {
        List<Map<Integer, String>> troubles = List.of(new HashMap<>(), new HashMap<>());
        for (int i = 0; i < 3; i++) {
            String kind = TROUBLES.get(random.nextInt(TROUBLES.size()));
            int from = 1 + random.nextInt(POLLS);
            int length = kind.equals("restart") ? 1 : 1 + random.nextInt(random.nextBoolean() ? 5 : 100);
            for (int poll = from; poll < from + length; poll++) {
                troubles.get(i % 2).put(poll, kind);
            }
        }
        try (DirectoryRecorder recorder = new DirectoryRecorder(directory, DirectoryRecorder.USUAL_CAP)) {
            Consumer<Sample> recording = Captures.judgedInto(recorder);
            int[] born = {0, 0};
            for (int poll = 0; poll < POLLS; poll++) {
                for (int schedd = 0; schedd < 2; schedd++) {
                    String trouble = troubles.get(schedd).getOrDefault(poll, "");
                    born[schedd] = trouble.equals("restart") ? poll : born[schedd];
                    samples(Captures.schedd("ap" + schedd), poll, poll - born[schedd], trouble)
                            .forEach(recording);
                }
            }
        }
        return new RecordingDirectory(directory).open(0);
    }

    private static List<Sample> samples(DaemonId id, int poll, int age, String trouble) {
        long time = Captures.at(poll * POLL_SECONDS);
        Ad ad = Captures.with(
                Captures.repeated(BEFORE, AFTER, 3 * age),
                "JobsStarted = " + age,
                "TotalRunningJobs = " + age * age % 97);
        Sample limit = new Sample.Evidence(
                time,
                id,
                "config",
                Map.of(
                        "MAX_JOBS_SUBMITTED",
                        Captures.with(Ad.EMPTY, "Value = \"" + (trouble.equals("limit") ? 0 : 1000) + "\"")));
        return switch (trouble) {
            case "unwatched" -> List.of();
            case "silent" -> List.of(new Sample.Failure(time, id, State.UNREACHABLE, time - 60_000, "it is down"));
            default ->
                List.of(
                        limit,
                        Captures.reading(
                                id,
                                poll * POLL_SECONDS,
                                trouble.contains("=") ? Captures.with(ad, trouble.split(";")) : ad));
        };
    }

    private static String report(
            Archive archive, Criteria criteria, Period period, boolean useDigests, AtomicInteger judged) {
        PeriodSummary summary = new PeriodReader(
                        archive, criteria, Optional::of, useDigests, share -> judged.incrementAndGet())
                .summarize(period);
        // Sums that are taken in another order differ in their last digits.
        return PeriodReport.of(summary).plain()
                + Pattern.compile("\\d+\\.\\d{8,}(E-\\d+)?")
                        .matcher(PeriodJson.of(summary))
                        .replaceAll(number -> Float.toString(Float.parseFloat(number.group())));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6})
    void itIsTheSameAndReadsLess(int seed) throws Exception {
        Random random = new Random(seed * 7919L);
        Archive archive = recording(random);
        AtomicInteger some = new AtomicInteger();
        AtomicInteger all = new AtomicInteger();
        Period whole = new Period(archive.start(), archive.end());
        Period part =
                new Period(archive.start() + random.nextInt(7_200_000), archive.end() - random.nextInt(7_200_000));

        for (Period period : List.of(whole, part)) {
            assertThat(report(archive, Captures.criteria(), period, true, some))
                    .isEqualTo(report(archive, Captures.criteria(), period, false, all));
        }
        assertThat(some.get()).isLessThan(all.get() * 3 / 4);
    }

    @Test
    void otherThresholdsJudgeEverySample() throws Exception {
        Archive archive = recording(new Random(1));
        Criteria strict = new Criteria(
                Rules.ALL, Map.of(Threshold.AT_LIMIT_SHARE, 0.0), new NameFilter(List.of()), null, List.of());
        Period whole = new Period(archive.start(), archive.end());

        assertThat(report(archive, strict, whole, true, new AtomicInteger()))
                .contains("at-limit")
                .isEqualTo(report(archive, strict, whole, false, new AtomicInteger()));
    }
}
