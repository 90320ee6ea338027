package scheddtop.measure.stats;

import static java.lang.Double.NaN;
import static java.lang.Double.isNaN;
import static scheddtop.measure.history.Aggregate.HIGHEST;
import static scheddtop.measure.history.Aggregate.SUM;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import scheddtop.measure.accounting.Interval;
import scheddtop.measure.history.Aggregate;
import scheddtop.text.Unit;

/** The built-in metrics. Their ids and order are those of the CSV columns, so new ones go at the end. */
public final class Metrics {
    private static final List<Metric> DECLARED = new ArrayList<>();

    public static final Metric DUTY = declare(
            "duty_cycle",
            "DUTY",
            "Duty cycle",
            Unit.SHARE,
            HIGHEST,
            "Share of the last interval in which the daemon was busy",
            (daemon, now) -> daemon.inInterval(Interval::duty));
    public static final Metric RECENT_DUTY = declare(
            "recent_duty_cycle",
            "AVG",
            "Duty cycle, 20 min",
            Unit.SHARE,
            HIGHEST,
            "The daemon's own average duty cycle, by default over 16 to 20 minutes",
            (daemon, now) -> daemon.ad().number("RecentDaemonCoreDutyCycle"));
    public static final Metric REPLY = declare(
            "reply",
            "REPLY",
            "Reply time",
            Unit.SECONDS,
            HIGHEST,
            "How long the last poll took, or has been waiting",
            Daemon::replySeconds);
    public static final Metric RUNNING = jobs(
            "jobs_running",
            "RUNNING",
            "Running jobs",
            "TotalRunningJobs",
            JobCounts::running,
            "Running jobs of every universe");
    public static final Metric IDLE =
            jobs("jobs_idle", "IDLE", "Idle jobs", "TotalIdleJobs", JobCounts::idle, "Jobs waiting to run");
    public static final Metric HELD =
            jobs("jobs_held", "HELD", "Held jobs", "TotalHeldJobs", JobCounts::held, "Held jobs");
    public static final Metric REMOVED = jobs(
            "jobs_removed",
            "REMOVED",
            "Removed jobs",
            "TotalRemovedJobs",
            JobCounts::removed,
            "Removed jobs that are still in the queue");
    public static final Metric QUEUED =
            jobs("jobs_queued", "TOTAL", "Jobs in the queue", "TotalJobAds", JobCounts::total, "All jobs in the queue");
    public static final Metric UNMATERIALIZED = counted(
            "jobs_unmaterialized",
            "FACTORY",
            "Factory jobs to come",
            "JobsUnmaterialized",
            "Jobs that factories have yet to create");
    public static final Metric LOCAL_RUNNING = counted(
            "local_jobs_running",
            "LOCAL",
            "Local jobs running",
            "TotalLocalJobsRunning",
            "Running local universe jobs");
    public static final Metric LOCAL_IDLE = counted(
            "local_jobs_idle",
            "LOCAL-IDLE",
            "Local jobs waiting",
            "TotalLocalJobsIdle",
            "Idle or held local universe jobs");
    public static final Metric SCHEDULER_RUNNING = counted(
            "scheduler_jobs_running",
            "DAGS",
            "Scheduler jobs running",
            "TotalSchedulerJobsRunning",
            "Running scheduler universe jobs, mostly DAGs");
    public static final Metric SCHEDULER_IDLE = counted(
            "scheduler_jobs_idle",
            "DAGS-IDLE",
            "Scheduler jobs waiting",
            "TotalSchedulerJobsIdle",
            "Idle or held scheduler universe jobs");
    public static final Metric TOTALS_AGE = declare(
            "jobs_age",
            "AGE",
            "Age of job totals",
            Unit.AGE,
            HIGHEST,
            "Age of the job totals: seconds with user records, and otherwise that of the schedd's last count",
            (daemon, now) -> Math.max(
                            0,
                            now
                                    - daemon.liveJobs()
                                            .map(records -> (double) records.time())
                                            .orElse(daemon.totals().countedAt()))
                    / 1000);
    public static final Metric SUBMIT_RATE = rate(
            "submits",
            "SUBMIT/s",
            "Submits a second",
            "JobsSubmitted",
            "Jobs created per second, by submits and factories");
    public static final Metric START_RATE =
            rate("starts", "START/s", "Starts a second", "JobsStarted", "Jobs started for the first time, per second");
    public static final Metric EXIT_RATE =
            rate("exits", "EXIT/s", "Exits a second", "JobsExited", "Runs that ended, per second");
    public static final Metric COMMAND_RATE =
            rate("commands", "CMD/s", "Commands a second", "DCCommands", "Commands handled per second");
    public static final Metric SHADOWS =
            live("shadows", "SHADOWS", "Shadows", "ShadowsRunning", "Shadow processes: the live count of running jobs");
    public static final Metric MAX_RUNNING =
            counted("jobs_running_limit", "LIMIT", "Limit on running jobs", "MaxJobsRunning", "MAX_JOBS_RUNNING");
    public static final Metric USERS =
            counted("users", "USERS", "Submitters", "NumUsers", "Submitters with jobs in the queue");
    public static final Metric DISK = declare(
            "disk_wait",
            "DISK",
            "Waiting for the disk",
            Unit.SHARE,
            HIGHEST,
            "Share of the last interval spent waiting for the disk",
            (daemon, now) -> daemon.inInterval(interval -> interval.shareOfTime("DCfsync")));
    public static final Metric UPLOADS_WAITING = live(
            "uploads_waiting",
            "UP-WAIT",
            "Uploads waiting",
            "TransferQueueNumWaitingToUpload",
            "Jobs queued to send their input files");
    public static final Metric DOWNLOADS_WAITING = live(
            "downloads_waiting",
            "DOWN-WAIT",
            "Downloads waiting",
            "TransferQueueNumWaitingToDownload",
            "Jobs queued to bring back their output files");
    public static final Metric MEMORY = declare(
            "memory",
            "MEMORY",
            "Memory, up to 4 min old",
            Unit.BYTES,
            SUM,
            "The daemon's resident memory, which it measures only every four minutes",
            (daemon, now) -> daemon.ad().number("MonitorSelfResidentSetSize") * 1024);
    public static final Metric UPTIME = declare(
            "uptime",
            "UP",
            "Uptime",
            Unit.AGE,
            HIGHEST,
            "Time since the daemon started",
            (daemon, now) -> daemon.uptimeSeconds());

