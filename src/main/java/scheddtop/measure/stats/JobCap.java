package scheddtop.measure.stats;

import static java.lang.Double.NaN;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scheddtop.classad.Ad;
import scheddtop.classad.expr.Clauses;
import scheddtop.classad.expr.Expression;
import scheddtop.classad.expr.Value;
import scheddtop.measure.history.Aggregate;
import scheddtop.sample.Source;
import scheddtop.text.Unit;

/**
 * How close a schedd, or one of its users, is to a limit on jobs.
 *
 * @param clause the part of the site's expression that stops more jobs; empty if there is none, or none is stopped
 */
public record JobCap(
        String jobs,
        double used,
        double max,
        CondorSetting setting,
        String clause,
        @Nullable User user) {
    private static final long HIGHEST_TRIED = 1 << 24;

    /** The limits on the whole schedd that can be worked out. */
    public static List<JobCap> of(Daemon daemon) {
        Ad counted = daemon.totals().ad();
        List<JobCap> limits = new ArrayList<>();
        double used = daemon.ad().numberOr("ShadowsRunning", counted.numberOr("TotalRunningJobs", 0))
                + counted.numberOr("NumJobStartsDelayed", 0)
                + counted.numberOr("NumPendingClaims", 0);
        // A schedd that drains advertises 0, whatever its setting is, and the collector's copy does not show that it
        // does.
        boolean mayDrain = daemon.isDraining() || daemon.source().equals(Optional.of(Source.COLLECTOR));
        if (counted.number("MaxJobsRunning") >= (mayDrain ? 1 : 0)) {
            limits.add(new JobCap(
                    "running jobs", used, counted.number("MaxJobsRunning"), CondorSetting.MAX_JOBS_RUNNING, "", null));
        }
        if (counted.isTrue("ScheddSwapExhausted")) {
            limits.add(new JobCap(
                    "running jobs",
                    used,
                    used,
                    CondorSetting.RESERVED_SWAP,
                    "there is swap space for another shadow",
                    null));
        }
        daemon.setting(CondorSetting.MAX_JOBS_SUBMITTED)
                .map(SettingValue::number)
                .filter(max -> max >= 0)
                .ifPresent(max -> limits.add(new JobCap(
                        "jobs in the queue",
                        Aggregate.HIGHEST.of(Metrics.QUEUED.read(daemon, 0), 0),
                        max,
                        CondorSetting.MAX_JOBS_SUBMITTED,
                        "",
                        null)));
        universe(counted, "Scheduler", "scheduler universe jobs", CondorSetting.START_SCHEDULER_UNIVERSE)
                .ifPresent(limits::add);
        universe(counted, "Local", "local universe jobs", CondorSetting.START_LOCAL_UNIVERSE)
                .ifPresent(limits::add);
        return limits;
    }

    /**
     * The limit is an expression that sites rewrite, so it is found by trying counts until the expression is false. It
     * may also ask about the job, which we do not have, and so only what is false for every job counts.
     */
    private static Optional<JobCap> universe(Ad ad, String universe, String jobs, CondorSetting setting) {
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
                    : Optional.of(
                            new JobCap(jobs, running, running, setting, Clauses.explainForAnyJob(start, ad), null));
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
        return Optional.of(new JobCap(jobs, running, (double) refused, setting, "", null));
    }

    /** The limits on each of some users. Being at the limit on DAGs matters only while more wait. */
    public static Stream<JobCap> of(Daemon daemon, List<User> users) {
        double jobs = daemon.setting(CondorSetting.MAX_JOBS_PER_OWNER)
                .map(SettingValue::number)
                .orElse(NaN);
        double dags = daemon.totals().ad().number("MaxRunningSchedulerJobsPerOwner");
        // A submitter with a dot in its name may be a group of several owners.
        return users.stream()
                .filter(user -> user.live() || !user.account().contains("."))
                .<JobCap>mapMulti((user, caps) -> {
                    JobCounts has = user.jobs();
                    caps.accept(new JobCap(
                            "jobs in the queue", has.total(), jobs, CondorSetting.MAX_JOBS_PER_OWNER, "", user));
                    if (has.dagsIdle() > 0 && has.dagsRunning() >= dags) {
                        caps.accept(new JobCap(
                                "running DAGs, while " + Unit.COUNT.format(has.dagsIdle()) + " more wait",
                                has.dagsRunning(),
                                dags,
                                CondorSetting.MAX_RUNNING_SCHEDULER_JOBS_PER_OWNER,
                                "",
                                user));
                    }
                })
                .filter(limit -> limit.max() >= 0);
    }

    public boolean refusesSubmits() {
        return setting == CondorSetting.MAX_JOBS_SUBMITTED || setting == CondorSetting.MAX_JOBS_PER_OWNER;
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
