package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static scheddtop.support.Captures.AP1;
import static scheddtop.support.Captures.ad;
import static scheddtop.support.Captures.at;
import static scheddtop.support.Captures.reading;
import static scheddtop.support.Captures.with;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.measure.accounting.Breakdown;
import scheddtop.measure.accounting.Glossary;
import scheddtop.measure.accounting.HotSpot;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.accounting.RecentSpan;
import scheddtop.measure.history.History;
import scheddtop.measure.history.HistoryBucket;
import scheddtop.measure.history.Window;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.Source;
import scheddtop.sample.State;
import scheddtop.support.Captures;

class AccountingTest {
    private static Daemon daemon(String capture) {
        return Captures.poolStatus(capture).daemons().get(0);
    }

    private static Daemon after(Sample... samples) {
        PoolTracker tracker = new PoolTracker();
        Arrays.stream(samples).forEach(tracker::accept);
        return tracker.snapshot(0).daemons().get(0);
    }

    @ParameterizedTest
    @CsvSource({
        "25-submit-storm,2.7",
        "23-submit-storm,2.3",
        "25-query-storm,0.6",
        "23-query-storm,1.1",
        "25-query-storm-unforked,0.8",
        "23-qedit,2.4",
        "23-mass-hold,1.5",
        "25-mass-remove,3.4",
        "25-periodic-expr,1.5",
        "25-job-churn,2.7",
        "23-job-churn,4.2",
        "23-stalled-client,7.1",
        "23-after-reconfig,0.7",
        "25-collector,0.1",
        "23-collector,0.1",
        "25-negotiator,0.03",
        "23-negotiator,0.03",
        "25-idle,0.005",
        "23-idle,0.004"
    })
    void thePartsAddUpToTheBusyTime(String capture, double busy) {
        Breakdown breakdown = daemon(capture).breakdown().orElseThrow();
        assertThat(breakdown.busy()).isCloseTo(busy, withinPercentage(25));
        assertThat(breakdown.rows().stream().mapToDouble(HotSpot::seconds).sum())
                .isCloseTo(breakdown.busy(), withinPercentage(1));
        assertThat(breakdown.spots().stream()
                        .filter(spot -> spot.probe().equals(Probe.UNATTRIBUTED))
                        .mapToDouble(HotSpot::seconds)
                        .sum())
                .isLessThan(0.05 * breakdown.busy());
        assertThat(breakdown.seconds())
                .isCloseTo(
                        ad(capture + "/after.ad").number("DCPumpCycleSum")
                                - ad(capture + "/before.ad").number("DCPumpCycleSum"),
                        within(0.1));
    }

    @Test
    void withoutPerUserTimesTheCommandsAreCountedAndNotSplit() {
        Breakdown breakdown = daemon("23-submit-storm").breakdown().orElseThrow();
        assertThat(breakdown.label(breakdown.rows().get(0), ""))
                .startsWith("Commands: ")
                .contains("submits and edits x62", "status queries x1");
        assertThat(breakdown.spots()).allMatch(spot -> spot.probe().user() == null);
    }

    @Test
    void aProbeBornBetweenTheSamplesCounts() {
        HotSpot largest =
                daemon("25-mass-remove").breakdown().orElseThrow().spots().get(0);
        assertThat(largest.probe().title()).isEqualTo("Retiring finished jobs");
        assertThat(largest.seconds()).isCloseTo(2.382, within(0.001));
    }

    @ParameterizedTest
    @ValueSource(strings = {"25-restart", "23-restart"})
    void aRestartLeavesAGapAndANewBaseline(String capture) {
        Daemon restarted = daemon(capture);
        assertThat(restarted.state()).isEqualTo(State.RESTARTED);
        assertThat(Metrics.SUBMIT_RATE.read(restarted, 0)).isNaN();
        assertThat(restarted.history().at(at(3))).isEmpty();

        Ad fresh = ad(capture + "/after.ad");
        Daemon later = after(
                reading(AP1, 0, ad(capture + "/before.ad")),
                reading(AP1, 5, fresh),
                reading(AP1, 10, with(fresh, "DCSelectWaittime = " + (fresh.number("DCSelectWaittime") + 5))));
        assertThat(later.state()).isEqualTo(State.OK);
        assertThat(later.interval().seconds()).isCloseTo(5, within(1e-6));
    }

