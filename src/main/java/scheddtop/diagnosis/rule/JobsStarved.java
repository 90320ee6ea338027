package scheddtop.diagnosis.rule;

import static java.lang.Double.isNaN;
import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.diagnosis.waiting.ReasonText;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.Obstacle;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.text.Unit;

/** Sound jobs wait beside free cores, because others of the same submitter use up their turn with the negotiator. */
final class JobsStarved implements Rule {
    /** Once so little is left of a user's idle jobs, the reasons that were found for them no longer hold. */
    private static final double STILL_IDLE_SHARE = 0.8;

    private static final double MANY_AUTOCLUSTERS = 100;
    private static final int MOST_RAISED = 10;

    record Starved(String user, double jobs, double jobsInTheWay, String why) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + Unit.count(jobs, "job") + " of " + Identity.account(user)
                    + " waiting beside free cores, " + why + ".";
        }

        @Override
        public Scope scope() {
            return new Scope.OfUser(user);
        }

        @Override
        public Set<Effect> symptomOf() {
            return Set.of(Effect.SATURATES, Effect.STOPS_MATCHES);
        }

        @Override
        public double size() {
            return jobs;
        }
    }

    @Override
    public String id() {
        return "jobs-starved";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        return context.known(WaitingJobs.TOPIC)
                .map(found -> starved(found, context))
                .orElse(List.of());
    }

    private static List<Detection> starved(Evidence<WaitingJobs.Survey, WaitingJobs> found, RuleContext context) {
        Map<String, WaitingJobs> byUser = new LinkedHashMap<>();
        for (WaitingJobs jobs : found.items()) {
            boolean behindOthers = jobs.reason() == WaitReason.NEVER_OFFERED || jobs.reason() == WaitReason.OUT_OF_TIME;
            if (behindOthers && jobs.obstacle().amount() > 0) {
                byUser.merge(jobs.user(), jobs, WaitingJobs::plus);
            }
        }
        List<Detection> all = new ArrayList<>();
        for (WaitingJobs jobs : byUser.values()) {
            Obstacle what = jobs.obstacle();
            if (idleNow(what.holder(), context) >= STILL_IDLE_SHARE * what.amount()) {
                String why =
                        (what.reason() == WaitReason.OUT_OF_TIME ? "as " : "") + ReasonText.of(what, found.summary());
                all.add(Detection.warning(
                        new Starved(jobs.user(), jobs.jobs(), what.amount(), why), remedy(jobs, found, context)));
            }
        }
        return all;
    }

    /** Jobs in an accounting group are counted under another name unless the user records were read. */
    private static double idleNow(String user, RuleContext context) {
        return context.users().stream()
                .filter(known -> known.name().equals(user))
                .mapToDouble(known -> known.jobs().idle())
                .findAny()
                .orElse(context.metric(Metrics.IDLE));
    }

    private static Remedy remedy(
            WaitingJobs starved, Evidence<WaitingJobs.Survey, WaitingJobs> found, RuleContext context) {
        Obstacle what = starved.obstacle();
        Origin origin = Origin.jobQuery(found.time());
        Remedy remedy = Remedy.of(
                what.count() > MANY_AUTOCLUSTERS
                        ? "Rounder requests would let the negotiator take many at a time."
                        : "");
        for (long cluster : what.inTheWay()) {
            remedy = remedy.plus(
                    JobBlame.cluster(cluster, what.holder(), "whose jobs go first and find no slot", origin, context));
        }
        remedy = remedy.blaming(
                Culprit.Kind.SETTING,
                what.setting(),
                isNaN(what.bound())
                        ? "which ends their turn"
                        : "which leaves " + Unit.count(what.bound(), "request") + " a cycle",
                origin);
        if (!what.inTheWay().isEmpty() && what.inTheWay().stream().allMatch(cluster -> canNeverRun(cluster, found))) {
            return remedy.curedBy(
                    ToolLines.where(inClusters(what.inTheWay()) + " && JobStatus == 1", "condor_hold", context),
                    "takes the jobs that can never run out of the way");
        }
        return starved.clusters().isEmpty() || starved.dag() > 0
                ? remedy
                : remedy.changing(
                        ToolLines.where(
                                inClusters(starved.clusters().stream()
                                        .limit(MOST_RAISED)
                                        .toList()),
                                "condor_qedit",
                                context,
                                "JobPrio",
                                "1000000"),
                        "puts the jobs that fit first among their owner's");
    }

    private static boolean canNeverRun(long cluster, Evidence<WaitingJobs.Survey, WaitingJobs> found) {
        List<WaitingJobs> parts = found.items().stream()
                .filter(jobs -> mayBeIn(cluster, jobs) && jobs.reason().nature() != WaitReason.Nature.NOT_YET_QUEUED)
                .toList();
        return !found.summary().flocks()
                && parts.stream().anyMatch(jobs -> jobs.clusters().contains(cluster))
                && parts.stream().allMatch(jobs -> jobs.reason().nature() == WaitReason.Nature.NEVER);
    }

    /** Not every cluster of a part is listed. */
    private static boolean mayBeIn(long cluster, WaitingJobs jobs) {
        List<Long> listed = jobs.clusters();
        return listed.isEmpty()
                || listed.contains(cluster)
                || (listed.size() == WaitingJobs.MOST_CLUSTERS && cluster > listed.get(listed.size() - 1));
    }

    private static String inClusters(List<Long> clusters) {
        String any = clusters.stream().map(cluster -> "ClusterId == " + cluster).collect(joining(" || "));
        return clusters.size() == 1 ? any : "(" + any + ")";
    }
}
