package scheddtop.diagnosis.rule;

import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.Culprit;
import scheddtop.diagnosis.Origin;
import scheddtop.diagnosis.QueueCulprits;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.RuleIds;
import scheddtop.diagnosis.Suspects;
import scheddtop.diagnosis.Threshold;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.Topic;
import scheddtop.text.Unit;

/** Most runs end in a hold, an exception, or a requeue that is no ordinary eviction. */
final class FailingJobs implements Rule {
    /** An evicted job has done some work first. One that comes straight back has not. */
    private static final double BRIEF_RUN_SECONDS = 60;

    @Override
    public String id() {
        return RuleIds.FAILING_JOBS;
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        if (!(context.ad().number("JobsExited") > 0)) {
            return Optional.empty();
        }
        RunEnds runs = context.daemon().latestRuns();
        double failed = failed(runs);
        if (failed < context.limit(Threshold.FAILING_RUNS)
                || failed < context.limit(Threshold.FAILING_SHARE) * runs.ended()) {
            return Optional.empty();
        }
        return Optional.of(Verdict.warning(
                failed,
                tense -> context.name() + "'s jobs" + tense.of("keep", "kept") + "failing: of "
                        + Unit.count(runs.ended(), "run") + " " + runs.span() + ", " + runs.unfinishedInWords() + ".",
                advice(runs, context)));
    }

    /** Requeues count if they are brief and outnumber the first starts, so that the same jobs are going round. */
    private static double failed(RunEnds runs) {
        boolean loop = runs.wastedSeconds() < BRIEF_RUN_SECONDS * runs.unfinished()
                && runs.ended() >= 1.5 * runs.firstStarts();
        return runs.unfinished() - (loop ? 0 : runs.requeued());
    }

    private static Advice advice(RunEnds runs, RuleContext context) {
        boolean holds = runs.held() * 2 >= runs.unfinished();
        Advice jobs = holds ? QueueCulprits.behindHolds(context) : QueueCulprits.behindRestarts(context);
        // Where no run completes the machines may be at fault, and the owners their victims, unless the jobs did exit.
        boolean ran = context.jobGroups(Topic.RESTARTS).stream()
                .anyMatch(group -> group.count("Exits") * 2 >= group.count("Starts"));
        if (!holds && runs.completed() == 0 && !ran) {
            return jobs.culprits().stream()
                    .filter(culprit -> culprit.kind() == Culprit.Kind.CLUSTER)
                    .map(cluster -> Advice.NONE.noting(
                            "looping", "cluster " + cluster.name() + ", " + cluster.evidence(), cluster.origin()))
                    .reduce(
                            Advice.of(
                                    "No run completes, so the execution points may be at fault; the ShadowLog has each error."),
                            Advice::plus);
        }
        Advice people = Suspects.one(context.users(), user -> user.runs().unfinished())
                .map(user -> Advice.NONE.blaming(
                        Culprit.Kind.USER,
                        user.name(),
                        "with " + Unit.count(user.runs().unfinished(), "failed run"),
                        new Origin("submitter ad", Origin.adOf(context).time())))
                .orElse(Advice.NONE);
        return Advice.of(
                        holds
                                ? "Mend what the hold reason names, then release the jobs."
                                : "Hold the jobs that go round, and read their logs.")
                .plus(jobs)
                .plus(people);
    }
}
