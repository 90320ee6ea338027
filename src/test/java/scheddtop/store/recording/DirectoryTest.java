package scheddtop.store.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static scheddtop.store.recording.RecordingTest.all;
import static scheddtop.store.recording.RecordingTest.churn;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.sample.Sample;
import scheddtop.support.Captures;

class DirectoryTest {
    @TempDir
    Path directory;

    private void record(List<Sample> samples, Recorder.Cap cap) throws IOException {
        try (DirectoryRecorder recorder = new DirectoryRecorder(directory, cap)) {
            samples.forEach(recorder);
        }
    }

    private List<Sample> kept() throws ArchiveException {
        return all(new RecordingDirectory(directory).open(0));
    }

    private static Recorder.Cap bytes(long most) {
        return new Recorder.Cap(most, Recorder.Cap.NONE.millis());
    }

    @Test
    void runsFollowOneAnotherInFilesThatTheWorldCannotRead() throws Exception {
        List<Sample> samples = churn(30);
        record(samples.subList(0, 20), bytes(1 << 30));
        // The clock has been set back between the runs.
        record(samples.subList(15, 30), bytes(1 << 30));
        assertThat(kept().stream().distinct()).isEqualTo(samples);
        assertThat(kept()).isSortedAccordingTo(Comparator.comparingLong(Sample::time));
        assertThat(new RecordingDirectory(directory).files())
                .hasSize(2)
                .allSatisfy(file -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                        .endsWith("-----"));
    }

    @Test
    void itKeepsTheLatestWithinItsSizeAndRemovesOnlyItsOwnFiles() throws Exception {
        Path notes = Files.writeString(directory.resolve("scheddtop-20200101T000000Z.rec"), "not a recording");
        Path saved = Files.copy(
                Path.of("src/test/resources/recordings/version-1.rec"),
                directory.resolve("scheddtop-2020-01-01-000000.rec"));
        List<Sample> samples = churn(1_500);
        record(samples, bytes(400_000));
        assertThat(new RecordingDirectory(directory)
                        .files().stream()
                                .mapToLong(file -> file.toFile().length())
                                .sum())
                .isBetween(250_000L, 400_000L);
        assertThat(kept()).isEqualTo(samples.subList(1_500 - kept().size(), 1_500));
        assertThat(List.of(notes, saved)).allMatch(Files::exists);
    }

    /** An hourly sample for each of some days. */
    private static List<Sample> days(int from, int to) {
        return IntStream.range(24 * from, 24 * to)
                .<Sample>mapToObj(hour -> new Sample.CollectorLost(Captures.at(3600.0 * hour), "cm", "down"))
                .toList();
    }

    @Test
    void oldFilesGo() throws Exception {
        record(days(0, 20), DirectoryRecorder.USUAL_CAP);

        assertThat(kept()).containsAll(days(6, 20)).doesNotContainAnyElementsOf(days(0, 5));
    }

    @ParameterizedTest
    @ValueSource(ints = {30, -30})
    void aStartWithAWrongClockRemovesNothing(int day) throws Exception {
        record(days(0, 10), DirectoryRecorder.USUAL_CAP);
        record(days(day, day + 1), DirectoryRecorder.USUAL_CAP);
        record(days(10, 11), DirectoryRecorder.USUAL_CAP);

        assertThat(kept()).containsAll(days(0, 11));
    }

    @Test
    void aGzippedFileIsReadAndADamagedHeaderIsTold() throws Exception {
        record(days(0, 1), DirectoryRecorder.USUAL_CAP);
        List<Path> files = new RecordingDirectory(directory).files();
        try (OutputStream zipped = new GZIPOutputStream(Files.newOutputStream(Path.of(files.get(1) + ".gz")))) {
            Files.copy(files.get(1), zipped);
        }
        Files.delete(files.get(1));
        Files.write(files.get(2), new byte[8], StandardOpenOption.WRITE);

        assertThat(kept()).isEqualTo(days(0, 1));
        assertThat(new RecordingDirectory(directory).open(0).notes())
                .singleElement()
                .asString()
                .startsWith(files.get(2) + " is damaged");
    }

    @Test
    void afterAFullDiskItResumesByItself() throws Exception {
        AtomicBoolean full = new AtomicBoolean();
        Recorder.Opener disk = file -> new FilterOutputStream(Files.newOutputStream(file)) {
            @Override
            public void write(byte[] bytes) throws IOException {
                if (full.get()) {
                    throw new IOException("No space left on device");
                }
                out.write(bytes);
            }
        };
        List<Sample> samples = churn(30);
        try (DirectoryRecorder recorder = new DirectoryRecorder(directory, bytes(1 << 30), disk)) {
            samples.subList(0, 10).forEach(recorder);
            full.set(true);
            samples.subList(10, 20).forEach(recorder);
            assertThat(recorder.problem())
                    .contains("recording to " + directory + " stopped: no space left on device; it resumes by itself");
            full.set(false);
            samples.subList(20, 30).forEach(recorder);
            assertThat(recorder.problem()).isEmpty();
        }
        assertThat(kept()).containsAll(samples.subList(0, 10)).containsAll(samples.subList(22, 30));
        assertThat(new RecordingDirectory(directory).files()).hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"100000,true", "1000000000,false"})
    void itSaysWhenItsSizeAndNotItsAgeWillBeTheLimit(long bytes, boolean said) throws Exception {
        try (DirectoryRecorder recorder =
                new DirectoryRecorder(directory, bytes(bytes).or(DirectoryRecorder.USUAL_CAP))) {
            IntStream.range(0, 300)
                    .forEach(minute ->
                            recorder.accept(new Sample.CollectorLost(Captures.at(60.0 * minute), "cm", "down")));

            assertThat(recorder.shortfall()
                            .filter(text -> text.contains("not 14d; raise --max-size"))
                            .isPresent())
                    .isEqualTo(said);
        }
    }
}
