package scheddtop.collect.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WaitingClockTest {
    private static final long SECOND = 1_000_000_000;

    @Test
    void timeInTheQueueForACpuCountsOnlyALittle(@TempDir Path tasks) throws IOException {
        Path figures =
                Files.writeString(Files.createDirectory(tasks.resolve("7")).resolve("schedstat"), "5 0 1\n");
        AtomicLong now = new AtomicLong();
        WaitingClock clock = new WaitingClock(tasks.toFile(), now::get);

        now.set(10 * SECOND);
        assertThat(clock.read()).isEqualTo(10_000);
        now.set(20 * SECOND);
        Files.writeString(figures, "5 " + 6 * SECOND + " 1\n");
        assertThat(clock.read()).isEqualTo(14_000);
        now.set(30 * SECOND);
        Files.writeString(figures, "5 " + 16 * SECOND + " 1\n");
        assertThat(clock.read()).isEqualTo(15_000);
    }
}
