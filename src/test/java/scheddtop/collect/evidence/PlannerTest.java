package scheddtop.collect.evidence;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.ConfigQuery;
import scheddtop.collect.cedar.HistoryQuery;
import scheddtop.collect.cedar.JobQuery;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.cedar.TimedFilter;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.sample.topic.Cluster;
import scheddtop.sample.topic.HeldGroup;
import scheddtop.sample.topic.Topic;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.sample.topic.WhyRound;
import scheddtop.support.Captures;
import scheddtop.support.MockSchedd;

class PlannerTest {
    private static final String[] TWELVE_HOLDS = {
        "JobsExited = 12", "RecentJobsExited = 12", "RecentJobsShouldHold = 12", "TotalIdleJobs = 5"
    };

    private final MockSchedd schedd = new MockSchedd();
    private String workers = "8";

    private static Ad ad(String lines) {
        return Captures.with(Ad.EMPTY, lines.split("; "));
    }

    private static List<Ad> many(int count, IntFunction<String> lines) {
        return IntStream.range(0, count).mapToObj(i -> ad(lines.apply(i))).toList();
    }

    private void queue(Function<JobQuery, List<Ad>> answers) {
        schedd.replies = command -> command instanceof ConfigQuery
                ? List.of(ad("Value = \"" + workers + "\""))
                : command instanceof JobQuery query ? answers.apply(query) : List.of();
    }

    private List<JobQuery> jobQueries() {
        return schedd.asked.stream()
                .filter(JobQuery.class::isInstance)
                .map(JobQuery.class::cast)
                .toList();
    }

    private String why(String... changes) {
        schedd.add(new Planner(schedd.requests(), Fetcher.ALL, schedd.faults));
        schedd.poll(5, changes);
        schedd.poll(5);
        schedd.askWhy();
        return schedd.said().everything();
    }

    private static String held(int id, String more) {
        return "Id = " + id + "; Owner = \"bo\"; HoldReasonCode = 13; " + more;
    }

    @Test
    void heldJobsInAThousandClustersAddUp() {
        queue(query -> query.form() == JobQuery.Form.GROUPS
                ? many(1001, i -> held(i, "ClusterId = " + (i + 1) + "; JobCount = " + (i == 0 ? 5 : 1)))
                : List.of());
        assertThat(why("TotalHeldJobs = 1005"))
                .contains("held-jobs jobs=1005", "held-jobs user=bo")
                .doesNotContain("cluster=");
    }

    @Test
    void pastTheLongestAnswerTheTotalIsExactAndTheLargeClusterIsFound() {
        queue(query -> {
            if (query.form() != JobQuery.Form.GROUPS) {
                return List.of();
            }
            if (query.constraint().contains("TotalSubmitProcs")) {
                return List.of(ad(held(0, "ClusterId = 99999; JobCount = 270000")));
            }
            return query.projection().contains("ClusterId")
                    ? many(15_000, i -> held(i, "ClusterId = " + (i + 1) + "; JobCount = 1"))
                    : List.of(ad(held(0, "JobCount = 300000")));
        });
        assertThat(why("TotalHeldJobs = 300000"))
                .contains(
                        "held-jobs jobs=300000",
                        "held-jobs cluster=99999",
                        "30,000 jobs of bo in more clusters than were listed");
    }

    @Test
    void aHoldReasonLosesTheJobsArguments() {
        queue(query -> switch (query.form()) {
            case GROUPS -> List.of(ad(held(0, "ClusterId = 7; JobCount = 2; JobIds = \"7.0 7.1\"")));
            case EXAMPLES ->
                List.of(
                        ad(
                                "ClusterId = 7; ProcId = 0; HoldReason = \"Failed to execute '/bin/x' with arguments --key hunter2: (errno=2: 'No such file')\""));
            case CLUSTERS -> List.of();
        });
        assertThat(why("TotalHeldJobs = 2"))
                .contains("Failed to execute '/bin/x': (errno=2")
                .doesNotContain("hunter2");
    }

    private static List<Ad> failedRuns(JobQuery query, IntFunction<String> owner, int code) {
        if (query.form() == JobQuery.Form.CLUSTERS) {
            return List.of(ad("ClusterId = 4; Owner = \"bo\"; JobsPresent = 17; JobsIdle = 5; JobsHeld = 12"));
        }
        return query.constraint().startsWith("NumShadowStarts >= 1")
                ? many(
                        12,
                        i -> "Owner = \"" + owner.apply(i) + "\"; ClusterId = 4; JobStatus = 5; HoldReasonCode = "
                                + code + "; NumShadowStarts = 1; LastRemoteHost = \"slot1@node" + i + "\"")
                : List.of();
    }

