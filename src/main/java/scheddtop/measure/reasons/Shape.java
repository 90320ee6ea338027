package scheddtop.measure.reasons;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Expression;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.matching.Fit;

/**
 * Idle jobs of one user that are alike in all that decides where they may run.
 *
 * @param job what they have in common
 * @param fit how they suit the pool's slots
 */
public record Shape(Ad job, List<JobId> ids, Fit fit) {
    static final int SCHEDULER = 7;
    static final int GRID = 9;
    static final int PARALLEL = 11;
    static final int LOCAL = 12;

    /** What the reasons read of a job, beside what the slots ask about. */
    public static final List<String> ATTRIBUTES = List.of(
            "JobStatus",
            "JobUniverse",
            "Owner",
            "User",
            "AccountingGroup",
            "AutoClusterId",
            "DAGManJobId",
            "Requirements",
            "RequestCpus",
            "RequestMemory",
            "RequestDisk",
            "RequestGPUs",
            "ConcurrencyLimits",
            "DeferralTime",
            "DeferralPrepTime",
            "DeferralWindow",
            "ScheddInterval",
            "JobCoolDownExpiration",
            "GridJobStatus",
            "ManagedManager",
            "LastRejMatchReason",
            "LastRejMatchTime");

    /** Takes one group as a schedd gives it, and matches it only if a negotiator would. */
    public static Shape of(Ad group, Function<Ad, Fit> matching) {
        return new Shape(
                group, JobId.in(group), isNegotiated(group) ? matching.apply(group) : Fit.of(Fit.Outcome.NOT_MATCHED));
    }

    public static boolean isNegotiated(Ad job) {
        return !Set.of(SCHEDULER, GRID, PARALLEL, LOCAL).contains((int) job.numberOr("JobUniverse", 0));
    }

    public static String userOf(Ad job) {
        return job.has("User") ? job.string("User") : job.string("Owner");
    }

    public double jobs() {
        return job.numberOr("JobCount", 0);
    }

    public String user() {
        return userOf(job);
    }

    int universe() {
        return (int) job.numberOr("JobUniverse", 0);
    }

    /** The name under which the negotiator accounts for them. */
    public String submitter() {
        String group = job.string("AccountingGroup");
        int at = user().lastIndexOf('@');
        if (group.isEmpty()) {
            return user();
        }
        return group.contains("@") || at < 0 ? group : group + user().substring(at);
    }

    /** The jobs that have this in common are offered to the negotiator together, and only one is told the outcome. */
    String autocluster() {
        return submitter()
                + (job.number("AutoClusterId") >= 0 ? " " + job.source("AutoClusterId") : " group " + job.source("Id"));
    }

    /** An attribute that may be a formula. */
    double number(String attribute) {
        return Expression.of(job, attribute).evaluate(job).asNumber();
    }

    double cores() {
        return Aggregate.HIGHEST.of(1, number("RequestCpus"));
    }

    boolean fitsNow() {
        return fit.outcome() == Fit.Outcome.FREE;
    }

    /** How much of each concurrency limit one job takes, by the limit's name. */
    public Map<String, Double> limits() {
        return ConcurrencyLimit.namedIn(job);
    }
}