    public static final Metric SHADOW_RATE = declare(
            "shadow_starts",
            "RUN/s",
            "Runs begun a second",
            Unit.PER_SECOND,
            SUM,
            "Shadows started or reused per second, which counts the restarts of a job too",
            (daemon, now) -> daemon.inInterval(interval -> interval.rate("ShadowsStarted")
                    + interval.change().orZero("ShadowsRecycled") / interval.seconds()));
    public static final Metric COMPLETED_RATE = ends(
            "runs_completed",
            "DONE/s",
            "Completed runs a second",
            "Runs per second in which the job completed",
            RunEnds::completed);
    public static final Metric REQUEUED_RATE = ends(
            "runs_requeued",
            "REQUEUE/s",
            "Requeued runs a second",
            "Runs per second after which the job went back to idle",
            RunEnds::requeued);
    public static final Metric HOLD_RATE =
            ends("runs_held", "HOLD/s", "Held runs a second", "Runs per second that ended in a hold", RunEnds::held);
    public static final Metric EXCEPTION_RATE = ends(
            "runs_excepted",
            "EXCEPT/s",
            "Shadow exceptions a second",
            "Runs per second that ended in a shadow exception",
            RunEnds::exceptions);
    public static final Metric NOT_STARTED_RATE = ends(
            "runs_not_started",
            "NOSTART/s",
            "Failed starts a second",
            "Runs per second in which the job failed to start",
            RunEnds::notStarted);
    public static final Metric WASTED = declare(
            "wasted_run_time",
            "WASTED",
            "Wasted run time",
            Unit.SHARE,
            HIGHEST,
            "Share of the latest runs' time that was in runs which did not complete",
            (daemon, now) -> daemon.latestRuns().wastedShare());
    public static final Metric RUN_LENGTH = declare(
            "run_length",
            "LENGTH",
            "Length of a run",
            Unit.AGE,
            HIGHEST,
            "Average length of the latest runs",
            (daemon, now) -> daemon.latestRuns().typicalSeconds());

