package scheddtop.measure.reasons;

import static java.lang.Double.NaN;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static scheddtop.sample.topic.WaitReason.AWAITING_ROUTE;
import static scheddtop.sample.topic.WaitReason.CEILING;
import static scheddtop.sample.topic.WaitReason.CONCURRENCY_LIMIT;
import static scheddtop.sample.topic.WaitReason.FAIR_SHARE;
import static scheddtop.sample.topic.WaitReason.NEGOTIATOR_DOWN;
import static scheddtop.sample.topic.WaitReason.NEVER_OFFERED;
import static scheddtop.sample.topic.WaitReason.NOT_YET_CONSIDERED;
import static scheddtop.sample.topic.WaitReason.OUT_OF_TIME;
import static scheddtop.sample.topic.WaitReason.POOL_FULL;
import static scheddtop.sample.topic.WaitReason.SCHEDD_LIMIT;
import static scheddtop.sample.topic.WaitReason.SCHEDD_STOPPING;
import static scheddtop.sample.topic.WaitReason.UNEXPLAINED;
import static scheddtop.sample.topic.WaitReason.UNMET_CLAUSE;
import static scheddtop.sample.topic.WaitReason.USER_CAP;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scheddtop.classad.Ad;
import scheddtop.measure.matching.Matchmaker;
import scheddtop.measure.matching.Slots;
import scheddtop.measure.stats.CondorSetting;
import scheddtop.measure.stats.NegotiatorState;
import scheddtop.measure.stats.OutOfTime;
import scheddtop.measure.stats.SettingValue;
import scheddtop.measure.stats.Shares;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.Share;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.support.Ads;

class SplitTest {
    private static final String ANN = "ann@site";
    private static final String NEGOTIATED =
            "Requirements = TARGET.Memory >= RequestMemory && TARGET.Cpus >= RequestCpus";
    private static final String REFUSED = "LastRejMatchReason = \"no match found \"; LastRejMatchTime = 990";

    private final List<Ad> groups = new ArrayList<>();
    private final Map<Ad, Integer> slots = new LinkedHashMap<>();
    private final Map<CondorSetting, String> settings =
            new EnumMap<>(Map.of(CondorSetting.MAX_CONCURRENT_UPLOADS, "100", CondorSetting.MAX_JOBS_RUNNING, "500"));
    private final Map<String, Ad> records = new HashMap<>();
    private final Map<String, ConcurrencyLimit> limits = new HashMap<>();
    private final List<Share> shares = new ArrayList<>();
    private String schedd =
            "Name = \"ap\"; MyCurrentTime = 1000; MaxJobsRunning = 500; ShadowsRunning = 0; CondorVersion = \"25.14.1\"";
    private NegotiatorState negotiator = NegotiatorState.WORKING;
    private String cycle = "";
    private Predicate<JobId> isNew = job -> false;

    private void jobs(int count, String... attributes) {
        int cluster = groups.size() + 1;
        String ids =
                IntStream.range(0, count).mapToObj(job -> cluster + "." + job).collect(joining(" "));
        groups.add(Ads.of(
                "User = \"ann@site\"; JobUniverse = 5; RequestCpus = 1; RequestMemory = 100",
                NEGOTIATED,
                "AutoClusterId = " + cluster + "; JobCount = " + count + "; JobIds = \"" + ids + "\"",
                String.join(";", attributes)));
    }

    private void slots(int count, String... attributes) {
        slots.put(
                Ads.of(
                        "Requirements = Start; Start = true; State = \"Unclaimed\"; PartitionableSlot = true",
                        "Cpus = 8; TotalSlotCpus = 8; Memory = 8000; TotalSlotMemory = 8000",
                        String.join(";", attributes)),
                count);
    }

    private void submitter(String name, String group, double priority, double used, double share, double ceiling) {
        shares.add(new Share(name, group, priority, used, share, ceiling, NaN, false, false));
    }

    private void group(String name, double used, double quota, double subtree, boolean strict) {
        shares.add(new Share("", name, 500, used, quota, NaN, subtree, strict, false));
    }

