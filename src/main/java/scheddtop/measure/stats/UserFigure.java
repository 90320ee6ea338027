package scheddtop.measure.stats;

import java.util.List;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import scheddtop.text.Unit;

/**
 * A number that can be read off a user. The view, the reports and the exports all use this one list.
 *
 * @param id its name in JSON
 * @param series its name in Prometheus
 */
public record UserFigure(
        String id, String series, String title, Unit unit, String description, ToDoubleFunction<User> reader) {
    private static final Set<String> OPTIONAL = Set.of(
            "unmaterialized",
            "priority",
            "shareCores",
            "ceilingCores",
            "groupQuotaCores",
            "groupUsedCores",
            "maxJobsRunning",
            "enabled");

    /** The most telling first. */
    public static final List<UserFigure> ALL = List.of(
            new UserFigure(
                    "running",
                    "jobs_running",
                    "RUNNING",
                    Unit.COUNT,
                    "Their running jobs",
                    user -> user.mayFlockUnseen() ? Double.NaN : user.jobs().running()),
            new UserFigure(
                    "idle",
                    "jobs_idle",
                    "IDLE",
                    Unit.COUNT,
                    "Their jobs that wait to run",
                    user -> user.jobs().idle()),
            new UserFigure(
                    "held",
                    "jobs_held",
                    "HELD",
                    Unit.COUNT,
                    "Their held jobs",
                    user -> user.jobs().held()),
            new UserFigure(
                    "busyShare",
                    "busy_ratio",
                    "BUSY",
                    Unit.SHARE,
                    "The share of a schedd's last 20 s that went to their commands",
                    User::busyShare),
            new UserFigure(
                    "limitShare",
                    "limit_ratio",
                    "LIMIT",
                    Unit.SHARE,
                    "How near they are to a limit on one owner's jobs or DAGs",
                    User::limitShare),
            new UserFigure(
                    "unfinishedShare",
                    "unfinished_runs_ratio",
                    "FAILED",
                    Unit.SHARE,
                    "The share of their latest runs that ended in a requeue, a hold or an exception",
                    user -> user.runs().unfinished() / user.runs().ended()),
            new UserFigure(
                    "starts",
                    "starts_per_second",
                    "START/s",
                    Unit.PER_SECOND,
                    "Their jobs that started for the first time, per second",
                    user -> user.runs().firstStarts() / user.runs().seconds()),
            new UserFigure(
                    "unmaterialized",
                    "jobs_unmaterialized",
                    "TO COME",
                    Unit.COUNT,
                    "The jobs that their factories have yet to make",
                    user -> user.standing().unmade()),
            new UserFigure(
                    "priority",
                    "priority",
                    "PRIO",
                    Unit.COUNT,
                    "Their effective priority, of which less is better",
                    user -> user.standing().priority()),
            new UserFigure(
                    "shareCores",
                    "share_cores",
                    "SHARE",
                    Unit.COUNT,
                    "The cores that fair share gives them",
                    user -> user.standing().share()),
            new UserFigure(
                    "submits",
                    "submits_per_second",
                    "SUBMIT/s",
                    Unit.PER_SECOND,
                    "Their new jobs per second, at least; removals hide some",
                    User::submitRate),
            new UserFigure(
                    "ceilingCores",
                    "ceiling_cores",
                    "CEILING",
                    Unit.COUNT,
                    "The most cores that the negotiator lets them have",
                    user -> user.standing().ceiling()),
            new UserFigure(
                    "groupQuotaCores",
                    "group_quota_cores",
                    "QUOTA",
                    Unit.COUNT,
                    "The quota of their accounting group",
                    user -> user.standing().quota()),
            new UserFigure(
                    "groupUsedCores",
                    "group_used_cores",
                    "IN USE",
                    Unit.COUNT,
                    "The cores that their accounting group is using",
                    user -> user.standing().quotaUsed()),
            new UserFigure(
                    "maxJobsRunning",
                    "max_jobs_running",
                    "MAX RUN",
                    Unit.COUNT,
                    "The most running jobs that their user record allows",
                    user -> user.standing().maxRunning()),
            new UserFigure(
                    "enabled",
                    "enabled",
                    "ENABLED",
                    Unit.COUNT,
                    "1 if their user record lets them submit, and 0 if not",
                    user -> user.standing().enabled()),
            new UserFigure(
                    "finished",
                    "jobs_finished",
                    "DONE",
                    Unit.COUNT,
                    "Their completed jobs that are still in the queue",
                    user -> user.jobs().finished()),
            new UserFigure(
                    "exits",
                    "exits_per_second",
                    "EXIT/s",
                    Unit.PER_SECOND,
                    "Their runs that ended, per second",
                    user -> user.runs().ended() / user.runs().seconds()),
            new UserFigure(
                    "runSeconds",
                    "run_seconds",
                    "LENGTH",
                    Unit.AGE,
                    "The average length of their latest runs",
                    user -> user.runs().typicalSeconds()),
            new UserFigure(
                    "waitingBytes",
                    "transfer_waiting_bytes",
                    "BYTES-WAITING",
                    Unit.BYTES,
                    "Their files that wait to be transferred",
                    User::waitingBytes),
            new UserFigure(
                    "transferredBytes",
                    "transferred_bytes",
                    "BYTES-MOVED",
                    Unit.BYTES,
                    "Their files that have been transferred",
                    User::transferredBytes));

    /** Whether a site may have it for nobody. */
    public boolean isOptional() {
        return OPTIONAL.contains(id);
    }

    public double read(User user) {
        return reader.applyAsDouble(user);
    }
}