    public static final Metric HEADROOM = declare(
            "headroom",
            "ROOM",
            "Room, in times its load",
            Unit.TIMES,
            HIGHEST,
            "How many times its present load it can take before time, memory, CPUs or a limit may give out",
            (daemon, now) -> Forecaster.of(daemon, now).headroom());

    public static final List<Metric> ALL = List.copyOf(DECLARED);
    /** The metrics that history keeps. */
    public static final List<Metric> CHARTED = List.of(
            DUTY,
            REPLY,
            RUNNING,
            IDLE,
            HELD,
            UNMATERIALIZED,
            SUBMIT_RATE,
            START_RATE,
            EXIT_RATE,
            UPLOADS_WAITING,
            DOWNLOADS_WAITING,
            MEMORY,
            COMPLETED_RATE,
            REQUEUED_RATE,
            HOLD_RATE,
            EXCEPTION_RATE,
            NOT_STARTED_RATE);

    private Metrics() {}

    private static Metric jobs(
            String id,
            String title,
            String label,
            String attribute,
            ToDoubleFunction<JobCounts> live,
            String description) {
        return declare(
                id,
                title,
                label,
                Unit.COUNT,
                SUM,
                description,
                (daemon, now) -> daemon.liveJobs()
                        .map(records -> live.applyAsDouble(records.all()))
                        .orElseGet(() -> daemon.totals().ad().number(attribute)));
    }

    private static Metric ends(
            String id, String title, String label, String description, ToDoubleFunction<RunEnds> count) {
        return declare(
                id,
                title,
                label,
                Unit.PER_SECOND,
                SUM,
                description,
                (daemon, now) ->
                        daemon.inInterval(interval -> isNaN(interval.change().of("JobsExited"))
                                ? NaN
                                : count.applyAsDouble(RunEnds.in(interval.change())) / interval.seconds()));
    }

    private static Metric counted(String id, String title, String label, String attribute, String description) {
        return declare(
                id,
                title,
                label,
                Unit.COUNT,
                SUM,
                description + ", at the last count",
                (daemon, now) -> daemon.totals().ad().number(attribute));
    }

    private static Metric live(String id, String title, String label, String attribute, String description) {
        return declare(
                id,
                title,
                label,
                Unit.COUNT,
                SUM,
                description,
                (daemon, now) -> daemon.ad().number(attribute));
    }

    private static Metric rate(String id, String title, String label, String counter, String description) {
        return declare(
                id,
                title,
                label,
                Unit.PER_SECOND,
                SUM,
                description,
                (daemon, now) -> daemon.inInterval(interval -> interval.rate(counter)));
    }

    private static Metric declare(
            String id,
            String title,
            String label,
            Unit unit,
            Aggregate total,
            String description,
            Metric.Reader reader) {
        Metric metric = new Metric(id, title, label, unit, total, description, reader);
        DECLARED.add(metric);
        return metric;
    }

    /** Single saved ads have no interval, so a table shows their own average in place of the duty cycle. */
    public static Metric shownFor(Metric metric, List<Daemon> daemons) {
        return metric.equals(DUTY) && !daemons.isEmpty() && daemons.stream().allMatch(Daemon::isSingleAd)
                ? RECENT_DUTY
                : metric;
    }
}
