package scheddtop.feed;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scheddtop.accounting.ProbeSelection;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.Assessment;
import scheddtop.diagnosis.Monitor;
import scheddtop.recording.Archive;
import scheddtop.recording.Archives;
import scheddtop.recording.Recorder;
import scheddtop.report.JsonReport;
import scheddtop.sample.Sample;
import scheddtop.support.Captures;
import scheddtop.support.Eventually;

class ReplayTest {
    private static String json(Assessment assessment) {
        return new JsonReport(new ProbeSelection(List.of(), null, List.of()), List.of(), null).render(assessment);
    }

    @Test
    void aJumpAnywhereEndsInTheFiguresAndFindingsOfTheLiveRun(@TempDir Path directory) throws Exception {
        Ad before = Captures.ad("23-stalled-client/before.ad");
        Ad after = Captures.ad("23-stalled-client/after.ad");
        Path file = directory.resolve("long.rec");
        Monitor live = new Monitor(Captures.criteria());
        Map<Long, String> seen = new LinkedHashMap<>();
        try (Recorder recorder = new Recorder(file, Recorder.Cap.NONE)) {
            for (int i = 0; i < 4_000; i++) {
                Sample sample = Captures.reading(Captures.AP1, 7.0 * i, Captures.repeated(before, after, i));
                recorder.accept(sample);
                live.accept(sample);
                if (i == 10 || i == 3_000 || i == 3_999) {
                    seen.put(sample.time(), json(live.assess(sample.time())));
                }
            }
        }
        Archive archive = Archives.open(List.of(file.toString()), InputStream.nullInputStream(), Optional.empty());
        Replay replay = new Replay(archive, Captures.criteria(), archive.end());
        assertThat(replay.notice()).isEqualTo("reading history…");
        seen.forEach((time, expected) -> {
            replay.jump(time);
            assertThat(replay.assessment().daemons().get(0).interval().duty()).isGreaterThan(0.9);
            Eventually.check(() -> {
                replay.advance();
                assertThat(replay.notice()).isEmpty();
            });
            assertThat(json(replay.assessment())).contains("saturated").isEqualTo(expected);
        });

        replay.step(-1);
        assertThat(replay.assessment().time()).isEqualTo(archive.end() - 7_000);
        replay.step(1);
        assertThat(replay.assessment().time()).isEqualTo(archive.end());
    }
}
