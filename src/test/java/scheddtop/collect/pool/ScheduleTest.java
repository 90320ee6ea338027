package scheddtop.collect.pool;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.QueryException;
import scheddtop.support.Captures;

class ScheduleTest {
    private static Schedule started(boolean chosen, long leastIntervalMillis) {
        Schedule schedule = new Schedule(new PollInterval(Duration.ofSeconds(5), chosen, true));
        schedule.succeeded(100_000, 0);
        assertThat(schedule.due()).isEqualTo(100_750);
        schedule.succeeded(100_780, leastIntervalMillis);
        return schedule;
    }

    @Test
    void theBeatHoldsUntilALateAnswer() {
        Schedule schedule = started(false, 0);
        assertThat(schedule.due()).isEqualTo(105_750);
        schedule.succeeded(147_000, 0);
        assertThat(schedule.due()).isEqualTo(152_000);
    }

    @Test
    void aDelayLengthenedDuringAPollCountsFromThatPoll() {
        PollInterval pollInterval = new PollInterval(Duration.ofSeconds(1), true, false);
        Schedule schedule = new Schedule(pollInterval);
        schedule.succeeded(100_000, 0);
        schedule.succeeded(100_750, 0);
        pollInterval.choose(Duration.ofSeconds(60));
        schedule.succeeded(102_000, 0);
        assertThat(schedule.due()).isEqualTo(162_000);
    }

    @ParameterizedTest
    @CsvSource({"FORBIDDEN,10 20 40 80 160 300 300", "NO_TICKET,10 20 40 45 45 45 45"})
    void refusalsBackOff(QueryException.Problem problem, String seconds) {
        Schedule schedule = started(true, 0);
        List<Long> waits = new ArrayList<>();
        for (int i = 0; i < 7; i++) {
            long asked = schedule.due();
            schedule.failed(asked, problem);
            waits.add((schedule.due() - asked) / 1000);
        }
        assertThat(waits).map(String::valueOf).containsExactly(seconds.split(" "));
    }

    @Test
    void aCostlyPollStretchesTheIntervalUnlessTheUserChoseIt() {
        PollCost cost = new PollCost();
        IntFunction<Ad> ad = polls -> Captures.with(
                Ad.EMPTY, "DCCommand_QUERY_SCHEDD_ADS = " + polls, "DIAG_CCSme_command_query_ads = " + 0.125 * polls);
        cost.observe(ad.apply(1), ad.apply(2), "me");
        assertThat(cost.leastIntervalMillis()).isZero();
        cost.observe(ad.apply(2), ad.apply(3), "me");
        assertThat(started(false, cost.leastIntervalMillis()))
                .extracting(Schedule::due, Schedule::stretchedSeconds)
                .containsExactly(113_250L, 12.5);
        assertThat(started(true, cost.leastIntervalMillis()).due()).isEqualTo(105_750);
    }

    @Test
    void otherPeoplesCommandsAreNotOurCost() {
        PollCost cost = new PollCost();
        for (int i = 0; i < 3; i++) {
            cost.observe(Captures.ad("23-submit-storm/before.ad"), Captures.ad("23-submit-storm/after.ad"), "me");
        }
        assertThat(cost.leastIntervalMillis()).isZero();
    }

    @Test
    void aLateFirstAnswerBringsTheSecondPollForward() {
        for (long[] waitAndPause : new long[][] {{1_000, 3_000}, {4_000, 750}}) {
            Schedule schedule = new Schedule(new PollInterval(Duration.ofSeconds(5), false, false));
            schedule.hurrySecondPoll(waitAndPause[0]);
            schedule.succeeded(100_000, 0);
            assertThat(schedule.due()).isEqualTo(100_000 + waitAndPause[1]);
            schedule.succeeded(108_000, 0);
            assertThat(schedule.due()).isEqualTo(113_000);
        }
    }
}
