package scheddtop.collect.evidence;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.HistoryQuery;
import scheddtop.collect.cedar.JobQuery;
import scheddtop.measure.history.Aggregate;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.topic.HeldGroup;
import scheddtop.sample.topic.Runs;

/** How runs have lately ended, from the history and from the jobs that are still in the queue. */
final class RunQueries {
    private static final int HISTORY_RECORDS = 500;
    /** The counters judge the last two minutes. */
    private static final double HISTORY_SECONDS = 120;
    /** The queue is walked in no particular order, so this many jobs stand for more. */
    private static final int MOST_JOBS = 5_000;

    private static final int MOST_KEPT = 300;
    /** A running job has outlasted the failures once it is this many times as old as they typically got. */
    private static final double OUTLASTED = 3;

    /** A job that did start, and came back fewer times than this, was merely evicted. */
    private static final double GOING_ROUND = 3;

    private static final long RUNNING = 2;
    private static final long COMPLETED = 4;
    private static final long HELD = 5;
    private static final Pattern SLOT = Pattern.compile("^slot[^@]*@");
    private static final List<String> PROJECTION = JobAds.withOwner(
            "ClusterId",
            "DAGManJobId",
            "JobStatus",
            "EnteredCurrentStatus",
            "RemoteHost",
            "LastRemoteHost",
            "ExitCode",
            "ExitBySignal",
            "NumShadowStarts",
            "NumJobCompletions",
            "RemoteWallClockTime",
            "HoldReasonCode",
            "HoldReason",
            "NumJobStarts",
            "NumHolds",
            "LastHoldReasonCode",
            "LastHoldReason");

    private RunQueries() {}

    static List<Runs> leftTheQueue(Round round) {
        List<Ad> jobs = round.ask(new HistoryQuery(PROJECTION, HISTORY_RECORDS));
        Daemon daemon = round.daemon();
        double now = daemon.ad().number("MyCurrentTime") + daemon.ageSeconds(round.now());
        List<Runs> runs = new ArrayList<>();
        for (Ad job : jobs) {
            double age = now - job.number("EnteredCurrentStatus");
            if (JobAds.whole(job, "JobStatus") == COMPLETED && age <= HISTORY_SECONDS) {
                runs.add(of(
                        job,
                        "LastRemoteHost",
                        succeeded(job) ? Runs.End.SUCCEEDED : Runs.End.EXITED_BADLY,
                        JobAds.whole(job, "ExitCode"),
                        1,
                        age));
            }
        }
        return joined(runs);
    }

    /** Jobs that a run left held or idle within the counters' window, and those that have just started once more. */
    static List<Runs> stillQueued(Round round) {
        long window = (long) Aggregate.HIGHEST.of(
                HISTORY_SECONDS, round.daemon().latestRuns().seconds());
        String constraint = "NumShadowStarts >= 1 && time() - EnteredCurrentStatus <= (JobStatus == 2 ? "
                + (long) Runs.BRIEF_SECONDS + " : " + window
                + ") && (JobStatus == 1 || JobStatus == 2 && NumShadowStarts >= 2 || JobStatus == 5 && LastJobStatus =!= 1)";
        return joined(round.ask(new JobQuery(JobQuery.Form.EXAMPLES, constraint, PROJECTION, MOST_JOBS)).stream()
                .flatMap(job -> endedRuns(job).stream())
                .toList());
    }

