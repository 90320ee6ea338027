package scheddtop.diagnosis;

import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.measure.stats.JobGroup;
import scheddtop.measure.stats.Metrics;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.Topic;
import scheddtop.text.Unit;

/** The clusters, users and policies that a query of the queue singles out. Until someone asks why, there are none. */
public final class QueueCulprits {
    /** What a periodic pass spends on a job with no policy at all, in the unit of an expression's weight. */
    private static final double BARE_JOB_WEIGHT = 20;

    /** The hold codes for condor_hold, for a submit on hold, and for input that is being spooled. */
    private static final Set<Integer> HELD_ON_PURPOSE = Set.of(1, 15, 16);

    private QueueCulprits() {}

    /** Blames a cluster and its owner. */
    public static Advice blame(JobGroup group, String evidence, RuleContext context) {
        Origin origin = new Origin(Origin.JOB_QUERY, group.time());
        String batch = context.jobGroups(Topic.CLUSTERS).stream()
                .filter(cluster -> cluster.cluster() == group.cluster())
                .map(JobGroup::batch)
                .filter(name -> !name.isEmpty())
                .map(name -> name + ", ")
                .findAny()
                .orElse("");
        return Advice.NONE
                .blaming(Culprit.Kind.CLUSTER, Long.toString(group.cluster()), batch + evidence, origin)
                .blaming(
                        Culprit.Kind.USER,
                        context.userNamed(group.user()),
                        "who owns cluster " + group.cluster(),
                        origin);
    }

    /** The held jobs that nobody meant to be held, largest group first. */
    public static List<JobGroup> unwantedHolds(RuleContext context) {
        return context.jobGroups(Topic.HOLDS).stream()
                .filter(group -> isUnwantedHold(group.ad()))
                .toList();
    }

    public static boolean isUnwantedHold(Ad group) {
        return !HELD_ON_PURPOSE.contains((int) group.number("HoldReasonCode"));
    }

    public static Advice behindHolds(RuleContext context) {
        List<JobGroup> holds = unwantedHolds(context);
        return Suspects.few(holds, JobGroup::jobs).stream()
                .map(group -> blame(
                                group, "with " + Unit.count(group.jobs(), "job") + " held: " + reasonOf(group), context)
                        .running(
                                ToolLines.onCluster(group.cluster(), "condor_hold", context),
                                "stops the rest of cluster " + group.cluster() + " from trying")
                        .running(
                                ToolLines.onCluster(group.cluster(), "condor_release", context),
                                "runs it again, once that is mended"))
                .reduce(Advice::plus)
                .orElseGet(() -> holds.stream()
                        .limit(3)
                        .map(group -> Advice.NONE.noting(
                                "held",
                                Unit.count(group.jobs(), "job") + " in cluster " + group.cluster() + ": "
                                        + reasonOf(group),
                                new Origin(Origin.JOB_QUERY, group.time())))
                        .reduce(Advice.NONE, Advice::plus));
    }

    public static Advice behindRestarts(RuleContext context) {
        return Suspects.few(context.jobGroups(Topic.RESTARTS), group -> group.count("Starts")).stream()
                .map(group -> blame(
                                group,
                                "with " + Unit.count(group.jobs(), "job") + " started "
                                        + Unit.count(group.count("Starts"), "time") + " in all",
                                context)
                        .running(
                                ToolLines.onCluster(group.cluster(), "condor_hold", context),
                                "ends the loop of cluster " + group.cluster()))
                .reduce(Advice.NONE, Advice::plus);
    }

    /** Of the clusters of the user who is behind the churn, the one that has most of their running jobs. */
    static Advice behindChurn(String user, RuleContext context) {
        List<JobGroup> theirs = context.jobGroups(Topic.CLUSTERS).stream()
                .filter(cluster -> context.userNamed(cluster.user()).equals(user))
                .toList();
        return Suspects.one(theirs, cluster -> cluster.count("JobsRunning"))
                .map(cluster -> blame(
                                cluster,
                                "with " + Unit.count(cluster.count("JobsRunning"), "job") + " running and "
                                        + Unit.COUNT.format(cluster.count("JobsIdle")) + " idle",
                                context)
                        .running(
                                ToolLines.onCluster(cluster.cluster(), "condor_hold", context),
                                "stops cluster " + cluster.cluster()))
                .orElse(Advice.NONE);
    }

    /** A pass evaluates each cluster's own policy on its jobs and the site's on all, so each weighs its size times those. */
    static Advice behindPolicy(RuleContext context) {
        double jobs = Metrics.QUEUED.read(context.daemon(), context.now());
        List<JobGroup> policies = Stream.concat(
                        context.jobGroups(Topic.CLUSTERS).stream(), context.jobGroups(Topic.POLICIES).stream())
                .toList();
        ToDoubleFunction<JobGroup> work =
                policy -> policy.count("PolicyWeight") * (policy.ad().has("Setting") ? jobs : policy.jobs());
        double whole = policies.stream().mapToDouble(work).sum() + BARE_JOB_WEIGHT * jobs;
        return Suspects.one(policies, work, whole)
                .map(policy -> {
                    String share = Unit.SHARE.format(work.applyAsDouble(policy) / whole)
                            + " of what a pass evaluates, by size";
                    if (!policy.ad().has("Setting")) {
                        String attribute = policy.ad().string("Policy");
                        return blame(
                                        policy,
                                        "whose " + attribute + " on " + Unit.count(policy.jobs(), "job") + " is "
                                                + share,
                                        context)
                                .running(
                                        ToolLines.of(
                                                "condor_qedit",
                                                context,
                                                Long.toString(policy.cluster()),
                                                attribute,
                                                "false"),
                                        "turns that policy off");
                    }
                    SettingValue setting = new SettingValue(
                            policy.ad().string("Setting"), "", policy.ad().string("Origin"), policy.time());
                    return SettingAdvice.blame(
                            setting,
                            "which is " + share
                                    + setting.place()
                                            .map(place -> ", set in " + place.file() + ", line " + place.line())
                                            .orElse(""),
                            context);
                })
                .orElse(Advice.NONE);
    }

    private static String reasonOf(JobGroup held) {
        return held.reason().isEmpty() ? "hold code " + (int) held.count("HoldReasonCode") : held.reason();
    }
}
