package scheddtop.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;
import static scheddtop.support.Captures.AP1;
import static scheddtop.support.Captures.at;
import static scheddtop.support.Captures.reading;

import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.measure.accounting.Probe;
import scheddtop.measure.stats.PoolSide;
import scheddtop.sample.Poll;
import scheddtop.sample.Sample;
import scheddtop.sample.SlotTally;
import scheddtop.sample.Source;
import scheddtop.sample.State;
import scheddtop.sample.topic.HostUsage;
import scheddtop.sample.topic.Negotiation;
import scheddtop.sample.topic.Policy;
import scheddtop.sample.topic.ResourceUser;
import scheddtop.show.report.CheckResult;
import scheddtop.show.report.PrometheusReport;
import scheddtop.support.Captures;

class FindingsTest {
    private static final Ad HEALTHY = Captures.ad("25-idle/after.ad");

    private final Monitor monitor = new Monitor(Captures.criteria());
    private Ad latest = HEALTHY;
    private double now;

    /** Five seconds pass, this busy, and these attributes change. */
    private void poll(double duty, String... changes) {
        now += 5;
        latest = Captures.with(
                latest,
                rise("DCSelectWaittime", 5 - 5 * duty),
                rise("DCPumpCycleSum", 5),
                rise("DCTimerRuntime", 5 * duty),
                rise("DCTimer_PeriodicExprRuntime", 5 * duty),
                rise("DCTimer_PeriodicExpr", 10));
        latest = Captures.with(latest, changes);
        monitor.accept(reading(AP1, now, latest));
    }

    private String rise(String attribute, double by) {
        return attribute + " = " + (latest.numberOr(attribute, 0) + by);
    }

    private List<Finding> findings() {
        return monitor.poolStatus(at(now)).current();
    }

    private void list(double collectorClock, Ad copy, Ad... negotiators) {
        monitor.accept(new Sample.Listing(at(now), "cm", collectorClock, Map.of(AP1, copy), List.of(negotiators)));
    }

    private void slots(int count, String activity, int idleSeconds) {
        SlotTally tally = new SlotTally(1000);
        Ad slot = Captures.with(
                Ad.EMPTY,
                "State = \"Claimed\"",
                "Activity = \"" + activity + "\"",
                "RemoteScheddName = \"ap1@lab.test\"",
                "Cpus = 1",
                "MyCurrentTime = 50000",
                "EnteredCurrentActivity = " + (50_000 - idleSeconds),
                "LastHeardFrom = 1000");
        Collections.nCopies(count, slot).forEach(tally);
        monitor.accept(new Sample.Slots(at(now), "cm", tally.census(true)));
    }

    private void finds(String id, Severity severity, String... evidence) {
        assertThat(findings())
                .filteredOn(Finding::isActive)
                .extracting(Finding::id)
                .containsExactly(id);
        assertThat(findings().get(0).severity()).isEqualTo(severity);
        assertThat(findings().get(0).text()).contains(evidence);
    }