    private List<WaitingJobs> split() {
        Matchmaker matchmaker = new Matchmaker(new Slots(slots), 1000);
        List<Shape> shapes =
                groups.stream().map(group -> Shape.of(group, matchmaker::fit)).toList();
        Ad ad = Ads.of(schedd);
        ScheddState state = ScheddState.of(
                ad, ad, false, name -> new SettingValue(name.name(), settings.getOrDefault(name, ""), "", 0), records);
        PoolState pool =
                new PoolState(negotiator, 400, 980, List.of(OutOfTime.in(Ads.of(cycle))), new Shares(shares), limits);
        return new Split(shapes, state, pool, DagTrees.NONE).of(shapes, isNew);
    }

    private Obstacle obstacleOf(long cluster) {
        return split().stream()
                .filter(part -> part.clusters().contains(cluster))
                .findAny()
                .orElseThrow()
                .obstacle();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GRID               | JobUniverse = 9; Requirements = false
            ROUTED             | ManagedManager = "jobrouter"
            PARALLEL           | JobUniverse = 11
            LOCAL              | JobUniverse = 12
            COOL_DOWN          | JobCoolDownExpiration = 1100
            DEFERRED           | DeferralTime = 9000; DeferralPrepTime = 300; Requirements = time() >= DeferralTime - DeferralPrepTime
            DEFERRAL_MISSED    | DeferralTime = 900; DeferralWindow = 0; Requirements = time() < DeferralTime + DeferralWindow
            UNMET_CLAUSE       | Requirements = HasCuDNN =?= true
            TOO_LARGE          | RequestMemory = 9000 + 0
            DRAINING           | Requirements = Site == "south"
            START_REFUSES      | Requirements = Site == "east"
            FRAGMENTED         | Requirements = Site == "west" && TARGET.Memory >= RequestMemory; RequestMemory = 4000
            POOL_FULL          | Requirements = Site == "full"
            CANNOT_TELL        | Requirements = unheardOf(Site)
            UNEXPLAINED        | JobCoolDownExpiration = 900
            """)
    void aJobGetsTheFirstReasonThatHolds(WaitReason reason, String job) {
        slots(4, "Site = \"north\"");
        slots(1, "Site = \"south\"; Draining = true; Requirements = false");
        slots(1, "Site = \"east\"; Start = TARGET.User == \"bob@site\"");
        slots(1, "Site = \"west\"; Cpus = 4; Memory = 500");
        slots(1, "Site = \"full\"; Cpus = 0");
        jobs(3, job);
        assertThat(split()).extracting(WaitingJobs::reason, WaitingJobs::jobs).containsExactly(tuple(reason, 3.0));
    }

    @Test
    void aUsersCapBindsOnlyWhereTheScheddEnforcesIt() {
        slots(1);
        jobs(5);
        records.put(ANN, Ads.of("MaxJobsRunning = 2; NumRunning = 2"));
        assertThat(obstacleOf(1).reason()).isEqualTo(USER_CAP);
        schedd += "; CondorVersion = \"23.9.6\"";
        assertThat(obstacleOf(1).reason()).isEqualTo(UNEXPLAINED);
    }

    @Test
    void aConcurrencyLimitBindsByTheJobsWeight() {
        slots(1, "Cpus = 0");
        jobs(5, "ConcurrencyLimits = \"other,lic.a:3\"");
        jobs(4, "ConcurrencyLimits = \"lic.a\"");
        limits.put("lic.a", new ConcurrencyLimit("CONCURRENCY_LIMIT_DEFAULT_LIC", 4, 2, "bob@site", 2));
        assertThat(obstacleOf(1))
                .isEqualTo(Obstacle.of(CONCURRENCY_LIMIT)
                        .setBy("CONCURRENCY_LIMIT_DEFAULT_LIC")
                        .named("lic.a")
                        .at(2, 4)
                        .heldBy("bob@site")
                        .counting(2));
        assertThat(obstacleOf(2).reason()).isEqualTo(POOL_FULL);
    }

    @Test
    void aFreshRejectionNamesALimitThatTheNegotiatorWillNotTell() {
        slots(1);
        jobs(
                1,
                "ConcurrencyLimits = \"lic\"; LastRejMatchReason = \"concurrency limit lic reached \"; LastRejMatchTime = 990");
        jobs(4, "ConcurrencyLimits = \"lic\"; AutoClusterId = 1");
        jobs(
                2,
                "ConcurrencyLimits = \"lic\"; LastRejMatchReason = \"concurrency limit lic reached\"; LastRejMatchTime = 10");
        assertThat(split())
                .extracting(WaitingJobs::reason, WaitingJobs::jobs)
                .containsExactly(tuple(CONCURRENCY_LIMIT, 5.0), tuple(UNEXPLAINED, 2.0));
    }

    @Test
    void aCeilingMayBeOvershot() {
        slots(1);
        jobs(5);
        submitter(ANN, "", 500, 4, 8, 1);
        assertThat(obstacleOf(1))
                .isEqualTo(Obstacle.of(CEILING).setBy("Ceiling").heldBy(ANN).at(4, 1));
    }

    @Test
    void aQuotaBindsOnlyAGroupThatTakesNoSurplusOrWhoseParentTakesNone() {
        slots(1, "Cpus = 0");
        group("strict", 2, 2, 2, true);
        group("loose", 5, 2, 2, false);
        group("top", 0, 1, 4, true);
        group("top.sub", 4, 3, 3, false);
        Stream.of("strict", "loose", "top.sub").forEach(name -> jobs(3, "AccountingGroup = \"" + name + ".ann\""));
        assertThat(Stream.of(1, 2, 3).map(cluster -> obstacleOf(cluster).setting()))
                .containsExactly("GROUP_QUOTA_strict", "", "GROUP_QUOTA_top");
    }

    @Test
    void onlyTheUserWithTheWorsePriorityWaitsForFairShare() {
        slots(1, "Cpus = 0");
        jobs(12);
        jobs(15, "User = \"bob@site\"");
        submitter(ANN, "", 500, 8, 7.9, NaN);
        submitter("bob@site", "", 50_000, 0, 0.1, NaN);
        assertThat(split())
                .extracting(WaitingJobs::user, WaitingJobs::reason)
                .containsExactly(tuple("bob@site", FAIR_SHARE), tuple(ANN, POOL_FULL));
    }

    @Test
    void theFewSlotsThatAFullPoolHasJustFreedExplainNothingAway() {
        slots(100, "Cpus = 0");
        slots(1);
        jobs(500);
        assertThat(obstacleOf(1).reason()).isEqualTo(POOL_FULL);
    }

    @Test
    void jobsThatFindNoSlotStarveTheirOwnersOthersOnceTheyUseUpItsRequests() {
        slots(1);
        jobs(25, "RequestMemory = 65536", REFUSED);
        jobs(4);
        jobs(4, "User = \"bob@site\"");
        assertThat(obstacleOf(2))
                .isEqualTo(Obstacle.of(NEVER_OFFERED)
                        .setBy("MAX_CONCURRENT_UPLOADS_PER_USER")
                        .behind(List.of(1L))
                        .heldBy(ANN)
                        .at(25, 20)
                        .counting(1));
        assertThat(obstacleOf(3).reason()).isEqualTo(UNEXPLAINED);
        schedd += "; CondorVersion = \"23.9.6\"";
        assertThat(obstacleOf(2).reason()).isEqualTo(UNEXPLAINED);
        schedd += "; ShadowsRunning = 480";
        assertThat(obstacleOf(2).setting()).isEqualTo("MAX_JOBS_RUNNING");
    }

    @Test
    void newJobsAreToldApartFromOlderOnesOfTheSameShape() {
        slots(1);
        jobs(10);
        isNew = job -> job.job() >= 3;
        assertThat(split())
                .extracting(WaitingJobs::reason, WaitingJobs::jobs, WaitingJobs::job)
                .containsExactly(tuple(NOT_YET_CONSIDERED, 7.0, 3L), tuple(UNEXPLAINED, 3.0, 0L));
    }

    @Test
    void whatHoldsUpEveryJobComesAfterWhatIsWrongWithOne() {
        slots(1);
        jobs(2, "Requirements = false");
        jobs(3);
        cycle = "LastNegotiationCycleSubmittersOutOfTime0 = \"bob@site, ann@site\"";
        assertThat(obstacleOf(2).reason()).isEqualTo(OUT_OF_TIME);
        negotiator = NegotiatorState.DOWN;
        assertThat(obstacleOf(2).reason()).isEqualTo(NEGOTIATOR_DOWN);
        schedd += "; ShadowsRunning = 500";
        assertThat(split()).extracting(WaitingJobs::reason).containsExactly(SCHEDD_LIMIT, UNMET_CLAUSE);
        schedd += "; MaxJobsRunning = 0";
        assertThat(split()).extracting(WaitingJobs::reason).containsExactly(SCHEDD_STOPPING);
    }

    @Test
    void aScheddThatFlocksNeedsNoNegotiatorOfItsOwn() {
        jobs(5);
        negotiator = NegotiatorState.ABSENT;
        assertThat(obstacleOf(1).reason()).isEqualTo(WaitReason.NEGOTIATOR_DOWN);
        settings.put(CondorSetting.FLOCK_TO, "cm.elsewhere");
        assertThat(obstacleOf(1).reason()).isEqualTo(WaitReason.NO_SLOTS);
    }

    @Test
    void jobsBesideFreeSlotsArePacedOnlyWhileAFullCycleOfThemStarts() {
        slots(1000);
        jobs(5000);
        submitter(ANN, "", 500, 400, NaN, NaN);
        assertThat(obstacleOf(1).reason()).isEqualTo(WaitReason.UNEXPLAINED);
        schedd += "; RecentJobsStarted = 400";
        assertThat(obstacleOf(1).reason()).isEqualTo(WaitReason.PACED);
    }

    @Test
    void anEntryPointWithoutANegotiatorWaitsForItsRouter() {
        jobs(3);
        negotiator = NegotiatorState.ABSENT;
        assertThat(obstacleOf(1).reason()).isEqualTo(NEGOTIATOR_DOWN);
        settings.put(CondorSetting.DAEMON_LIST, "MASTER, SCHEDD, JOB_ROUTER");
        assertThat(obstacleOf(1).reason()).isEqualTo(AWAITING_ROUTE);
    }

    @Test
    void thePartsAddUpForEachUserHoweverManyReasonsThereAre() {
        Random random = new Random(21);
        slots(3);
        schedd += "; NumJobStartsDelayed = 7";
        isNew = job -> job.job() % 3 == 0;
        Map<String, Double> idle = new HashMap<>();
        for (int i = 0; i < 900; i++) {
            int count = 1 + random.nextInt(9);
            String user = "u" + random.nextInt(20) + "@site";
            jobs(
                    count,
                    "User = \"" + user + "\"",
                    List.of("Requirements = Has" + i, "RequestMemory = " + random.nextInt(16_000), REFUSED)
                            .get(random.nextInt(3)));
            jobs(count, "User = \"" + user + "\"; Requirements = Other" + i);
            idle.merge(user, 2.0 * count, Double::sum);
        }
        List<WaitingJobs> parts = split();
        assertThat(parts).hasSizeLessThan(450);
        assertThat(parts.stream().collect(Collectors.toMap(WaitingJobs::user, WaitingJobs::jobs, Double::sum)))
                .isEqualTo(idle);
        assertThat(WaitingJobs.TOPIC
                        .read(
                                0,
                                WaitingJobs.TOPIC
                                        .with(0, WaitingJobs.Survey.NONE, parts)
                                        .ads())
                        .items())
                .isEqualTo(parts);
    }
}
