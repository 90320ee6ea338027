package scheddtop.diagnosis.blame;

import static java.lang.Double.isNaN;

import java.util.List;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.stats.SettingValue;
import scheddtop.sample.topic.Policy;
import scheddtop.text.Unit;

/** The periodic expression that takes a pass's time. Only one that was timed is blamed. */
public final class PolicyBlame {
    /** Timed in a query, an expression takes about a quarter of what it adds to a pass, or more. */
    private static final double LEAST_SHARE_OF_PASS = 0.1;

    private PolicyBlame() {}

    public static Remedy of(double passSeconds, RuleContext context) {
        List<Policy> all = context.items(Policy.TOPIC);
        Origin origin = Origin.jobQuery(context.timeOf(Policy.TOPIC));
        List<Policy> costly = Suspects.few(all, Policy::seconds).stream()
                .filter(policy -> policy.seconds() >= LEAST_SHARE_OF_PASS * passSeconds)
                .toList();
        Remedy remedy = Remedy.NONE;
        for (Policy policy : costly) {
            if (policy.isOfAllJobs()) {
                remedy = remedy.noting(
                        "perhaps",
                        "a " + policy.name() + " that is set on each job, as a JOB_TRANSFORM does; it took "
                                + Unit.SECONDS.format(policy.seconds()) + " to evaluate on the queue",
                        origin);
                continue;
            }
            remedy = remedy.plus(
                    policy.isTheSites() ? setting(policy, origin, context) : ofJobs(policy, origin, context));
        }
        if (costly.isEmpty()) {
            for (Policy policy : all.stream()
                    .filter(untimed ->
                            isNaN(untimed.seconds()) && !untimed.name().isEmpty())
                    .limit(Suspects.MOST_NAMED)
                    .toList()) {
                remedy = remedy.noting(
                        "perhaps",
                        policy.name()
                                + (policy.isTheSites()
                                        ? ""
                                        : " of " + Identity.account(policy.user()) + "'s "
                                                + Unit.count(policy.jobs(), "job"))
                                + "; timing it would tell",
                        origin);
            }
        }
        return remedy;
    }

    private static Remedy setting(Policy policy, Origin origin, RuleContext context) {
        SettingValue setting = new SettingValue(policy.name(), "", policy.origin(), origin.time());
        String place = setting.place()
                .map(at -> ", set in " + at.file() + ", line " + at.line())
                .orElse("");
        return SettingBlame.blame(
                setting,
                "which took " + Unit.SECONDS.format(policy.seconds()) + " to evaluate on the queue" + place,
                context);
    }

    private static Remedy ofJobs(Policy policy, Origin origin, RuleContext context) {
        String evidence = "whose " + policy.name() + " took " + Unit.SECONDS.format(policy.seconds())
                + " to evaluate on " + Unit.count(policy.jobs(), "job");
        if (policy.clusters() == 1) {
            long cluster = policy.clusterRanges().get(0);
            return JobBlame.cluster(cluster, policy.user(), evidence, origin, context)
                    .curedBy(
                            ToolLines.of("condor_qedit", context, Long.toString(cluster), policy.name(), "false"),
                            "turns that policy off");
        }
        return Remedy.NONE
                .blaming(
                        Culprit.Kind.USER,
                        context.userNamed(policy.user()),
                        evidence + " in " + Unit.count(policy.clusters(), "cluster"),
                        origin)
                .curedBy(
                        ToolLines.where(
                                ToolLines.ownedBy(policy.user()) + " && " + policy.inItsClusters(),
                                "condor_qedit",
                                context,
                                policy.name(),
                                "false"),
                        "turns that policy off");
    }
}
