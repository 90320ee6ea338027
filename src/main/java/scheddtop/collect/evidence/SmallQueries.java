package scheddtop.collect.evidence;

import java.util.Comparator;
import java.util.List;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.sample.topic.ActiveTransfers;
import scheddtop.sample.topic.KeptJobs;
import scheddtop.sample.topic.RestartedJobs;

/** The topics that take one query each, summed by cluster. */
final class SmallQueries {
    private static final int MOST_KEPT = 100;

    private SmallQueries() {}

    static List<RestartedJobs> restarts(Round round) {
        return byCluster(JobAds.groups(
                        round,
                        "NumShadowStarts >= 2 && JobStatus <= 2",
                        JobAds.withOwner("ClusterId", "JobStatus", "NumShadowStarts")))
                .map(groups -> new RestartedJobs(
                        JobAds.whole(groups.get(0), "ClusterId"),
                        JobAds.user(groups.get(0)),
                        sum(groups, group -> 1),
                        sum(groups, group -> group.number("NumShadowStarts")),
                        groups.stream()
                                .mapToDouble(group -> group.number("NumShadowStarts"))
                                .max()
                                .orElse(0)))
                .sorted(Comparator.comparingDouble(RestartedJobs::mostStarts).reversed())
                .limit(MOST_KEPT)
                .toList();
    }

    static List<KeptJobs> kept(Round round) {
        return byCluster(JobAds.groups(
                        round,
                        "JobStatus == 3 && LeaveJobInQueue =?= true",
                        JobAds.withOwner("ClusterId", "JobStatus", "LeaveJobInQueue")))
                .map(groups -> new KeptJobs(
                        JobAds.whole(groups.get(0), "ClusterId"), JobAds.user(groups.get(0)), sum(groups, group -> 1)))
                .sorted(Comparator.comparingDouble(KeptJobs::jobs).reversed())
                .limit(MOST_KEPT)
                .toList();
    }

    static List<ActiveTransfers> transfers(Round round) {
        return byCluster(JobAds.groups(
                        round,
                        "(TransferringInput =?= true || TransferringOutput =?= true) && TransferQueued =!= true",
                        JobAds.withOwner("ClusterId", "TransferringInput", "TransferringOutput", "TransferQueued")))
                .map(groups -> new ActiveTransfers(
                        JobAds.whole(groups.get(0), "ClusterId"), JobAds.user(groups.get(0)), sum(groups, group -> 1)))
                .sorted(Comparator.comparingDouble(ActiveTransfers::jobs).reversed())
                .limit(MOST_KEPT)
                .toList();
    }

    private static Stream<List<Ad>> byCluster(List<Ad> ads) {
        return ads.stream()
                .collect(Collectors.groupingBy(ad -> ad.number("ClusterId"), TreeMap::new, Collectors.toList()))
                .values()
                .stream();
    }

    private static double sum(List<Ad> groups, ToDoubleFunction<Ad> perJob) {
        return groups.stream()
                .mapToDouble(ad -> ad.number("JobCount") * perJob.applyAsDouble(ad))
                .sum();
    }
}
