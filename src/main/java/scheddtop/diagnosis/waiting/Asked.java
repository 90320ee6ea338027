package scheddtop.diagnosis.waiting;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.reasons.DagTrees;
import scheddtop.sample.topic.AskedJobs;
import scheddtop.sample.topic.Evidence;
import scheddtop.text.Unit;

/** What has become of the job, cluster or DAG that someone asked about. */
public record Asked(AskedJobs.Question question, List<AskedJobs> jobs, String sentence, Remedy remedy) {

    static Asked of(
            Evidence<AskedJobs.Question, AskedJobs> answer,
            DagTrees dags,
            RuleContext context,
            UnaryOperator<Remedy> allowed) {
        AskedJobs.Question asked = answer.summary();
        boolean held = asked.found() == AskedJobs.Found.QUEUED
                && answer.items().stream().anyMatch(jobs -> jobs.status() == AskedJobs.Status.HELD);
        Remedy release = Remedy.NONE.changing(
                ToolLines.of("condor_release", context, asked.id()),
                "lets it run, once the reason for the hold is mended");
        return new Asked(
                asked,
                answer.items(),
                sentence(asked, answer.items(), context.daemon().id().shortName(), dags),
                held ? allowed.apply(release) : Remedy.NONE);
    }

    private static String sentence(AskedJobs.Question asked, List<AskedJobs> found, String daemon, DagTrees dags) {
        boolean isDag = asked.found() == AskedJobs.Found.AS_DAG;
        boolean single = asked.job() != AskedJobs.Question.EVERY_JOB && !isDag;
        String subject = isDag
                ? Whose.dag(dags.nameOf(asked.cluster()), asked.cluster())
                : (single ? "Job " : "Cluster ") + asked.id();
        if (found.isEmpty()) {
            return subject
                    + switch (asked.found()) {
                        case NOT_LOOKED_UP -> " has not been looked up on " + daemon + ".";
                        case AS_DAG -> " on " + daemon + " has no node in the queue.";
                        case QUEUED, GONE ->
                            " is neither in " + daemon + "'s queue nor among the last "
                                    + Unit.COUNT.format(AskedJobs.Question.HISTORY_RECORDS) + " jobs that left it.";
                    };
        }
        boolean gone = asked.found() == AskedJobs.Found.GONE;
        String whose = subject + " of " + Identity.account(found.get(0).user()) + " on " + daemon;
        if (single) {
            return whose + (gone ? " has left the queue: it " : " ") + ofOne(found.get(0)) + ".";
        }
        return whose + (gone ? " has left the queue: " : " has ")
                + found.stream().map(Asked::ofSome).collect(joining("; ")) + ".";
    }

    private static String ofOne(AskedJobs job) {
        String age = Unit.AGE.format(job.seconds());
        String where = job.machine().isEmpty() ? "" : " on " + job.machine();
        return switch (job.status()) {
            case IDLE -> "has been idle for " + age;
            case RUNNING -> "has been running" + where + " for " + age;
            case SUSPENDED -> "has been suspended" + where + " for " + age;
            case HELD -> "has been held for " + age + because(job);
            case REMOVED -> "was removed " + age + " ago" + because(job);
            case EXITED -> "exited" + where + " with code " + job.code() + ", " + age + " ago";
            case KILLED -> "was ended" + where + " by signal " + job.code() + ", " + age + " ago";
        };
    }

    private static String ofSome(AskedJobs some) {
        return Unit.count(some.jobs(), "job") + " "
                + switch (some.status()) {
                    case IDLE, RUNNING, SUSPENDED -> some.status().name().toLowerCase(Locale.ROOT);
                    case HELD, REMOVED ->
                        some.status().name().toLowerCase(Locale.ROOT) + ", such as " + some.cluster() + "." + some.job()
                                + because(some);
                    case EXITED -> "ended with code " + some.code();
                    case KILLED -> "ended by signal " + some.code();
                };
    }

    private static String because(AskedJobs job) {
        return job.reason().isEmpty() ? "" : ": " + job.reason().replaceFirst("\\.$", "");
    }
}