    private static Optional<Runs> endedRuns(Ad job) {
        long status = JobAds.whole(job, "JobStatus");
        double age = ageOf(job);
        double exits = job.numberOr("NumJobCompletions", 0);
        // A job that its policy releases is in a hold one moment, and idle the next.
        double holds = Math.min(job.numberOr("NumHolds", 0), job.number("NumShadowStarts"));
        boolean released = holds >= 2 && holds >= job.number("NumShadowStarts") / 2;
        if (status == HELD || released) {
            long code = JobAds.whole(job, status == HELD ? "HoldReasonCode" : "LastHoldReasonCode");
            boolean afterSuccess = code == HeldGroup.BY_OWN_POLICY && succeeded(job);
            return HeldGroup.ON_PURPOSE.contains(code)
                    ? Optional.empty()
                    : Optional.of(of(
                            job,
                            "LastRemoteHost",
                            afterSuccess ? Runs.End.HELD_AFTER_SUCCESS : Runs.End.HELD,
                            code,
                            released ? holds : 1,
                            age));
        }
        double ended = job.number("NumShadowStarts") - (status == RUNNING ? 1 : 0);
        Runs runs = exits >= ended / 2
                ? of(
                        job,
                        "LastRemoteHost",
                        succeeded(job) ? Runs.End.REPEATED : Runs.End.RETRIED,
                        JobAds.whole(job, "ExitCode"),
                        exits,
                        age)
                : of(job, "LastRemoteHost", Runs.End.CAME_BACK, 0, ended, age);
        boolean evicted =
                runs.end() == Runs.End.CAME_BACK && job.number("NumJobStarts") >= ended && ended < GOING_ROUND;
        return !evicted && runs.seconds() < Runs.QUICK_FAILURE_SECONDS * runs.runs()
                ? Optional.of(runs)
                : Optional.empty();
    }

    static List<Runs> goingWell(Round round) {
        List<Runs> failed = Stream.of(Runs.STILL_QUEUED, Runs.LEFT_THE_QUEUE)
                .flatMap(topic -> round.known(topic).stream())
                .filter(runs -> runs.end().isFailure())
                .toList();
        double typical = failed.stream().mapToDouble(Runs::seconds).sum()
                / Math.max(1, failed.stream().mapToDouble(Runs::runs).sum());
        String constraint =
                "JobStatus == 2 && time() - EnteredCurrentStatus >= " + (long) (OUTLASTED * Math.max(1, typical));
        return joined(round.ask(new JobQuery(JobQuery.Form.EXAMPLES, constraint, PROJECTION, MOST_JOBS)).stream()
                .map(job -> of(job, "RemoteHost", Runs.End.STILL_RUNNING, 0, 1, ageOf(job)))
                .toList());
    }

    static String machineOf(String slot) {
        return SLOT.matcher(slot).replaceFirst("");
    }

    private static boolean succeeded(Ad job) {
        return job.number("ExitCode") == 0 && !job.isTrue("ExitBySignal");
    }

    private static double ageOf(Ad job) {
        return Math.max(0, job.numberOr("ServerTime", 0) - job.numberOr("EnteredCurrentStatus", 0));
    }

    /** A job keeps only the total length of its runs, and only the last machine. */
    private static Runs of(Ad job, String host, Runs.End end, long code, double runs, double age) {
        double each = job.numberOr("RemoteWallClockTime", 0) / Math.max(1, job.numberOr("NumShadowStarts", 1));
        String slot = job.string(job.has(host) ? host : "RemoteHost");
        return new Runs(
                JobAds.user(job),
                JobAds.whole(job, "ClusterId"),
                JobAds.whole(job, "DAGManJobId"),
                machineOf(slot),
                end,
                code,
                runs,
                1,
                each * runs,
                age,
                age,
                end == Runs.End.HELD ? JobAds.text(job, job.has("HoldReason") ? "HoldReason" : "LastHoldReason") : "");
    }

    /** Joins the runs that went the same way. Where that leaves too many, the smallest lose their cluster, and then their machine. */
    private static List<Runs> joined(List<Runs> runs) {
        List<Runs> groups = joinedBy(runs, one -> List.of(one.dag() > 0 ? one.dag() : one.cluster(), one.machine()));
        for (Function<Runs, Object> coarser : List.<Function<Runs, Object>>of(Runs::machine, one -> "")) {
            if (groups.size() > MOST_KEPT) {
                groups = Stream.concat(
                                groups.stream().limit(MOST_KEPT / 2),
                                joinedBy(groups.subList(MOST_KEPT / 2, groups.size()), coarser).stream())
                        .sorted(Comparator.comparingDouble(Runs::runs).reversed())
                        .toList();
            }
        }
        return groups;
    }

    private static List<Runs> joinedBy(List<Runs> runs, Function<Runs, Object> place) {
        Map<List<Object>, Runs> joined = new LinkedHashMap<>();
        runs.forEach(
                one -> joined.merge(List.of(one.user(), one.end(), one.code(), place.apply(one)), one, Runs::plus));
        return joined.values().stream()
                .sorted(Comparator.comparingDouble(Runs::runs).reversed())
                .toList();
    }
}
