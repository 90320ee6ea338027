package scheddtop.feed;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FramePacerTest {
    /** The times of the frames while samples arrive in a span, looking every 50 ms from the 5th second to the 9th. */
    private static List<Long> frames(long from, long to) {
        FramePacer pacer = new FramePacer();
        pacer.isDue(4_900, true, 500);
        List<Long> drawn = new ArrayList<>();
        for (long now = 5_000; now < 9_000; now += 50) {
            if (pacer.isDue(now, now >= from && now <= to, 500)) {
                drawn.add(now);
            }
        }
        return drawn;
    }

    @Test
    void aShortBurstIsDrawnOnceItIsOverAndALongOneEverySecond() {
        assertThat(frames(5_000, 5_750)).containsExactly(5_850L);
        assertThat(frames(5_000, 7_400)).containsExactly(5_900L, 6_900L, 7_700L);
        assertThat(frames(0, 0)).isEmpty();
    }

    @Test
    void noKeyIsWaitedForWhileSamplesMayBeLeft() {
        FramePacer pacer = new FramePacer();
        pacer.isDue(5_000, true, 3);
        assertThat(pacer.timeout(5_000)).isZero();
        pacer.isDue(5_001, false, 3);
        assertThat(pacer.timeout(5_001)).isEqualTo(100);
    }
}
