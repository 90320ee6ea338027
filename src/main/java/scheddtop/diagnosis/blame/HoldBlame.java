package scheddtop.diagnosis.blame;

import static java.lang.Double.isNaN;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.measure.accounting.Identity;
import scheddtop.sample.topic.HeldGroup;
import scheddtop.text.Unit;

/** Who is behind held jobs. They are held already, so there is nothing to end. */
public final class HoldBlame {
    /** HTCondor names the setting in the hold reason, unless the site gives a reason of its own. */
    private static final Pattern SITE_POLICY = Pattern.compile("SYSTEM_PERIODIC_HOLD\\w*");

    private HoldBlame() {}

    /** The held jobs that nobody meant to be held, largest group first. */
    public static List<HeldGroup> unwanted(RuleContext context) {
        return context.items(HeldGroup.TOPIC).stream()
                .filter(HeldGroup::isUnwanted)
                .toList();
    }

    /** The narrowest scope that takes in all of some groups. */
    public static Scope scopeOf(List<HeldGroup> groups, RuleContext context) {
        List<Scope> scopes = groups.stream()
                .map(group -> JobBlame.scopeOf(group, group.dag(), context))
                .distinct()
                .toList();
        if (scopes.size() == 1) {
            return scopes.get(0);
        }
        return groups.stream().map(HeldGroup::user).distinct().count() == 1
                ? new Scope.OfUser(context.userNamed(groups.get(0).user()))
                : new Scope.OfDaemon();
    }

    /** Blames the groups that most of some holds are in, and lists the largest of the others. */
    public static Remedy of(List<HeldGroup> blamed, List<HeldGroup> all, RuleContext context) {
        Origin origin = Origin.jobQuery(context.timeOf(HeldGroup.TOPIC));
        Remedy remedy = Remedy.NONE;
        for (HeldGroup group : blamed) {
            remedy = remedy.plus(blame(group, origin, context));
        }
        for (HeldGroup group : all.stream()
                .filter(other -> !blamed.contains(other) || other.code() == HeldGroup.BY_SITE_POLICY)
                .limit(Suspects.MOST_NAMED)
                .toList()) {
            remedy = remedy.noting(
                    "held",
                    Unit.count(group.jobs(), "job") + " of " + Identity.account(group.user()) + where(group) + ": "
                            + reasonOf(group.code(), group.reason()),
                    origin);
        }
        return remedy;
    }

    private static Remedy blame(HeldGroup group, Origin origin, RuleContext context) {
        if (group.code() == HeldGroup.BY_SITE_POLICY) {
            return sitePolicy(group.reason(), "which holds them", origin, context);
        }
        boolean joined = group.cluster() == 0 && group.dag() == 0;
        String which = joined ? ToolLines.ownedBy(group.user()) : JobBlame.selecting(group.cluster(), group.dag());
        return JobBlame.jobs(
                        group,
                        group.dag(),
                        "with " + Unit.count(group.jobs(), "job") + " held" + (joined ? where(group) : "") + ": "
                                + reasonOf(group.code(), group.reason()),
                        origin,
                        context)
                .changing(
                        ToolLines.where(which + " && HoldReasonCode == " + group.code(), "condor_release", context),
                        "runs them again, once that is mended");
    }

    public static Remedy sitePolicy(String reason, String evidence, Origin origin, RuleContext context) {
        String setting = SITE_POLICY
                .matcher(reason)
                .results()
                .map(MatchResult::group)
                .findFirst()
                .orElse("SYSTEM_PERIODIC_HOLD");
        return Remedy.NONE
                .blaming(Culprit.Kind.SETTING, setting, evidence, origin)
                .inspecting(
                        ToolLines.of("condor_config_val", context, "-schedd", "-verbose", setting),
                        "shows it, and where it is set");
    }

    public static String where(HeldGroup group) {
        if (group.dag() > 0) {
            return " in DAG " + group.dag();
        }
        if (group.cluster() > 0) {
            return " in cluster " + group.cluster();
        }
        return isNaN(group.clusters())
                ? " in more clusters than were listed"
                : " in " + Unit.count(group.clusters(), "cluster");
    }

    public static String reasonOf(long code, String reason) {
        return reason.isEmpty() ? "hold code " + code : reason;
    }
}