    @Test
    void aReconfigIsNeitherARestartNorAZero() {
        Ad dropped = ad("23-after-reconfig/before.ad");
        Daemon daemon = after(
                reading(
                        AP1,
                        0,
                        with(
                                dropped,
                                "DCSelectWaittime = 1",
                                "DCPumpCycleSum = 2",
                                "DaemonStartTime = 5",
                                "TotalIdleJobs = 77")),
                reading(AP1, 5, dropped));
        assertThat(daemon.state()).isEqualTo(State.OK);
        assertThat(Metrics.IDLE.read(daemon, 0)).isEqualTo(77);
        assertThat(Metrics.IDLE.read(after(reading(AP1, 0, dropped)), 0)).isNaN();
        assertThat(daemon("25-after-reconfig").state()).isEqualTo(State.OK);
    }

    @Test
    void jobTotalsAgeUntilTheNextCount() {
        Ad first = ad("25-idle/before.ad");
        Ad second = ad("25-idle/after.ad");
        Sample measured =
                new Sample.Reading(at(0), AP1, Source.DIRECT, first, List.of(), new Poll(0.01, "", NaN, 200, 0));
        assertThat(Metrics.TOTALS_AGE.read(after(measured, reading(AP1, 5, second)), at(7)))
                .isEqualTo(207);
        assertThat(Metrics.TOTALS_AGE.read(
                        after(measured, reading(AP1, 5, with(second, "UpdateSequenceNumber = 99"))), at(7)))
                .isEqualTo(7);
        assertThat(Metrics.TOTALS_AGE.read(daemon("25-idle"), at(7))).isNaN();
    }

    @Test
    void aClockThatStepsBendsNoRateAndNoAge() {
        Ad stepped = with(
                ad("25-submit-storm/after.ad"), "MyCurrentTime = 5", "LastHeardFrom = 5", "StatsLifetime = -99999");
        Daemon daemon = after(reading(AP1, 0, ad("25-submit-storm/before.ad")), reading(AP1, 6, stepped));
        assertThat(Metrics.SUBMIT_RATE.read(daemon, 0)).isCloseTo(3800 / 6.07, withinPercentage(1));
        assertThat(daemon.ageSeconds(at(8))).isEqualTo(2);
    }

    @Test
    void aCountThatWrapsStillRises() {
        Daemon daemon = after(
                reading(AP1, 0, with(ad("25-idle/before.ad"), "DCCommands = 2147483640")),
                reading(AP1, 5, with(ad("25-idle/after.ad"), "DCCommands = -2147483646")));
        assertThat(daemon.interval().change().of("DCCommands")).isEqualTo(10);
    }

