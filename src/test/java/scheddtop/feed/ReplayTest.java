package scheddtop.feed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Monitor;
import scheddtop.diagnosis.PoolStatus;
import scheddtop.measure.accounting.ProbeSelection;
import scheddtop.sample.Sample;
import scheddtop.show.report.JsonReport;
import scheddtop.store.recording.Archive;
import scheddtop.store.recording.Archives;
import scheddtop.store.recording.Recorder;
import scheddtop.support.Captures;
import scheddtop.support.Eventually;

class ReplayTest {
    private static String json(PoolStatus poolStatus) {
        return new JsonReport(new ProbeSelection(List.of(), null, List.of()), List.of(), null).render(poolStatus);
    }

    @Test
    void aJumpAnywhereEndsInTheFiguresAndFindingsOfTheLiveRun(@TempDir Path directory) throws Exception {
        Ad before = Captures.ad("23-stalled-client/before.ad");
        Ad after = Captures.ad("23-stalled-client/after.ad");
        Path file = directory.resolve("long.rec");
        Monitor live = new Monitor(Captures.criteria());
        Map<Long, String> seen = new LinkedHashMap<>();
        try (Recorder recorder = new Recorder(file, Recorder.Cap.NONE)) {
            for (int i = 0; i < 7_000; i++) {
                Sample sample = Captures.reading(Captures.AP1, 7.0 * i, Captures.repeated(before, after, i));
                recorder.accept(sample);
                live.accept(sample);
                if (i == 10 || i == 5_000 || i == 6_999) {
                    seen.put(sample.time(), json(live.poolStatus(sample.time())));
                }
            }
        }
        Archive archive = Archives.open(List.of(file.toString()), InputStream.nullInputStream(), Optional.empty());
        Replay replay = new Replay(archive, Captures.criteria(), archive.end());
        assertThat(replay.notice()).isEqualTo("reading history…");
        seen.forEach((time, expected) -> {
            replay.jump(time);
            finish(replay);
            assertThat(json(replay.poolStatus())).contains("saturated").isEqualTo(expected);
        });

        replay.step(-1);
        finish(replay);
        assertThat(replay.poolStatus().time()).isEqualTo(archive.end() - 7_000);
        replay.step(1);
        assertThat(replay.poolStatus().time()).isEqualTo(archive.end());
    }

    private static void finish(Replay replay) {
        Eventually.check(() -> {
            replay.advance();
            assertThat(replay.notice()).isEmpty();
        });
    }

    @Test
    void playingReadsBehindTheScreenAndEndsWhereAJumpDoes() throws Exception {
        Ad before = Captures.ad("23-stalled-client/before.ad");
        Ad after = Captures.ad("23-stalled-client/after.ad");
        List<Sample> samples = IntStream.range(0, 20)
                .<Sample>mapToObj(i -> Captures.reading(Captures.AP1, 7.0 * i, Captures.repeated(before, after, i)))
                .toList();
        Set<Thread> readers = ConcurrentHashMap.newKeySet();
        Archive archive = new Observed(samples, () -> readers.add(Thread.currentThread()));
        String atEnd = json(new Replay(archive, Captures.criteria(), archive.end()).poolStatus());
        Replay replay = new Replay(archive, Captures.criteria(), archive.start());
        readers.clear();

        IntStream.range(0, 8).forEach(doubling -> replay.adjust(1));
        replay.setPlaying(true);
        Eventually.check(() -> {
            replay.advance();
            assertThat(replay.pace()).isEqualTo("recording, at its end");
        });

        assertThat(readers).isNotEmpty().doesNotContain(Thread.currentThread());
        assertThat(json(replay.poolStatus())).isEqualTo(atEnd);
    }

    /** Samples that say when one of them is read. */
    private record Observed(List<Sample> samples, Runnable onRead) implements Archive {
        @Override
        public long start() {
            return samples.get(0).time();
        }

        @Override
        public long end() {
            return samples.get(samples.size() - 1).time();
        }

        @Override
        public String name() {
            return "observed";
        }

        @Override
        public List<String> notes() {
            return List.of();
        }

        @Override
        public Iterator<Sample> from(long time) {
            return samples.stream().peek(sample -> onRead.run()).iterator();
        }

        @Override
        public long bytesBetween(long from, long to) {
            return 0;
        }
    }
}