    @Test
    void aLargeScheddsOneQueryIsTheOneThatItsTroubleCallsFor() {
        queue(query -> failedRuns(query, i -> "bo", 13));
        assertThat(why(Stream.concat(Stream.of(TWELVE_HOLDS), Stream.of("MonitorSelfResidentSetSize = 3000000"))
                        .toArray(String[]::new)))
                .contains("failing-jobs cluster=4", "would cost this schedd too much");
        assertThat(jobQueries()).hasSize(1);
    }

    @Test
    void onlyTheJobsThatHaveYetToStartAreHeld() {
        queue(query -> failedRuns(query, i -> "bo", 13));
        assertThat(why(TWELVE_HOLDS))
                .containsPattern(
                        "failing-jobs fix=condor_hold -pool \\S+ -name ap1@lab.test -constraint 'ClusterId == 4 && JobStatus == 1'");
    }

    @ParameterizedTest
    @CsvSource({"3, 13, failing-jobs runs=12", "1, 26, failing-jobs setting=SYSTEM_PERIODIC_HOLD"})
    void victimsOfWhatTheyShareAreNotBlamed(int users, int code, String fact) {
        queue(query -> failedRuns(query, i -> "user" + i % users, code));
        assertThat(why(TWELVE_HOLDS)).contains(fact).doesNotContain("user=", "cluster=", "fix=");
    }

    @Test
    void onlyTheWaitingJobsAreFetchedWhileTheLoadHasYetToHoldStill() {
        Map<String, Double> windows = new ConcurrentHashMap<>();
        Function<Topic<?, ?>, Fetcher> noting = topic -> new Fetcher(topic, round -> {
            windows.put(topic.id(), round.latest().busy().orElseThrow().seconds());
            schedd.requests().monitorThread().execute(() -> schedd.poll(5));
            throw new NotFetched(WhyRound.Reason.DECLINED);
        });
        schedd.add(new Planner(
                schedd.requests(),
                List.of(noting.apply(HeldGroup.TOPIC), noting.apply(WaitingJobs.TOPIC)),
                schedd.faults));
        schedd.poll(1, "RecentDaemonCoreDutyCycle = 0.5", "TotalIdleJobs = 5", "TotalHeldJobs = 5");
        schedd.poll(1);
        schedd.askWhy();
        assertThat(windows.get(WaitingJobs.TOPIC.id())).isLessThan(2);
        assertThat(windows.get(HeldGroup.TOPIC.id())).isGreaterThan(5);
    }

    @Test
    void withNoWorkerTheQueueIsLeftAlone() {
        workers = "0";
        queue(query -> List.of());
        assertThat(why("TotalHeldJobs = 3")).contains("SCHEDD_QUERY_WORKERS = 0");
        assertThat(jobQueries()).isEmpty();
    }

    @Test
    void thePolicyThatTakesTheTimeIsBlamedHoweverShort() {
        schedd.replies = command -> {
            if (command instanceof TimedFilter timed) {
                return List.of(ad("Seconds = " + (timed.filter().contains("\"al\"") ? 0.4 : 0.02)));
            }
            if (command instanceof ConfigQuery setting) {
                return List.of(ad(
                        setting.name().startsWith("?")
                                ? "Names = \"SYSTEM_PERIODIC_HOLD SYSTEM_PERIODIC_HOLD_REASON\""
                                : setting.name().startsWith("SYSTEM")
                                        ? "Value = \"NumJobStarts > 9\""
                                        : "Value = \"8\""));
            }
            return ((JobQuery) command).form() != JobQuery.Form.CLUSTERS
                    ? List.of()
                    : many(
                            6,
                            i -> "ClusterId = " + (i + 1) + "; JobsPresent = 900; "
                                    + (i == 0
                                            ? "Owner = \"bo\"; PeriodicRemove = " + "x > 1 || ".repeat(50) + "false"
                                            : "Owner = \"al\"; PeriodicRemove = " + (i == 3 ? "false" : "f(y)")));
        };
        schedd.add(new Planner(schedd.requests(), Fetcher.ALL, schedd.faults));
        schedd.poll(5);
        schedd.poll(
                5,
                "DCSelectWaittime += -3",
                "DCTimerRuntime += 3",
                "DCTimer_PeriodicExprRuntime += 3",
                "DCTimer_PeriodicExpr += 5",
                "DCTimer_PeriodicExprRuntimeMax = 0.6");
        schedd.askWhy();
        assertThat(schedd.said().facts())
                .contains("policy user=al", "(ClusterId >= 2 && ClusterId <= 3 || ClusterId >= 5 && ClusterId <= 6)")
                .doesNotContain("user=bo", "setting=");
    }

