package scheddtop.diagnosis.waiting;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import scheddtop.diagnosis.blame.HoldBlame;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.reasons.DagTrees;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.topic.AskedJobs;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.HeldGroup;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.text.Unit;

/**
 * One schedd's waiting and held jobs by reason, as of the last time that someone asked.
 *
 * @param parts each of one user, largest first
 * @param workflows the outermost DAGs, largest first
 * @param asked the job, cluster or DAG that the question was about, to which the rest is then cut
 */
public record Waiting(
        List<WaitingLine> parts,
        List<HeldGroup> holds,
        List<Workflow> workflows,
        Optional<Asked> asked,
        Origin origin) {

    /** Nothing until someone has asked. Idle jobs that could not then be looked at are unexplained. */
    public static Optional<Waiting> of(RuleContext context, UnaryOperator<Remedy> allowed) {
        if (!context.daemon().isSchedd() || !context.isAsked()) {
            return Optional.empty();
        }
        Optional<Evidence<AskedJobs.Question, AskedJobs>> question = context.known(AskedJobs.TOPIC);
        question.ifPresent(any -> context.want(AskedJobs.TOPIC));
        boolean mayWait = question.map(Waiting::mayWait).orElseGet(() -> mayWait(context));
        if (mayWait) {
            context.want(WaitingJobs.TOPIC);
        }
        DagTrees dags = JobBlame.dags(context);
        Optional<Asked> asked = question.map(answer -> Asked.of(answer, dags, context, allowed));
        List<WaitingLine> parts = context.known(WaitingJobs.TOPIC)
                .filter(found -> mayWait)
                .map(found -> lines(found, dags, context, allowed))
                .orElseGet(() -> asked.map(Waiting::unseen).orElseGet(() -> unseen(context)));
        List<Workflow> workflows = Workflow.in(dags).stream()
                .filter(workflow -> asked.isEmpty()
                        || workflow.cluster()
                                == dags.rootOf(asked.get().question().cluster()))
                .toList();
        List<HeldGroup> holds = asked.isPresent()
                        || (context.metric(Metrics.HELD) == 0
                                && context.daemon().liveJobs().isPresent())
                ? List.of()
                : context.known(HeldGroup.TOPIC).map(Evidence::items).orElse(List.of());
        return Optional.of(
                new Waiting(parts, holds, workflows, asked, Origin.jobQuery(context.timeOf(WaitingJobs.TOPIC))));
    }

    private static boolean mayWait(RuleContext context) {
        return context.metric(Metrics.IDLE) != 0
                || context.metric(Metrics.UNMATERIALIZED) > 0
                || context.daemon().mayHaveDags();
    }

    private static boolean mayWait(Evidence<AskedJobs.Question, AskedJobs> answer) {
        AskedJobs.Question asked = answer.summary();
        return asked.found() == AskedJobs.Found.AS_DAG
                || (asked.found() == AskedJobs.Found.QUEUED
                        && (asked.job() == AskedJobs.Question.EVERY_JOB
                                || answer.items().stream().anyMatch(jobs -> jobs.status() == AskedJobs.Status.IDLE)));
    }

    private static List<WaitingLine> lines(
            Evidence<WaitingJobs.Survey, WaitingJobs> found,
            DagTrees dags,
            RuleContext context,
            UnaryOperator<Remedy> allowed) {
        WaitRemedies remedies = new WaitRemedies(context, Origin.jobQuery(found.time()));
        return found.items().stream()
                .map(jobs -> new WaitingLine(
                        jobs.reason(),
                        jobs.jobs(),
                        jobs.user().isEmpty() ? List.of() : List.of(jobs.user()),
                        jobs.clusters(),
                        jobs.dag(),
                        dags.nameOf(jobs.dag()),
                        ReasonText.of(jobs.obstacle(), found.summary()),
                        allowed.apply(remedies.of(jobs))))
                .toList();
    }

    private static List<WaitingLine> unseen(RuleContext context) {
        return context.users().stream()
                .filter(user -> user.jobs().idle() > 0)
                .map(user -> unseen(user.name(), user.jobs().idle()))
                .toList();
    }

    private static List<WaitingLine> unseen(Asked asked) {
        return asked.jobs().stream()
                .filter(jobs -> jobs.status() == AskedJobs.Status.IDLE)
                .map(jobs -> unseen(jobs.user(), jobs.jobs()))
                .toList();
    }

    private static WaitingLine unseen(String user, double jobs) {
        return new WaitingLine(
                WaitReason.UNEXPLAINED,
                jobs,
                List.of(user),
                List.of(),
                0,
                "",
                "unexplained, as they have not been looked at",
                Remedy.NONE);
    }

    /** One line for each thing that jobs wait for, largest first. */
    public List<WaitingLine> lines() {
        Map<List<Object>, WaitingLine> lines = new LinkedHashMap<>();
        parts.forEach(part -> lines.merge(List.of(part.reason(), part.text(), part.dag()), part, WaitingLine::plus));
        return lines.values().stream()
                .sorted(Comparator.comparingDouble(WaitingLine::jobs).reversed())
                .toList();
    }

    public double jobs() {
        return parts.stream().mapToDouble(WaitingLine::jobs).sum();
    }

    /** Such as "5,310 jobs wait, 198 of them not yet in the queue". */
    public String total() {
        double unqueued = parts.stream()
                .filter(part -> part.reason().nature() == WaitReason.Nature.NOT_YET_QUEUED)
                .mapToDouble(WaitingLine::jobs)
                .sum();
        String total = Unit.count(jobs(), "job") + (jobs() == 1 ? " waits" : " wait");
        if (unqueued == 0) {
            return total;
        }
        return total + ", " + (unqueued == jobs() ? "" : Unit.COUNT.format(unqueued) + " of them ")
                + "not yet in the queue";
    }

    /** The settings that bind, with the commands of the largest few reasons. */
    public List<Remedy.Command> commands() {
        return lines().stream()
                .limit(Suspects.MOST_NAMED)
                .flatMap(line -> line.remedy().commands().stream())
                .distinct()
                .toList();
    }

    /** The same with only one person's jobs and DAGs. */
    public Waiting about(String user) {
        Predicate<String> theirs = name -> Identity.isNamed(name, user);
        return new Waiting(
                parts.stream()
                        .filter(part -> part.users().stream().anyMatch(theirs))
                        .toList(),
                holds.stream().filter(held -> theirs.test(held.user())).toList(),
                workflows.stream()
                        .filter(workflow -> theirs.test(workflow.user()))
                        .toList(),
                asked,
                origin);
    }

    /** Each group of held jobs, with its reason. */
    public List<Remedy.Fact> heldFacts() {
        return holds.stream()
                .map(held -> new Remedy.Fact(
                        "held",
                        Unit.count(held.jobs(), "job") + HoldBlame.where(held) + ": "
                                + HoldBlame.reasonOf(held.code(), held.reason()),
                        origin))
                .toList();
    }
}
