package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;

import java.util.List;
import java.util.Optional;
import scheddtop.classad.Ad;
import scheddtop.classad.Release;
import scheddtop.classad.expr.Expression;
import scheddtop.measure.history.Aggregate;
import scheddtop.sample.topic.Share;

/**
 * What decides how many of a user's jobs may run. A figure that does not apply, or is not known, is NaN.
 *
 * @param priority the effective one, of which less is better; the best, for someone in several groups
 * @param share the cores that fair share gives them
 * @param quota that of their group, of which {@code quotaUsed} is in use
 * @param maxRunning the most running jobs that their user record allows
 * @param enabled 1 if their record lets them submit, and 0 if it does not
 * @param unmade the jobs that their factories have yet to make
 * @param throttled whether they are at their cap, ceiling or quota
 */
public record Standing(
        double priority,
        double share,
        double ceiling,
        double quota,
        double quotaUsed,
        double maxRunning,
        double enabled,
        double unmade,
        boolean throttled) {

    public static final Standing UNKNOWN = new Standing(NaN, NaN, NaN, NaN, NaN, NaN, NaN, NaN, false);

    /** The attributes of a user record that are read. */
    public static final List<String> ATTRIBUTES = List.of("MaxJobsRunning", "Enabled");

    static Standing ofSubmitter(Ad submitter, Shares shares) {
        String name = submitter.string("Name");
        Optional<Share> own = shares.of(name);
        Optional<Share> group = shares.groupOf(name);
        return new Standing(
                own.map(Share::priority).orElse(NaN),
                own.map(Share::allotted).orElse(NaN),
                own.map(Share::ceiling).orElse(NaN),
                group.map(Share::allotted).orElse(NaN),
                group.map(Share::used).orElse(NaN),
                NaN,
                NaN,
                submitter.number("JobsUnmaterialized"),
                own.filter(share -> share.used() >= share.ceiling()).isPresent()
                        || shares.binding(name, 1).isPresent());
    }

    static Standing ofRecord(Ad record, Ad schedd) {
        double cap = capIn(record, schedd);
        double enabled = Expression.of(record, "Enabled").evaluate(record).asNumber();
        return new Standing(NaN, NaN, NaN, NaN, NaN, cap, enabled, NaN, record.number("NumRunning") >= cap);
    }

    /** Earlier releases store the attribute and ignore it. */
    public static double capIn(Ad record, Ad schedd) {
        double cap = record.number("MaxJobsRunning");
        return cap >= 0
                        && Release.in(schedd.string("CondorVersion"))
                                .filter(release -> !release.isBefore(25, 4))
                                .isPresent()
                ? cap
                : NaN;
    }

    /** Whether a user record restricts its user, so that it matters even while they have no jobs. */
    public static boolean restricts(Ad record) {
        return record.number("MaxJobsRunning") >= 0
                || Expression.of(record, "Enabled").evaluate(record).isFalse();
    }

    /** The same person under two names, or at two access points. A pool's figures are not added, as they repeat. */
    Standing and(Standing other) {
        boolean ownQuota = isNaN(other.quota) || quota >= other.quota;
        return new Standing(
                -Aggregate.HIGHEST.of(-priority, -other.priority),
                Aggregate.HIGHEST.of(share, other.share),
                Aggregate.HIGHEST.of(ceiling, other.ceiling),
                ownQuota ? quota : other.quota,
                ownQuota ? quotaUsed : other.quotaUsed,
                Aggregate.HIGHEST.of(maxRunning, other.maxRunning),
                -Aggregate.HIGHEST.of(-enabled, -other.enabled),
                Aggregate.SUM.of(unmade, other.unmade),
                throttled || other.throttled);
    }
}