    @BeforeEach
    void begin() {
        poll(0);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "25-idle",
                "23-idle",
                "25-job-churn",
                "23-job-churn",
                "25-submit-storm",
                "23-qedit",
                "25-query-storm",
                "25-mass-remove",
                "25-periodic-expr",
                "25-after-reconfig"
            })
    void aScheddThatCopesShowsNone(String capture) {
        assertThat(Captures.poolStatus(capture).current()).isEmpty();
    }

    @Test
    void saturated() {
        poll(0.97);
        finds("saturated", Severity.CRITICAL, "ap1 is 97% busy", "policy", "PERIODIC_EXPR_TIMESLICE");
    }

    @Test
    void aLoadThatHoversAtTheThresholdIsOneFindingAndThenEnds() {
        poll(0.9);
        long since = findings().get(0).since();
        for (int i = 0; i < 20; i++) {
            poll(i % 2 == 0 ? 0.8 : 0.93);
            assertThat(findings())
                    .singleElement()
                    .extracting(Finding::since, Finding::phase)
                    .containsExactly(since, Finding.Phase.ACTIVE);
        }
        long end = at(now);
        IntStream.range(0, 7).forEach(i -> poll(0.1));
        assertThat(findings()).isEmpty();
        assertThat(monitor.poolStatus(at(now)).ended())
                .singleElement()
                .extracting(Finding::since, Finding::lastSeen)
                .containsExactly(since, end);
    }

    @Test
    void aSaturatedScheddThatStopsAnsweringIsNotSaidToBeEasing() {
        poll(0.97);
        long since = at(now);
        DoubleConsumer silentFor = seconds -> {
            now += seconds;
            monitor.accept(new Sample.Failure(at(now), AP1, State.UNRESPONSIVE, since, "silent"));
        };
        silentFor.accept(8);
        assertThat(findings())
                .extracting(finding -> finding.id() + " " + finding.phase())
                .containsExactly("unresponsive ACTIVE", "saturated ACTIVE");
        silentFor.accept(30);
        assertThat(findings()).extracting(Finding::id).containsExactly("unresponsive");
    }

    @Test
    void aSilentScheddIsNotSaidToAgreeWithTheCollector() {
        poll(0, "ShadowsRunning = 3");
        slots(3, "Busy", 0);
        Supplier<String> agreement = () -> {
            PoolStatus all = monitor.poolStatus(at(now));
            return PoolSide.of(all.daemons().get(0), all.pools(), all.time()).agreement();
        };
        assertThat(agreement.get()).isEqualTo("they agree");
        monitor.accept(new Sample.Failure(at(now + 3), AP1, State.UNRESPONSIVE, at(now), "silent"));
        assertThat(agreement.get()).isEmpty();
    }

    @Test
    void stall() {
        assertThat(Captures.poolStatus("23-stalled-client").current())
                .filteredOn(finding -> finding.id().equals("stall"))
                .singleElement()
                .extracting(Finding::text)
                .asString()
                .contains("7.0s", "condor_submit");
    }

    @Test
    void slowDisk() {
        poll(0.5, rise("DCfsync", 20), rise("DCfsyncRuntime", 2));
        finds("slow-disk", Severity.WARNING, "40%", "100ms");
    }

    @Test
    void slowDns() {
        poll(0.5, rise("DCNameResolve", 2), rise("DCNameResolveFail", 1), rise("DCNameResolveRuntime", 2));
        finds("slow-dns", Severity.WARNING, "40%", "2 lookups", "1 failed");
    }

    @Test
    void curbedGoesByTheCollectorsCopyAndNamesTheClause() {
        list(0, Captures.with(HEALTHY, "TransferQueueNumWaitingToUpload = 150", "TransferQueueMaxUploading = 100"));
        poll(0);
        finds("curbed", Severity.CRITICAL, "TransferQueueNumWaitingToUpload is 150");
        assertThat(findings().get(0).text()).doesNotContain("DutyCycle");
    }

    @Test
    void anExpressionThatCannotBeEvaluatedIsNoFinding() {
        poll(
                0,
                "CurbMatchmaking = !siteFunction()",
                "StartSchedulerUniverse = siteFunction()",
                "TotalSchedulerJobsRunning = 5");
        assertThat(findings()).isEmpty();
    }

    @Test
    void atLimit() {
        poll(0, "ShadowsRunning = 10000");
        assertThat(findings()).as("nothing waits").isEmpty();
        poll(0, "ShadowsRunning = 8999", "TotalIdleJobs = 5", "TotalSchedulerJobsIdle = 5", "TotalLocalJobsIdle = 5");
        assertThat(findings()).isEmpty();
        poll(0, "ShadowsRunning = 9000", "TotalRunningJobs = 8995");
        assertThat(findings())
                .as("those that waited at the last count have started")
                .isEmpty();
        poll(0, "TotalRunningJobs = 8996");
        finds("at-limit", Severity.WARNING, "9,000 of 10,000 running jobs");
        poll(
                0,
                "ShadowsRunning = 0",
                "StartSchedulerUniverse = 2 * TotalSchedulerJobsRunning < 100",
                "TotalSchedulerJobsRunning = 46");
        finds("at-limit", Severity.WARNING, "46 of 50 scheduler universe jobs");
        poll(0, "TotalSchedulerJobsRunning = 0", "TotalLocalJobsRunning = 200");
        finds("at-limit", Severity.CRITICAL, "TotalLocalJobsRunning < 200", "START_LOCAL_UNIVERSE");
    }

    @Test
    void transferBacklog() {
        poll(
                0,
                "DCPumpCycleSum = 9000",
                "TransferQueueNumWaitingToDownload = 40",
                "TransferQueueDownloadWaitTime = 300",
                "FileTransferMBWaitingToDownload = 600",
                "FileTransferDownloadBytesPerSecond_1m = 1048576");
        finds("transfer-backlog", Severity.WARNING, "40 downloads", "10m to drain");
    }

    @Test
    void heldSurge() {
        poll(0, "TotalHeldJobs = 500");
        finds("held-surge", Severity.WARNING, "from 0 to 500");
    }

    @Test
    void holdsThatFollowNoCommandAreAPolicysAndSoASurge() {
        poll(0, "TotalHeldJobs = 500", Probe.MASS_FOLLOW_UP + " = 500");
        finds("held-surge", Severity.WARNING, "from 0 to 500");
    }

    @Test
    void holdsThatFollowACommandAreNoSurge() {
        poll(0, "TotalHeldJobs = 500", Probe.MASS_FOLLOW_UP + " = 500", "DCCommand_ACT_ON_JOBS = 1000");
        assertThat(findings()).isEmpty();
    }

    @Test
    void unresponsive() {
        monitor.accept(new Sample.Failure(at(now + 41), AP1, State.UNRESPONSIVE, at(now), ""));
        finds("unresponsive", Severity.CRITICAL, "41s");
    }

    @Test
    void restarted() {
        poll(0, "DaemonStartTime = 7");
        finds("restarted", Severity.WARNING, "just now");
    }

    @Test
    void staleAdGoesByTheCollectorsOwnClock() {
        list(5_300, Captures.with(HEALTHY, "LastHeardFrom = 5000"));
        poll(0);
        assertThat(findings()).isEmpty();
        list(5_715, Captures.with(HEALTHY, "LastHeardFrom = 5000"));
        poll(0);
        finds("stale-ad", Severity.WARNING, "12m ago");
    }

    @Test
    void claimedIdleIgnoresBriefSpells() {
        slots(3, "Idle", 20);
        poll(0);
        assertThat(findings()).isEmpty();
        slots(3, "Idle", 900);
        poll(0);
        finds("claimed-idle", Severity.WARNING, "3 slots", "15m");
    }

    @Test
    void countMismatchMustOutlastTheUpdateIntervals() {
        for (int i = 0; i < 133; i++) {
            assertThat(findings()).isEmpty();
            slots(10, "Busy", 0);
            poll(0, "ShadowsRunning = 50");
        }
        finds("count-mismatch", Severity.WARNING, "50 shadows", "10 busy slots");
    }

    @Test
    void aSlowNegotiatorMattersOnlyWhileJobsWait() {
        list(0, HEALTHY);
        monitor.accept(Negotiation.TOPIC
                .withSummary(at(now), new Negotiation(Negotiation.Contact.ANSWERS, "cm", 10, true, 900, 400, 60))
                .aboutPool("cm"));
        poll(0);
        assertThat(findings()).isEmpty();
        poll(0, "TotalIdleJobs = 50");
        poll(0);
        finds("negotiator-slow", Severity.WARNING, "50 idle jobs");
    }

    @Test
    void withoutUserRecordsTheRunningJobsOfUsersAreUnknownWhereJobsFlock() {
        Ad submitter = Captures.with(Ad.EMPTY, "Name = \"ann@site\"", "RunningJobs = 0", "IdleJobs = 0");
        monitor.accept(new Sample.Reading(
                at(now + 5),
                AP1,
                Source.DIRECT,
                Captures.with(HEALTHY, "TotalFlockedJobs = 7"),
                List.of(submitter),
                Poll.NONE));
        PoolStatus status = monitor.poolStatus(at(now + 5));
        assertThat(status.usersOf(status.daemons().get(0)))
                .singleElement()
                .matches(user -> user.isNamed("ann") && user.mayFlockUnseen());
    }

    @Test
    void negotiationTimeout() {
        list(
                0,
                HEALTHY,
                Captures.with(
                        Ad.EMPTY,
                        "Name = \"cm\"",
                        "LastNegotiationCycleScheddsOutOfTime0 = \"ap10@lab.test, ap1@lab.test\""));
        poll(0);
        finds("negotiation-timeout", Severity.WARNING, "negotiator cm");
    }

    @Test
    void aWaitThatIsATimeOfDayIsMeasuredInsteadAndTheThrottleIsNamed() {
        Ad throttled = Captures.ad("25-transfer-throttle/after.ad");
        latest = Captures.with(
                throttled,
                "DaemonStartTime = " + HEALTHY.source("DaemonStartTime"),
                "DCPumpCycleSum = 900",
                "FileTransferUploadBytesPerSecond_1m = 0",
                "FileTransferDownloadBytesPerSecond_1m = 0");
        IntStream.range(0, 26).forEach(i -> poll(0));
        finds("transfer-backlog", Severity.WARNING, "for at least 2m", "FILE_TRANSFER_DISK_LOAD_THROTTLE");
        assertThat(findings().get(0).text()).doesNotContain("MAX_CONCURRENT");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "StartLocalUniverse = TARGET.Owner =?= \"x\";TotalLocalJobsRunning = 2",
                "StartLocalUniverse = False;TotalLocalJobsIdle = 1;TotalHeldJobs = 1",
                "TotalHeldJobs = 500;JobsSubmitted = 500"
            })
    void whatASiteDoesOnPurposeIsNoFinding(String changes) {
        poll(0, changes.split(";"));
        assertThat(findings()).isEmpty();
    }

    @Test
    void aParallelJobsSlotsShareOneShadow() {
        SlotTally tally = new SlotTally(1000);
        Collections.nCopies(
                        8,
                        Captures.with(
                                Ad.EMPTY,
                                "State = \"Claimed\"",
                                "Activity = \"Busy\"",
                                "RemoteScheddName = \"ap1@lab.test\"",
                                "JobUniverse = 11"))
                .forEach(tally);
        for (int i = 0; i < 140; i++) {
            monitor.accept(new Sample.Slots(at(now), "cm", tally.census(true)));
            poll(0, "ShadowsRunning = 1");
        }
        assertThat(monitor.poolStatus(at(now)).timeline()).isEmpty();
    }

    @Test
    void twoOutagesAreTwoFindingsAndEachKeepsItsWorstEvidence() {
        for (int outage = 0; outage < 2; outage++) {
            double since = now;
            for (int second = 2; second <= 12; second++) {
                now = since + second;
                monitor.accept(new Sample.Failure(at(now), AP1, State.UNREACHABLE, at(since), "refused"));
            }
            poll(0);
            poll(0);
        }
        assertThat(monitor.poolStatus(at(now)).timeline())
                .extracting(Finding::evidence)
                .containsExactly(
                        "Easing: ap1 was unreachable for 12s: refused.", "ap1 was unreachable for 12s: refused.");
    }

    @Test
    void anEasingFindingIsMarkedAndDoesNotCountInCheck() {
        poll(0, "ShadowsRunning = 10000", "TotalIdleJobs = 20000");
        assertThat(CheckResult.of(monitor.poolStatus(at(now)), Map.of()).exitCode())
                .isEqualTo(2);
        poll(0, "ShadowsRunning = 0");
        PoolStatus easing = monitor.poolStatus(at(now));
        assertThat(easing.current())
                .singleElement()
                .extracting(Finding::evidence)
                .asString()
                .contains("was full");
        assertThat(CheckResult.of(easing, Map.of()).exitCode()).isZero();
        assertThat(new PrometheusReport().render(easing)).containsPattern("scheddtop_finding_easing\\{.*at-limit.*} 1");
    }

    private void host(String... figures) {
        monitor.accept(new Sample.Evidence(
                at(now),
                AP1,
                HostUsage.TOPIC.id(),
                Map.of(
                        "",
                        Captures.with(Captures.with(Ad.EMPTY, "Pid = 7", "Seconds = 20", "CpuSeconds = 2"), figures))));
    }

    @Test
    void cpuStarvedNamesWhoTakesTheCpu() {
        host("CpuSeconds = 11", "RunQueueSeconds = 9");
        assertThat(findings()).isEmpty();
        host("RunQueueSeconds = 15");
        monitor.accept(ResourceUser.CPU
                .withItems(
                        at(now),
                        List.of(
                                new ResourceUser("bo", "make", List.of(41L, 42L), 7.5, 0),
                                new ResourceUser("al", "vim", List.of(43L), 0.1, 0)))
                .about(AP1));
        finds("cpu-starved", Severity.WARNING, "75% of the time");
        assertThat(findings().get(0).remedy().brief()).isEqualTo("make of bo");
    }

    @Test
    void lowDiskGoesByShareAndBySize() {
        host("SPOOL_Free = 4e11", "SPOOL_Total = 1e13");
        assertThat(findings()).isEmpty();
        host("SPOOL_Free = 5e7", "SPOOL_Total = 1e11", "SPOOL_Path = \"/var/lib/condor/spool\"");
        finds("low-disk", Severity.CRITICAL, "48M of 93G left under SPOOL");
    }

    @Test
    void theCulpritOfALoadIsRememberedThoughItWasNoFinding() {
        monitor.accept(Policy.TOPIC
                .withItems(at(now), List.of(new Policy("SYSTEM_PERIODIC_HOLD", "", "", List.of(), 0, 5000, 0.2)))
                .about(AP1));
        IntStream.range(0, 10).forEach(i -> poll(0.6, "TotalJobAds = 5000"));
        long spike = at(now - 10);
        IntStream.range(0, 200).forEach(i -> poll(0));
        PoolStatus later = monitor.poolStatus(at(now));
        assertThat(later.timeline()).isEmpty();
        assertThat(later.causeAt(spike, later.daemons().get(0))).isEqualTo("policy: SYSTEM_PERIODIC_HOLD");
    }

    @Test
    void aPassThatComesBackStaysTheCauseBetweenPasses() {
        poll(0);
        for (int pass = 0; pass < 3; pass++) {
            poll(0.8);
            for (int quiet = 0; quiet < 8; quiet++) {
                poll(0);
                PoolStatus all = monitor.poolStatus(at(now));
                assertThat(all.busyWindowOf(all.daemons().get(0))
                                .orElseThrow()
                                .cause()
                                .kind())
                        .isEqualTo("policy");
            }
        }
    }
}
