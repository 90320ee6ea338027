package scheddtop.collect.evidence;

import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.JobQuery;
import scheddtop.sample.topic.Cluster;

/** The clusters of a queue that an answer may need to name. */
final class Clusters {
    static final List<String> POLICIES = List.of("PeriodicRemove", "PeriodicHold", "PeriodicRelease", "PeriodicVacate");
    private static final int KEPT_OF_EACH = 40;
    private static final List<String> PROJECTION = Stream.concat(
                    JobAds.withOwner(
                            "ClusterId",
                            "JobBatchName",
                            "DAGManJobId",
                            "JobsPresent",
                            "JobsIdle",
                            "JobsRunning",
                            "JobsHeld",
                            "TotalSubmitProcs",
                            "JobMaterializeNextProcId",
                            "JobMaterializePaused",
                            "JobMaterializePauseReason")
                            .stream(),
                    POLICIES.stream())
            .toList();

    private Clusters() {}

    /** The ads of all clusters or, where those are too many, of many and of all the large ones. */
    static List<Ad> ads(Round round) {
        List<Ad> some = query(round, "true");
        if (!JobAds.isCut(some) || round.queriesLeft() == 0) {
            return some;
        }
        Map<Long, Ad> byId = new LinkedHashMap<>();
        Stream.concat(some.stream(), query(round, JobAds.IS_LARGE).stream())
                .forEach(ad -> byId.put(JobAds.whole(ad, "ClusterId"), ad));
        return List.copyOf(byId.values());
    }

    private static List<Ad> query(Round round, String constraint) {
        return round.ask(new JobQuery(
                JobQuery.Form.CLUSTERS, "ProcId =?= undefined && " + constraint, PROJECTION, JobAds.MOST_ADS));
    }

    /** The largest, the paused, those with most jobs in each state, and one waiting node of each DAG; largest first. */
    static List<Cluster> fetch(Round round) {
        List<Cluster> all = ads(round).stream().map(Clusters::summary).toList();
        Set<Long> dags = new HashSet<>();
        Set<Cluster> kept = new HashSet<>();
        for (ToDoubleFunction<Cluster> size : List.<ToDoubleFunction<Cluster>>of(
                Cluster::jobs,
                Cluster::idle,
                Cluster::running,
                cluster -> cluster.idle() > 0 ? (double) cluster.held() : 0,
                cluster -> cluster.paused() == 0 ? 0 : 1 + cluster.unmade())) {
            all.stream()
                    .filter(cluster -> size.applyAsDouble(cluster) > 0)
                    .sorted(Comparator.comparingDouble(size).reversed())
                    .limit(KEPT_OF_EACH)
                    .forEach(kept::add);
        }
        all.stream()
                .filter(cluster -> cluster.dag() > 0 && cluster.idle() > 0 && dags.add(cluster.dag()))
                .limit(KEPT_OF_EACH)
                .forEach(kept::add);
        return kept.stream()
                .sorted(Comparator.comparingDouble(Cluster::jobs).reversed().thenComparingLong(Cluster::cluster))
                .toList();
    }

    private static Cluster summary(Ad ad) {
        return new Cluster(
                JobAds.whole(ad, "ClusterId"),
                JobAds.user(ad),
                ad.numberOr("JobsPresent", 0),
                JobAds.whole(ad, "JobsIdle"),
                JobAds.whole(ad, "JobsRunning"),
                JobAds.whole(ad, "JobsHeld"),
                JobAds.text(ad, "JobBatchName"),
                JobAds.whole(ad, "DAGManJobId"),
                JobAds.whole(ad, "JobMaterializePaused"),
                JobAds.text(ad, "JobMaterializePauseReason"),
                Math.max(0, ad.numberOr("TotalSubmitProcs", 0) - ad.numberOr("JobMaterializeNextProcId", 0)));
    }
}
