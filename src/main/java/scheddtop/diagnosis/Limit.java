package scheddtop.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Clauses;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.Value;
import scheddtop.stats.Daemon;
import scheddtop.text.Unit;

/**
 * How close a schedd is to a limit on running jobs.
 *
 * @param clause the part of the site's expression that stops more jobs; empty if there is none, or none is stopped
 */
public record Limit(String jobs, double used, double max, String knob, String clause) {
    private static final long HIGHEST_TRIED = 1 << 24;

    /** The limits that can be worked out, for all jobs and for the scheduler and local universes. */
    public static List<Limit> of(Daemon daemon) {
        Ad counted = daemon.totals().ad();
        List<Limit> limits = new ArrayList<>();
        double used = daemon.ad().numberOr("ShadowsRunning", counted.numberOr("TotalRunningJobs", 0))
                + counted.numberOr("NumJobStartsDelayed", 0)
                + counted.numberOr("NumPendingClaims", 0);
        if (counted.number("MaxJobsRunning") >= 0) {
            limits.add(new Limit("running jobs", used, counted.number("MaxJobsRunning"), "MAX_JOBS_RUNNING", ""));
        }
        universe(counted, "Scheduler", "scheduler universe jobs", "START_SCHEDULER_UNIVERSE")
                .ifPresent(limits::add);
        universe(counted, "Local", "local universe jobs", "START_LOCAL_UNIVERSE")
                .ifPresent(limits::add);
        return limits;
    }

    /**
     * The limit is an expression that sites rewrite, so it is found by trying counts until the expression is false. It
     * may also ask about the job, which we do not have, and so only what is false for every job counts.
     */
    private static Optional<Limit> universe(Ad ad, String universe, String jobs, String knob) {
        String counter = "Total" + universe + "JobsRunning";
        double running = ad.numberOr(counter, 0);
        // The schedd counts the held jobs of these universes as idle.
        boolean someWait = ad.number("Total" + universe + "JobsIdle") > ad.numberOr("TotalHeldJobs", 0);
        if (running == 0 && !someWait) {
            return Optional.empty();
        }
        Expression start = Expression.of(ad, "Start" + universe + "Universe");
        LongPredicate refuses =
                count -> start.evaluateForAnyJob(ad, Map.of(counter.toLowerCase(Locale.ROOT), new Value.Int(count)))
                        .isFalse();
        if (refuses.test((long) running)) {
            boolean switchedOff = start.evaluateForAnyJob(Ad.EMPTY, Map.of()).isFalse();
            return switchedOff || (refuses.test(0) && !someWait)
                    ? Optional.empty()
                    : Optional.of(new Limit(jobs, running, running, knob, Clauses.explainForAnyJob(start, ad)));
        }
        long allowed = (long) running;
        long refused = HIGHEST_TRIED;
        if (!refuses.test(refused)) {
            return Optional.empty();
        }
        while (refused - allowed > 1) {
            long middle = (allowed + refused) / 2;
            if (refuses.test(middle)) {
                refused = middle;
            } else {
                allowed = middle;
            }
        }
        return Optional.of(new Limit(jobs, running, (double) refused, knob, ""));
    }

    public double share() {
        return max > 0 ? used / max : 1;
    }

    @Override
    public String toString() {
        return Unit.COUNT.format(used) + " of " + Unit.COUNT.format(max) + " " + jobs
                + (clause.isEmpty() ? "" : ", as this is false: " + clause);
    }
}
