package scheddtop.collect.waiting;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.HistoryQuery;
import scheddtop.collect.evidence.JobAds;
import scheddtop.collect.evidence.Round;
import scheddtop.measure.reasons.DagTrees;
import scheddtop.measure.reasons.JobId;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.topic.AskedJobs;
import scheddtop.sample.topic.Evidence;

/** Finds the job, cluster or DAG that someone asks about, in the queue or else in the history. */
final class JobLookup {
    private static final int MOST_STATES = 8;
    private static final List<String> DETAILS = JobAds.withOwner(
            "ClusterId",
            "ProcId",
            "JobStatus",
            "EnteredCurrentStatus",
            "RemoteHost",
            "LastRemoteHost",
            "HoldReasonCode",
            "HoldReason",
            "RemoveReason",
            "ExitCode",
            "ExitBySignal",
            "ExitSignal");

    private JobLookup() {}

    static Evidence<AskedJobs.Question, AskedJobs> find(AskedJobs.Question asked, DagTrees dags, Round round) {
        JobChoice chosen = JobChoice.of(asked, dags);
        List<AskedJobs> queued = queued(chosen, round);
        if (JobChoice.isDag(asked, dags)) {
            return AskedJobs.TOPIC.with(round.now(), asked.found(AskedJobs.Found.AS_DAG), queued);
        }
        return queued.isEmpty()
                ? AskedJobs.TOPIC.with(round.now(), asked.found(AskedJobs.Found.GONE), gone(chosen, asked, round))
                : AskedJobs.TOPIC.with(round.now(), asked.found(AskedJobs.Found.QUEUED), queued);
    }

    private static List<AskedJobs> queued(JobChoice chosen, Round round) {
        Map<JobId, Double> examples = new LinkedHashMap<>();
        JobGroups.distinct(
                        round.ask(chosen.grouped("JobStatus > 0", List.of("JobStatus", "HoldReasonCode", "ExitCode"))))
                .stream()
                .sorted(Comparator.comparingDouble(group -> -group.number("JobCount")))
                .forEach(group -> JobId.in(group).stream()
                        .findFirst()
                        .ifPresent(id -> examples.put(id, group.number("JobCount"))));
        if (examples.isEmpty()) {
            return List.of();
        }
        List<AskedJobs> found = new ArrayList<>();
        for (Ad job : JobAds.examples(round, examples.keySet(), DETAILS)) {
            found.add(describe(job, examples.getOrDefault(JobId.of(job), 1.0), round));
        }
        return joined(found);
    }

    private static List<AskedJobs> gone(JobChoice chosen, AskedJobs.Question asked, Round round) {
        int records = AskedJobs.Question.HISTORY_RECORDS;
        int most = asked.job() == AskedJobs.Question.EVERY_JOB ? records : 1;
        return joined(round.ask(new HistoryQuery(chosen.constraint(), DETAILS, most, records)).stream()
                .map(job -> describe(job, 1, round))
                .toList());
    }

    private static List<AskedJobs> joined(List<AskedJobs> jobs) {
        Map<List<Object>, AskedJobs> byState = new LinkedHashMap<>();
        jobs.forEach(some -> byState.merge(List.of(some.status(), some.code()), some, AskedJobs::plus));
        return byState.values().stream()
                .sorted(Comparator.comparingDouble(AskedJobs::jobs).reversed())
                .limit(MOST_STATES)
                .toList();
    }

    private static AskedJobs describe(Ad job, double jobs, Round round) {
        AskedJobs.Status status = switch ((int) JobAds.whole(job, "JobStatus")) {
            case 1 -> AskedJobs.Status.IDLE;
            case 3 -> AskedJobs.Status.REMOVED;
            case 4 -> job.isTrue("ExitBySignal") ? AskedJobs.Status.KILLED : AskedJobs.Status.EXITED;
            case 5 -> AskedJobs.Status.HELD;
            case 7 -> AskedJobs.Status.SUSPENDED;
            default -> AskedJobs.Status.RUNNING;
        };
        long code = switch (status) {
            case HELD -> JobAds.whole(job, "HoldReasonCode");
            case EXITED -> JobAds.whole(job, "ExitCode");
            case KILLED -> JobAds.whole(job, "ExitSignal");
            default -> 0;
        };
        String reason = switch (status) {
            case HELD -> JobAds.text(job, "HoldReason");
            case REMOVED -> JobAds.text(job, "RemoveReason");
            default -> "";
        };
        Daemon daemon = round.daemon();
        double now = daemon.ad().number("MyCurrentTime") + daemon.ageSeconds(round.now());
        return new AskedJobs(
                status,
                jobs,
                JobAds.whole(job, "ClusterId"),
                JobAds.whole(job, "ProcId"),
                JobAds.user(job),
                JobAds.text(job, job.has("RemoteHost") ? "RemoteHost" : "LastRemoteHost")
                        .replaceFirst("^slot[^@]*@", ""),
                Math.max(0, now - job.number("EnteredCurrentStatus")),
                code,
                reason);
    }
}
