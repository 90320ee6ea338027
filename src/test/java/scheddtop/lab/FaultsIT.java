package scheddtop.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.sample.State;
import scheddtop.stats.Change;
import scheddtop.stats.Daemon;
import scheddtop.stats.Metrics;
import scheddtop.stats.TimeAxis;
import scheddtop.support.Eventually;
import scheddtop.support.Lab;
import scheddtop.support.Run;
import scheddtop.support.Watch;

class FaultsIT {
    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void aFrozenScheddIsAskedOnceAndItsLateAnswerIsUsed(int version) throws Exception {
        try (Lab lab = Lab.up(version, 2, "stock")) {
            try (Watch watch = new Watch(lab)) {
                watch.awaitDeltas("ap1");
                lab.signal("ap1", "STOP");
                watch.awaitState("ap1", State.UNRESPONSIVE);
                Daemon frozen = watch.daemon("ap1");
                long pollsOfOther = watch.daemon("ap2").polls();
                assertThat(frozen.breakdown()).isPresent();
                Eventually.check(() -> assertThat(watch.daemon("ap2").polls()).isGreaterThan(pollsOfOther + 3));
                assertThat(watch.daemon("ap1").replySeconds(watch.now().time())).isGreaterThan(3);

                lab.signal("ap1", "CONT");
                watch.awaitState("ap1", State.OK);
                Daemon thawed = watch.daemon("ap1");
                assertThat(new Change(
                                        frozen.interval().change().after(),
                                        thawed.interval().change().after())
                                .of("DCCommand_QUERY_SCHEDD_ADS"))
                        .isLessThanOrEqualTo(thawed.polls() - frozen.polls() + 1.0);
                assertThat(thawed.history()
                                .series(
                                        Metrics.REPLY,
                                        TimeAxis.ending(watch.now().time(), 600_000, 2)))
                        .satisfies(peaks -> assertThat(Arrays.stream(peaks)
                                        .filter(Double::isFinite)
                                        .max()
                                        .orElseThrow())
                                .isGreaterThan(3));
            }
            lab.signal("ap1", "STOP");
            assertThat(lab.bare("--count", "3", "-d", "0.3", "--format", "json").reports())
                    .hasSize(3)
                    .allSatisfy(report -> assertThat(report.get("daemons").findValuesAsText("state"))
                            .containsExactly("unresponsive", "ok"));
            assertThat(lab.bare("pick").out()).isEqualTo("ap2@lab.test\n");
            Run check = lab.bare("check", "-d", "0.3");
            assertThat(check.exit()).isEqualTo(2);
            assertThat(check.out())
                    .hasLineCount(1)
                    .startsWith("SCHEDDTOP CRITICAL - ")
                    .contains("ap1 has not answered", " | 'ap1@lab.test_duty'=U;85;95;0;100");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {25, 23})
    void daemonsThatComeAndGoAreStatesAndNeverAnExit(int version) throws Exception {
        try (Lab lab = Lab.up(version, 3, "stock")) {
            lab.turn("off", "SCHEDD3");
            Eventually.check(() -> assertThat(lab.addressOf("ap3")).isEmpty());
            try (Watch watch = new Watch(lab)) {
                watch.awaitDeltas("ap2");
                assertThat(watch.now().daemons()).hasSize(2);
                lab.turn("on", "SCHEDD3");
                lab.turn("off", "SCHEDD2");
                watch.awaitState("ap2", State.MISSING);
                watch.awaitDeltas("ap3");

                lab.turn("on", "SCHEDD2");
                watch.awaitFinding("ap2", "restarted", "restarted");
                watch.awaitDeltas("ap2");

                lab.turn("off", "COLLECTOR");
                Eventually.check(
                        () -> assertThat(watch.now().pools().get(0).lost()).isNotEmpty());
                long polls = watch.daemon("ap1").polls();
                Eventually.check(() -> assertThat(watch.daemon("ap1").polls()).isGreaterThan(polls + 1));
                assertThat(watch.now().daemons()).hasSize(3).allMatch(daemon -> daemon.state() == State.OK);
            }
        }
    }
}
