package scheddtop.measure.stats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Activity;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Source;
import scheddtop.sample.topic.ConfigValue;
import scheddtop.sample.topic.HostUsage;
import scheddtop.sample.topic.MachineLoad;
import scheddtop.support.Captures;
import scheddtop.support.MockSchedd;

class ForecasterTest {
    private final MockSchedd schedd = new MockSchedd();

    private static String[] timer(String name, double seconds) {
        return new String[] {
            "DCSelectWaittime += " + -seconds,
            "DCTimerRuntime += " + seconds,
            name + "Runtime += " + seconds,
            name + " += 50"
        };
    }

    /** A minute in which jobs take a fifth of the time, with more changes at each poll. */
    private Forecast after(String... more) {
        schedd.poll(5);
        for (int poll = 0; poll < 12; poll++) {
            schedd.poll(
                    5,
                    Stream.of(
                                    timer("DCTimer_StartJobHandler", 1),
                                    new String[] {"ShadowsStarted += 50", "JobsExited += 50", "ShadowsRunning = 100"},
                                    more)
                            .flatMap(Stream::of)
                            .toArray(String[]::new));
        }
        return Forecaster.of(schedd.daemon(), schedd.now());
    }

    @Test
    void aFifthOfTheTimeLeavesRoomForAboutFiveTimesTheLoad() {
        Forecast.Range range = (Forecast.Range) after();
        assertThat(range.low()).isCloseTo(3.5, within(0.01));
        assertThat(range.high()).isCloseTo(5.5, within(0.01));
        assertThat(range.limitedBy()).isEqualTo("duty");
        assertThat(range.mostly()).isEqualTo(Activity.JOB_CHURN);
    }

    @Test
    void thePassesOverTheQueueTakeTimeButDoNotGrow() {
        assertThat(((Forecast.Range) after(timer("DCTimer_PeriodicExpr", 1))).high())
                .isCloseTo(4.4, within(0.01));
    }

    @Test
    void aNearerCapIsNamedAndIsTheHeadroom() {
        Forecast.Range range = (Forecast.Range) after("MaxJobsRunning = 200");
        assertThat(range.limitedBy()).isEqualTo("MAX_JOBS_RUNNING");
        assertThat(range.headroom()).isEqualTo(2);
    }

    @Test
    void aCapThatIsPassedLeavesNoRoomAndNotLess() {
        Forecast forecast = after("MaxJobsRunning = 40");
        assertThat(forecast.headroom()).isEqualTo(1);
        assertThat(forecast.sentence()).contains("MAX_JOBS_RUNNING is reached already");
    }

    @ParameterizedTest
    @CsvSource({"10, MAX_JOBS_PER_OWNER", "600, duty"})
    void aUsersLimitIsTheCapOnlyIfMostJobsAreTheirs(int othersJobs, String limit) {
        after();
        schedd.take(ConfigValue.TOPIC
                .withItems(schedd.now(), List.of(new ConfigValue("MAX_JOBS_PER_OWNER", "700", "")))
                .about(Captures.AP1));
        List<Ad> submitters = List.of(
                Captures.with(Ad.EMPTY, "Name = \"ann@x\"", "IdleJobs = 680"),
                Captures.with(Ad.EMPTY, "Name = \"bob@x\"", "IdleJobs = " + othersJobs));
        Ad later = Captures.with(
                schedd.daemon().ad(),
                "DCPumpCycleSum = " + (schedd.daemon().ad().number("DCPumpCycleSum") + 1),
                "DCSelectWaittime = " + (schedd.daemon().ad().number("DCSelectWaittime") + 1));
        schedd.take(new Sample.Reading(schedd.now(), Captures.AP1, Source.DIRECT, later, submitters, Poll.NONE));
        assertThat(((Forecast.Range) Forecaster.of(schedd.daemon(), schedd.now())).limitedBy())
                .isEqualTo(limit);
    }

    @Test
    void noRoomIsPromisedInTheMiddleOfABurst() {
        after();
        schedd.poll(2, timer("DCTimer_StartJobHandler", 1.8));
        assertThat(Forecaster.of(schedd.daemon(), schedd.now())).isEqualTo(Forecast.CannotTell.IN_A_BURST);
    }

    @ParameterizedTest
    @CsvSource({"1e8, 1, memory, 150", "1e11, 4, host-cpu, 50000", "1e11, 1, duty, 50000"})
    void theMachineMayGiveOutFirst(double available, double busyCores, String limit, double runningJobs) {
        after();
        schedd.take(new Sample.Evidence(
                schedd.now(),
                Captures.AP1,
                HostUsage.TOPIC.id(),
                Map.of("", Captures.with(Ad.EMPTY, "Pid = 7", "ShadowBytes = 1.85e8"))));
        schedd.take(MachineLoad.TOPIC
                .withSummary(schedd.now(), new MachineLoad(8, busyCores, available))
                .about(Captures.AP1));
        Forecast.Range range = (Forecast.Range) Forecaster.of(schedd.daemon(), schedd.now());
        assertThat(range.limitedBy()).isEqualTo(limit);
        assertThat(range.memory().orElseThrow().jobs()).isEqualTo(runningJobs);
    }

    @Test
    void queriesWhoseWorkersCannotBeSeenGiveOnlyAnUpperBound() {
        Forecast forecast = after(
                "DCSelectWaittime += -1",
                "DCSocketRuntime += 1",
                "DCSocket_QueryJobAdsContinuationRuntime += 1",
                "DCSocket_QueryJobAdsContinuation += 100");
        assertThat(forecast.headroom()).isNaN();
        assertThat(forecast.sentence()).contains("no more than 2.8 times");
    }

    @ParameterizedTest
    @CsvSource({
        "ShadowsStarted += 200, UNSTEADY",
        "DCSelectWaittime += -4, SATURATED",
        "DCSelectWaittime += 20, TOO_LIGHT"
    })
    void itSaysWhenItCannotTell(String change, Forecast.CannotTell reason) {
        assertThat(after(change)).isEqualTo(reason);
    }
}
