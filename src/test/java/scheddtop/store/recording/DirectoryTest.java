package scheddtop.store.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static scheddtop.store.recording.RecordingTest.all;
import static scheddtop.store.recording.RecordingTest.churn;

import java.io.FilterOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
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

    @Test
    void oldFilesGo() throws Exception {
        List<Sample> samples = churn(4);
        record(samples.subList(0, 2), bytes(1 << 30));
        Files.setLastModifiedTime(
                new RecordingDirectory(directory).files().get(0),
                FileTime.fromMillis(Captures.START - Duration.ofDays(15).toMillis()));
        record(samples.subList(2, 4), DirectoryRecorder.USUAL_CAP);
        assertThat(kept()).isEqualTo(samples.subList(2, 4));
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
}
