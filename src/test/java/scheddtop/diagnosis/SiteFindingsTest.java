package scheddtop.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.classad.Ad;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Finding;
import scheddtop.measure.stats.Daemon;
import scheddtop.ranking.Ranking;
import scheddtop.sample.Sample;
import scheddtop.sample.State;
import scheddtop.sample.topic.CollectorInUse;
import scheddtop.sample.topic.ConfigValue;
import scheddtop.sample.topic.HostUsage;
import scheddtop.sample.topic.Refusals;
import scheddtop.sample.topic.ScheddExit;
import scheddtop.support.Captures;
import scheddtop.support.Run;

/** What a schedd is going through, from its ad and its logs. */
class SiteFindingsTest {
    private static final Ad BEFORE = Captures.ad("25-idle/before.ad");
    private static final Ad AFTER = Captures.ad("25-idle/after.ad");

    private final Monitor monitor = new Monitor(Captures.criteria());
    private int polls;

    private void poll(String... changes) {
        polls++;
        monitor.accept(Captures.reading(
                Captures.AP1, 5.0 * polls, Captures.with(Captures.repeated(BEFORE, AFTER, polls), changes)));
    }

    private long now() {
        return Captures.at(5.0 * polls);
    }

    private List<String> told() {
        PoolStatus all = monitor.poolStatus(now());
        Daemon daemon = all.daemons().get(0);
        return Stream.concat(all.findingsOf(daemon).stream(), all.notesOf(daemon).stream())
                .map(finding -> finding.severity() + " " + finding.id())
                .toList();
    }

    private boolean isFit() {
        return Ranking.of(monitor.poolStatus(now()), Set.of(), null).get(0).isFit();
    }

    private void logged(ScheddExit... exits) {
        monitor.accept(HostUsage.TOPIC.withSummary(now(), HostUsage.HIDDEN).about(Captures.AP1));
        monitor.accept(ScheddExit.TOPIC.withItems(now(), List.of(exits)).about(Captures.AP1));
    }

    @Test
    void whatFollowsFromADrainIsANote() {
        poll("DCTimer_attempt_shutdown = 0", "MaxJobsRunning = 0", "ShadowsRunning = 16", "TotalIdleJobs = 5");
        Ad copy = Captures.with(
                AFTER, "MaxJobsRunning = 0", "TotalIdleJobs = 5", "LastHeardFrom = 1", "MyCurrentTime = 1");
        monitor.accept(new Sample.Listing(now(), "cm", 1, Map.of(Captures.AP1, copy), List.of()));

        assertThat(monitor.poolStatus(now()).daemons().get(0).state()).isEqualTo(State.DRAINING);
        assertThat(told()).containsExactly("note draining");
        assertThat(isFit()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"ASKED,0,note restarted", "ASKED,2,warning restarted", "SIGNAL,0,warning crashed;warning restarted"})
    void aRestartIsQuietOnlyIfItWasAskedForAndLostNothing(ScheddExit.Kind kind, int lost, String expected) {
        poll();
        logged();
        poll(
                "DaemonStartTime = 7",
                "DCPumpCycleSum = 1",
                "JobsRestartReconnectsAttempting = 4",
                "JobsRestartReconnectsFailed = " + lost,
                "JobsRestartReconnectsSucceeded = " + (4 - lost));
        logged(new ScheddExit(now() - 3_000, kind, 11, ""));

        assertThat(told()).containsExactly(expected.split(";"));
        assertThat(isFit()).isTrue();
    }

    @Test
    void aCrashLoopIsUnfitEvenWhileItAnswers() {
        poll();
        logged(IntStream.of(50, 30, 10)
                .mapToObj(ago -> new ScheddExit(now() - 1000L * ago, ScheddExit.Kind.STATUS, 4, "no room"))
                .toArray(ScheddExit[]::new));

        assertThat(told()).containsExactly("critical crashed");
        assertThat(isFit()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"ann@x,note,true", "ann@x bob@x,critical,false"})
    void oneStrangerIsNoAlarm(String users, String severity, boolean fit) {
        poll();
        poll();
        monitor.accept(Refusals.TOPIC
                .withItems(
                        now(),
                        Stream.of(users.split(" "))
                                .map(user -> new Refusals(
                                        user, "192.0.2.7", false, Refusals.Request.SUBMIT, "WRITE", 9, now(), now()))
                                .toList())
                .about(Captures.AP1));

        assertThat(told()).containsExactly(severity + " refusing");
        assertThat(isFit()).isEqualTo(fit);
    }

    @Test
    void theSitesVerdictIsToldWithItsReasonOrItsClause() {
        poll("IsCritical = TotalIdleJobs > 10", "IsWarning = TotalIdleJobs > 1", "TotalIdleJobs = 5");
        assertThat(monitor.poolStatus(now()).current())
                .singleElement()
                .extracting(Finding::evidence)
                .asString()
                .contains("TotalIdleJobs");
        assertThat(isFit()).isTrue();

        poll("IsCritical = true", "IsCriticalReason = strcat(\"disk \", \"full\")");
        assertThat(monitor.poolStatus(now()).current().get(0).evidence())
                .isEqualTo("ap1 reports itself critical: disk full.");
        assertThat(isFit()).isFalse();
    }

    @Test
    void slowLookupsShowInOneSampleButNotThroughALongQuietWatch() {
        String[] recent = {
            "RecentDCNameResolveSlow = 40", "RecentDCNameResolveRuntime = 160", "RecentDCPumpCycleSum = 1000"
        };
        poll(recent);
        assertThat(told()).containsExactly("warning slow-dns");

        IntStream.range(0, 30).forEach(any -> poll(recent));
        assertThat(told()).isEmpty();
    }

    @Test
    void queriesThatFindNoWorkerAreTold() {
        String walks = "DCSocket_QueryJobAdsContinuation";
        poll(walks + " = 0", walks + "Runtime = 0");
        monitor.accept(ConfigValue.TOPIC
                .withItems(now(), List.of(new ConfigValue("SCHEDD_QUERY_WORKERS", "8", "")))
                .about(Captures.AP1));
        poll(walks + " = 30", walks + "Runtime = 2");

        assertThat(told()).containsExactly("warning workers-taken");
    }

    @Test
    void aLoopbackAddressInARemotePoolIsBlamed() {
        monitor.accept(new Sample.Listing(
                now(),
                "cm",
                1,
                Map.of(Captures.AP1, Captures.with(AFTER, "MyAddress = \"<127.0.0.1:9618>\"")),
                List.of()));
        monitor.accept(CollectorInUse.TOPIC
                .withSummary(now(), new CollectorInUse("cm.example.org"))
                .aboutPool("cm"));
        monitor.accept(new Sample.Failure(now(), Captures.AP1, State.UNREACHABLE, now(), "connection refused"));

        assertThat(monitor.poolStatus(now()).current().get(0).remedy().culprits())
                .map(Culprit::name)
                .containsExactly("NETWORK_INTERFACE");
    }

    @Test
    void aSingleSavedAdShowsItsOwnAverage() {
        assertThat(Run.of(Captures.file("25-submit-storm/after.ad")).out())
                .containsPattern("STATE +AVG .*\\n\\S+ +ok +\\d+%");
    }
}
