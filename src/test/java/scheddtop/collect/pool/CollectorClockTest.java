package scheddtop.collect.pool;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import scheddtop.classad.Ad;
import scheddtop.support.Captures;

class CollectorClockTest {
    private final CollectorClock clock = new CollectorClock();

    private static Ad heard(long at, String... more) {
        return Captures.with(Captures.with(Ad.EMPTY, "LastHeardFrom = " + at), more);
    }

    /** One round at one of our seconds; returns what the collector's clock is then thought to show. */
    private double after(long second, double session, Ad... ads) {
        clock.learn(second * 1000, second * 1000, session, Stream.of(ads));
        return clock.at(second * 1000);
    }

    @Test
    void ourOwnClockIsNeverTakenForIt() {
        assertThat(after(50_000, NaN)).isNaN();
        assertThat(after(50_000, NaN, heard(1_000), heard(990))).isEqualTo(1_000);
    }

    @Test
    void itRunsOnWhileAQuietPoolSendsNothing() {
        assertThat(after(10, 1_200, heard(1_000))).isEqualTo(1_200);
        assertThat(after(610, 1_200, heard(1_000))).isEqualTo(1_800);
        assertThat(after(640, 1_200, heard(1_810))).isEqualTo(1_830);
    }

    @Test
    void anOldCollectorsOwnAdDoesNotPutItsClockAhead() {
        Ad own = Captures.ad("25-old-collector/collector.ad");
        assertThat(own.number("StatsLastUpdateTime") - own.number("MyCurrentTime"))
                .isGreaterThan(800);
        assertThat(after(10, NaN, own)).isEqualTo(own.number("LastHeardFrom"));
    }

    @Test
    void aStepEitherWayIsFollowed() {
        after(10, 10_000, heard(10_000));
        assertThat(after(40, 10_000, heard(20_000))).isEqualTo(20_000);
        assertThat(after(70, 10_000, heard(5_000))).isBetween(5_000.0, 5_032.0);
        assertThat(after(100, 3_000, heard(2_900))).isEqualTo(3_000);
    }
}