    @Test
    void perUserTimesThatOnlyTheLaterAdPublishesAreNotOneIntervalsWork() {
        Ad withoutThem = Captures.parse(Captures.text("25-job-churn/before.ad").replaceAll("DIAG_.*\n", ""))
                .get(0);
        Breakdown breakdown = after(reading(AP1, 0, withoutThem), reading(AP1, 7, ad("25-job-churn/after.ad")))
                .breakdown()
                .orElseThrow();
        assertThat(breakdown.spots().stream().mapToDouble(HotSpot::seconds).sum())
                .isCloseTo(breakdown.busy(), withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource({
        "DIAG_CCSsvc_ci_handle_q@lab.test_command_query_ads,svc_ci_handle_q@lab.test,Status queries",
        "DIAG_CCScondor@child_handle_q,condor@child,Job updates",
        "DIAG_CCS_actOnJobs,'','Holds, releases and removals'",
        "DIAG_CCSa@my_site_handle_q,a@my_site,Submits and edits",
        "DIAG_CCSa_b@x_new_thing,a_b@x,new_thing",
        "DCTimer_Novelty,,Timer_Novelty"
    })
    void probesAreNamed(String attribute, String user, String title) {
        assertThat(Probe.named(attribute))
                .get()
                .extracting(Probe::user, Probe::title)
                .containsExactly(user, title);
    }

    @Test
    void aNestedCostIsPlacedOnlyAsFarAsItIsProved() {
        Breakdown churn = daemon("25-job-churn").breakdown().orElseThrow();
        HotSpot disk = churn.nested().get(0);
        assertThat(churn.provenInside(disk, churn.rows().get(0)))
                .isCloseTo(1.383 - (churn.busy() - 1.694), within(0.01));
        assertThat(churn.provenInside(disk, churn.rows().get(1))).isZero();
    }

    @Test
    void aDayOfHistoryIsBoundedAndKeepsItsSpikeAndItsCulprit() {
        Breakdown storm = daemon("25-submit-storm").breakdown().orElseThrow();
        Breakdown idle = daemon("25-idle").breakdown().orElseThrow();
        History history = History.EMPTY;
        for (int second = 5; second <= 2 * 86_400; second += 5) {
            Breakdown now = second == 100_000 ? storm : idle;
            history = history.plus(
                    new HistoryBucket(
                            at(second - 5), at(second), HistoryBucket.Mark.NONE, new float[] {(float) now.duty()}, now),
                    List.of(Metrics.DUTY),
                    100);
        }
        assertThat(history.size()).isLessThan(1_000);
        assertThat(history.start().orElseThrow()).isGreaterThan(at(84_000));
        HistoryBucket spike = history.busiest(at(0), at(200_000)).orElseThrow();
        assertThat(history.value(spike, Metrics.DUTY)).isCloseTo(storm.duty(), within(1e-6));
        assertThat(spike.breakdown().orElseThrow().spots().get(0).probe().user())
                .isEqualTo("labuser1@lab.test");
    }

    @Test
    void aRecentCounterCoversLessThanItsWindow() {
        Ad ad = with(
                ad("25-idle/after.ad"),
                "StatsLifetime = 5000",
                "StatsLastUpdateTime = 1030",
                "RecentStatsTickTime = 1000",
                "RecentDCPumpCycleSum = 1011.5");
        assertThat(RecentSpan.of(ad, "RecentJobsStarted", NaN)).isEqualTo(990);
        assertThat(RecentSpan.of(ad, "RecentJobsStarted", 60)).isEqualTo(1170);
        assertThat(RecentSpan.of(ad, "RecentDCSignals", NaN)).isEqualTo(1011.5);
        assertThat(RecentSpan.of(ad, "JobsStarted", NaN)).isNaN();
    }

    @Test
    void aWindowReachesBackAboutAsFarAsItsName() {
        Ad before = ad("25-job-churn/before.ad");
        Ad next = ad("25-job-churn/after.ad");
        Daemon daemon = after(IntStream.range(0, 200)
                .mapToObj(i -> reading(AP1, i * 7.22, Captures.repeated(before, next, i)))
                .toArray(Sample[]::new));
        for (Window window : List.of(Window.MINUTE, Window.FIVE_MINUTES, Window.QUARTER_HOUR)) {
            assertThat(daemon.over(window).orElseThrow().seconds())
                    .isCloseTo(window.millis() / 1000.0, withinPercentage(10));
        }
        assertThat(daemon.baselines().counters().size()).isLessThan(70);
    }

    @Test
    void beforeTenFiveTheTimeOfSelfCancellingHandlersIsCommandTime() {
        Breakdown breakdown = daemon("10-submit-storm").breakdown().orElseThrow();
        assertThat(breakdown.rows().get(0).probe()).isEqualTo(Probe.UNNAMED_COMMANDS);
        assertThat(breakdown.spots())
                .noneMatch(spot -> spot.probe().equals(Probe.UNATTRIBUTED) && breakdown.share(spot.seconds()) > 0.05);
    }

    @Test
    void theGlossaryKnowsEveryProbeThatAScheddCanPublish() {
        assertThat(Captures.text("probe-names.txt").lines())
                .hasSizeGreaterThan(200)
                .filteredOn(name -> Probe.named(name)
                        .filter(probe -> probe.about().equals(Glossary.Entry.unknown(probe.title())))
                        .isPresent())
                .isEmpty();
    }

    @Test
    void anAdWithoutTimestampsIsNoRestart() {
        Ad bare = with(Ad.EMPTY, "TotalIdleJobs = 1");
        assertThat(after(new Sample.Reading(0, AP1, Source.FILE, bare, List.of(), Poll.NONE))
                        .state())
                .isEqualTo(State.OK);
    }
}
