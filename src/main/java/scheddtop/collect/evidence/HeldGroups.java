package scheddtop.collect.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.measure.reasons.JobId;
import scheddtop.sample.topic.HeldGroup;

/** All held jobs, in groups that add up to their exact number however many clusters they are in. */
final class HeldGroups {
    private static final String HELD = "JobStatus == 5";
    /** A cluster or a DAG with less than this share of its owner's holds of one kind is joined with the other small ones. */
    private static final double OWN_GROUP_SHARE = 0.1;

    private static final int MOST_REASONS = 30;

    private record Kind(String user, long code) {
        static Kind of(HeldGroup group) {
            return new Kind(group.user(), group.code());
        }
    }

    private HeldGroups() {}

    static List<HeldGroup> fetch(Round round) {
        List<Ad> byCluster = query(round, HELD, "ClusterId", "DAGManJobId");
        List<HeldGroup> groups = joined(
                JobAds.isCut(byCluster)
                        ? ofManyClusters(round)
                        : byCluster.stream().map(ad -> group(ad, 1)).toList());
        return round.queriesLeft() > 0 ? withReasons(groups, byCluster, round) : groups;
    }

    private static List<Ad> query(Round round, String constraint, String... attributes) {
        List<String> projection = new ArrayList<>(JobAds.withOwner("JobStatus", "HoldReasonCode"));
        projection.addAll(List.of(attributes));
        return JobAds.groups(round, constraint, projection);
    }

    /** The large clusters, and what they leave of the totals of each owner and DAG. */
    private static List<HeldGroup> ofManyClusters(Round round) {
        List<Ad> totals = query(round, HELD, "DAGManJobId");
        totals = JobAds.isCut(totals) ? query(round, HELD) : totals;
        List<HeldGroup> groups = new ArrayList<>();
        Map<Kind, Double> inLarge = new HashMap<>();
        if (round.queriesLeft() > 0) {
            for (Ad ad : query(
                    round,
                    HELD + " && DAGManJobId =?= undefined && " + JobAds.IS_LARGE,
                    "ClusterId",
                    "DAGManJobId",
                    "TotalSubmitProcs")) {
                HeldGroup large = group(ad, 1);
                groups.add(large);
                inLarge.merge(Kind.of(large), large.jobs(), Double::sum);
            }
        }
        for (Ad ad : totals) {
            HeldGroup all = group(ad, Double.NaN);
            double rest = all.jobs() - (all.dag() > 0 ? 0 : inLarge.getOrDefault(Kind.of(all), 0.0));
            if (rest > 0) {
                groups.add(new HeldGroup(0, all.dag(), all.user(), all.code(), rest, Double.NaN, ""));
            }
        }
        return groups;
    }

    private static HeldGroup group(Ad ad, double clusters) {
        return new HeldGroup(
                JobAds.whole(ad, "ClusterId"),
                JobAds.whole(ad, "DAGManJobId"),
                JobAds.user(ad),
                JobAds.whole(ad, "HoldReasonCode"),
                ad.number("JobCount"),
                clusters,
                "");
    }

    /** Joins the nodes of each DAG, and then each owner's small groups. The largest comes first. */
    private static List<HeldGroup> joined(List<HeldGroup> groups) {
        Map<Kind, Double> totals = new HashMap<>();
        Map<List<Object>, HeldGroup> byWork = new LinkedHashMap<>();
        for (HeldGroup group : groups) {
            totals.merge(Kind.of(group), group.jobs(), Double::sum);
            byWork.merge(
                    List.of(Kind.of(group), group.dag() > 0 ? group.dag() : group.cluster()), group, HeldGroups::sum);
        }
        Map<Object, HeldGroup> result = new LinkedHashMap<>();
        byWork.forEach((work, group) -> result.merge(
                group.jobs() >= OWN_GROUP_SHARE * totals.getOrDefault(Kind.of(group), 0.0)
                                && group.cluster() + group.dag() > 0
                        ? work
                        : Kind.of(group),
                group,
                HeldGroups::sum));
        List<HeldGroup> sorted = new ArrayList<>(result.values());
        sorted.sort(Comparator.comparingDouble(HeldGroup::jobs).reversed().thenComparingLong(HeldGroup::cluster));
        return sorted;
    }

    private static HeldGroup sum(HeldGroup one, HeldGroup other) {
        return new HeldGroup(
                0,
                one.dag() == other.dag() ? one.dag() : 0,
                one.user(),
                one.code(),
                one.jobs() + other.jobs(),
                one.clusters() + other.clusters(),
                "");
    }

    /** One job of each of the largest groups gives its reason, those that nobody meant to hold first. */
    private static List<HeldGroup> withReasons(List<HeldGroup> groups, List<Ad> listed, Round round) {
        Map<JobId, HeldGroup> examples = new LinkedHashMap<>();
        for (HeldGroup group : groups.stream()
                .sorted(Comparator.comparing(one -> !one.isUnwanted()))
                .limit(MOST_REASONS)
                .toList()) {
            listed.stream()
                    .filter(ad -> isOf(group(ad, 1), group))
                    .flatMap(ad -> JobId.in(ad).stream())
                    .filter(id -> !examples.containsKey(id))
                    .findFirst()
                    .ifPresent(id -> examples.put(id, group));
        }
        Map<HeldGroup, String> reasons = new HashMap<>();
        for (Ad job : examples.isEmpty()
                ? List.<Ad>of()
                : JobAds.examples(round, examples.keySet(), List.of("ClusterId", "ProcId", "HoldReason"))) {
            Optional.ofNullable(examples.get(JobId.of(job)))
                    .ifPresent(group -> reasons.put(group, JobAds.text(job, "HoldReason")));
        }
        return groups.stream()
                .map(group -> group.because(reasons.getOrDefault(group, "")))
                .toList();
    }

    private static boolean isOf(HeldGroup part, HeldGroup group) {
        return Kind.of(part).equals(Kind.of(group))
                && (group.cluster() > 0
                        ? part.cluster() == group.cluster()
                        : group.dag() == 0 || part.dag() == group.dag());
    }
}
