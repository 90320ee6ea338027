package scheddtop.store.recording;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static scheddtop.support.Captures.AP1;
import static scheddtop.support.Captures.at;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.classad.AdBuilder;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.SlotCensus;
import scheddtop.sample.SlotTally;
import scheddtop.sample.Source;
import scheddtop.sample.State;
import scheddtop.support.Captures;

class RecordingTest {
    @TempDir
    Path directory;

    /** One of each kind of sample. The fixtures of versions 1 and 2 hold exactly these, so they may not change. */
    static List<Sample> samples() {
        Ad ad = Captures.with(
                Ad.EMPTY, "Name = \"ap1@lab.test\"", "Count = -7", "Time = 0.125", "Curb = A > 1", "Odd name = \"é\"");
        Ad later = Captures.with(ad, "Count = 9000000000", "Time = 1.58E-06", "Name = \"\"");
        SlotTally slots = new SlotTally(1_798_199_400);
        Captures.parse(Captures.text("25-claimed-idle/slots.ads")).forEach(slots);
        return List.of(
                new Sample.Listing(at(0), "cm", 1234.5, Map.of(AP1, ad), List.of(later)),
                new Sample.Reading(
                        at(1), AP1, Source.DIRECT, ad, List.of(ad, later), new Poll(0.004, "me@x", 30, 12, 0)),
                new Sample.Reading(at(2), AP1, Source.DIRECT, later, List.of(), Poll.NONE),
                new Sample.Failure(
                        at(3), new DaemonId(DaemonType.NEGOTIATOR, "n", "other"), State.DENIED, at(2.5), "refused"),
                new Sample.Slots(at(400), "cm", slots.census(true)),
                new Sample.Slots(
                        at(401), "cm", new SlotCensus(slots.census(false).claims(), null, 0)),
                new Sample.Reading(
                        at(402), AP1, Source.COLLECTOR, Captures.with(later, "Born = 1"), List.of(), Poll.NONE),
                new Sample.CollectorLost(at(403), "cm", "gone"));
    }

    private Path record(List<Sample> samples, Recorder.Cap cap) throws IOException {
        Path file = directory.resolve("test.rec");
        try (Recorder recorder = new Recorder(file, cap)) {
            samples.forEach(recorder);
        }
        return file;
    }

    private static Archive open(byte[] bytes) throws ArchiveException {
        return Archives.open(List.of("-"), new ByteArrayInputStream(bytes), Optional.empty());
    }

    static List<Sample> all(Archive archive) {
        List<Sample> samples = new ArrayList<>();
        archive.from(archive.start()).forEachRemaining(samples::add);
        return samples;
    }

    static List<Sample> churn(int count) {
        Ad before = Captures.ad("25-job-churn/before.ad");
        Ad after = Captures.ad("25-job-churn/after.ad");
        return IntStream.range(0, count)
                .<Sample>mapToObj(i -> Captures.reading(AP1, 5.0 * i, Captures.repeated(before, after, i)))
                .toList();
    }