    @Test
    void aBurstOfBriefRunsHasTheHistoryReadUnaskedOnceInFiveMinutes() {
        schedd.replies = command -> many(
                40,
                i -> "Owner = \"user" + i % 2 + "\"; ClusterId = " + (1 + i % 2)
                        + "; JobStatus = 4; EnteredCurrentStatus = " + schedd.scheddTime()
                        + "; RemoteWallClockTime = 1; "
                        + (i < 34
                                ? "ExitCode = 1; LastRemoteHost = \"slot1_2@node17\""
                                : "ExitCode = 0; LastRemoteHost = \"slot1@node2\""));
        schedd.add(new Planner(schedd.requests(), Fetcher.ALL, schedd.faults));
        for (int poll = 0; poll < 50; poll++) {
            schedd.poll(5, "JobsExited += 20", "JobsCompletedRuntimes = \"" + 20 * poll + ", 0\"");
        }
        assertThat(schedd.asked).singleElement().isInstanceOf(HistoryQuery.class);
        assertThat(schedd.said().facts())
                .contains("failing-jobs machine=node17", "failing-jobs failures=34", "-peaceful -startd -name node17")
                .doesNotContain("user=");
    }

    @Test
    void aFetcherThatThrowsCostsOnlyItsTopic() {
        queue(query ->
                query.form() == JobQuery.Form.GROUPS ? List.of(ad(held(0, "ClusterId = 7; JobCount = 2"))) : List.of());
        schedd.add(new Planner(
                schedd.requests(),
                Stream.concat(Fetcher.ALL.stream(), Stream.of(new Fetcher(Cluster.TOPIC, round -> {
                            throw new IllegalStateException("secret");
                        })))
                        .toList(),
                schedd.faults));
        schedd.poll(5, "TotalHeldJobs = 2");
        schedd.poll(5);
        schedd.askWhy();
        assertThat(schedd.said().everything())
                .contains("monitor-fault severity=warning", "held-jobs cluster=7")
                .doesNotContain("secret");
        assertThat(schedd.log)
                .singleElement()
                .asString()
                .contains("IllegalStateException")
                .doesNotContain("secret");
    }

    @Test
    void jobsThatKeepStartingAndTransfersThatHangAreSummedByCluster() {
        queue(query -> query.form() != JobQuery.Form.GROUPS
                ? List.of()
                : many(
                        2,
                        i -> "Id = " + i + "; Owner = \"bo\"; ClusterId = 3; JobCount = 2; NumShadowStarts = "
                                + (11 + i)));
        assertThat(why(
                        "JobsExited = 3",
                        "RecentJobsExited = 3",
                        "RecentJobsShouldRequeue = 3",
                        "TransferQueueNumWaitingToUpload = 9",
                        "FileTransferUploadBytesPerSecond_1m = 0",
                        "FileTransferMBWaitingToUpload = 5",
                        "TransferQueueUploadWaitTime = 1790000000"))
                .contains("restarting-jobs mostStarts=12", "46 starts of 4 jobs", "transfer-backlog cluster=3");
    }

    @ParameterizedTest
    @CsvSource({"UNAUTHENTICATED, 60", "HUNG_UP, 60", "FORBIDDEN, 660"})
    void settingsAndUserRecordsComeBackAfterAFailure(QueryException.Problem problem, int seconds) {
        schedd.add(new ConfigSource(schedd.requests()));
        schedd.add(new UserSource(schedd.requests()));
        schedd.replies = command -> {
            throw new QueryException(problem, "no");
        };
        for (int poll = 0; poll < 24; poll++) {
            schedd.poll(5, "TotalJobAds = 3");
        }
        assertThat(schedd.asked).as("it backs off").hasSizeLessThan(16);
        schedd.replies = command -> List.of(ad("Value = \"7\"; User = \"bo@x\"; NumJobs = 3"));
        for (int waited = 0; waited < seconds; waited += 5) {
            schedd.poll(5);
        }
        assertThat(schedd.daemon().setting(CondorSetting.MAX_JOBS_SUBMITTED)).isPresent();
        assertThat(schedd.daemon().userRecords()).isNotNull();
    }
}