    @Test
    void everyKindOfSampleComesBack() throws Exception {
        assertThat(all(open(Files.readAllBytes(record(samples(), Recorder.Cap.NONE)))))
                .isEqualTo(samples());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2})
    void everyReleasedFormatStillOpens(int version) throws Exception {
        assertThat(all(open(Files.readAllBytes(Path.of("src/test/resources/recordings/version-" + version + ".rec")))))
                .isEqualTo(samples());
    }

    @Test
    void thePredictionsOfVersion3StayAsTheyWereReleased() throws Exception {
        assertThat(all(open(Files.readAllBytes(Path.of("src/test/resources/recordings/version-3.rec")))))
                .isEqualTo(churn(3));
    }

    @Test
    void aNumberComesBackHoweverBadlyItIsPredicted() throws Exception {
        Random random = new Random(1);
        double[] odd = {0, -0.0, 1, -1e300, 1e300, Double.MIN_VALUE, 0.1, Double.POSITIVE_INFINITY};
        List<String> names = List.of("RecentXRuntime", "XRuntimeAvg", "X", "XRuntime", "RecentXRuntimeAvg");
        List<Sample> samples = new ArrayList<>();
        Ad ad = Ad.EMPTY;
        for (int step = 0; step < 500; step++) {
            AdBuilder next = new AdBuilder(ad);
            names.forEach(name ->
                    next.real(name, random.nextBoolean() ? odd[random.nextInt(odd.length)] : random.nextDouble()));
            ad = next.build();
            samples.add(Captures.reading(AP1, step, ad));
        }
        assertThat(all(open(Files.readAllBytes(record(samples, Recorder.Cap.NONE)))))
                .isEqualTo(samples);
    }

    @Test
    void aDamagedLengthIsReportedToTheByte() throws Exception {
        Archive damaged = open(Files.readAllBytes(Path.of("src/test/resources/recordings/damaged-length.rec")));
        assertThat(damaged.notes()).singleElement().asString().contains("39930 bytes");
        assertThat(all(open(Files.readAllBytes(Path.of("src/test/resources/recordings/saturated.rec")))))
                .containsAll(all(damaged));
    }

    @Test
    void aKindFromALaterReleaseCostsOnlyItself() throws Exception {
        SampleEncoder encoder = new SampleEncoder(at(0));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Stream.of(Frames.header(), encoder.opening()).forEach(file::writeBytes);
        for (Sample sample : samples()) {
            file.writeBytes(Frames.frame(
                    Frames.RECORD,
                    at(0),
                    new PayloadWriter().text("novelty").count(999).take()));
            file.writeBytes(encoder.encode(sample));
        }
        Archive archive = open(file.toByteArray());
        assertThat(all(archive)).isEqualTo(samples());
        assertThat(archive.notes()).singleElement().asString().contains("216 bytes");
    }

    @Test
    void aLaterFormatIsRefusedByName() throws IOException {
        byte[] bytes = Files.readAllBytes(record(samples(), Recorder.Cap.NONE));
        bytes[Frames.HEADER_BYTES - 1] = 9;
        assertThatThrownBy(() -> open(bytes)).hasMessageContainingAll("version 9", "upgrade");
    }

    @Test
    void aFileCutAtAnyByteLosesOnlyTheSampleBeingWritten() throws Exception {
        Path file = directory.resolve("test.rec");
        List<Long> ends = new ArrayList<>();
        try (Recorder recorder = new Recorder(file, Recorder.Cap.NONE)) {
            for (Sample sample : samples()) {
                recorder.accept(sample);
                ends.add(Files.size(file));
            }
        }
        byte[] whole = Files.readAllBytes(file);
        List<Sample> expected = samples();
        for (int length = 0; length <= whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            int complete = (int) ends.stream().filter(end -> end <= cut.length).count();
            if (complete == 0) {
                assertThatThrownBy(() -> open(cut)).isInstanceOf(ArchiveException.class);
            } else {
                assertThat(all(open(cut))).as("cut at " + length).isEqualTo(expected.subList(0, complete));
                assertThat(open(cut).isWhole())
                        .as("cut at " + length)
                        .isEqualTo(ends.contains((long) length) || length == ends.get(3) + Frames.OVERHEAD_BYTES);
            }
        }
    }

    @Test
    void damageCostsOneSegmentAndIsReported() throws Exception {
        byte[] bytes = Files.readAllBytes(record(samples(), Recorder.Cap.NONE));
        bytes[60] ^= 1;
        assertThat(all(open(bytes))).isEqualTo(samples().subList(4, 8));
        assertThat(open(bytes).notes()).singleElement().asString().contains("damaged");
    }

    @Test
    void aBusyScheddCostsAboutAKilobyteASample() throws IOException {
        assertThat(Files.size(record(churn(240), Recorder.Cap.NONE)) / 240).isLessThan(1_200);
    }

    @Test
    void anExistingFileIsNeverOverwritten() throws IOException {
        Path file = Files.writeString(directory.resolve("test.rec"), "precious");
        assertThatThrownBy(() -> new Recorder(file, Recorder.Cap.NONE)).isInstanceOf(FileAlreadyExistsException.class);

        Path older = Files.move(file, directory.resolve("test.rec.old"));
        assertThatThrownBy(() -> new Recorder(file, new Recorder.Cap(1 << 20, 1000)))
                .isInstanceOf(FileAlreadyExistsException.class);
        assertThat(older).hasContent("precious");
    }

    @Test
    void aFullDiskStopsTheRecordingAndSaysSo() throws Exception {
        ByteArrayOutputStream disk = new ByteArrayOutputStream();
        OutputStream small = new FilterOutputStream(disk) {
            @Override
            public void write(int b) throws IOException {
                if (disk.size() >= 40_000) {
                    throw new IOException("No space left on device");
                }
                super.write(b);
            }
        };
        List<Sample> samples = churn(100);
        try (Recorder recorder = new Recorder(Path.of("full.rec"), Recorder.Cap.NONE, file -> small)) {
            samples.forEach(recorder);
            assertThat(recorder.problem()).contains("recording to full.rec stopped: no space left on device");
        }
        List<Sample> kept = all(open(disk.toByteArray()));
        assertThat(kept).isNotEmpty().isEqualTo(samples.subList(0, kept.size()));
    }

    @ParameterizedTest
    @CsvSource({"150000,999999999", "999999999,400000"})
    void aCappedRecordingKeepsItsLatestSamplesInTwoFiles(long bytes, long millis) throws Exception {
        List<Sample> samples = churn(400);
        Path file = record(samples, new Recorder.Cap(bytes, millis));
        Archive both =
                Archives.open(List.of(file.toString(), file + ".old"), InputStream.nullInputStream(), Optional.empty());
        assertThat(Files.size(file) + Files.size(Path.of(file + ".old"))).isLessThanOrEqualTo(bytes);
        assertThat(both.end() - both.start()).isLessThanOrEqualTo(millis + 5_000);
        assertThat(all(both))
                .hasSizeGreaterThan(35)
                .isEqualTo(samples.subList(400 - all(both).size(), 400));
    }

    @Test
    void theRecentPastIsTheLastHour() throws Exception {
        RecentSamples past = new RecentSamples();
        List<Sample> samples = churn(1_000);
        samples.forEach(past);

        List<Sample> saved = all(open(past.toRecording()));
        assertThat(saved).hasSizeBetween(720, 850).isEqualTo(samples.subList(1_000 - saved.size(), 1_000));
    }
}
