package scheddtop.diagnosis.rule;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.RecentRuns;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Severity;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Change;
import scheddtop.measure.history.Window;
import scheddtop.measure.stats.RunEnds;
import scheddtop.measure.stats.User;
import scheddtop.sample.topic.Runs;
import scheddtop.text.Unit;

/** Most runs end in a hold, an exception or a requeue that is no ordinary eviction, or one machine fails all of its own. */
final class FailingJobs implements Rule {
    /** Where this many more runs end than start for the first time, the same jobs are going round. */
    private static final double GOING_ROUND = 1.5;

    /** Jobs that wait to fail get their next chance within a cycle of the negotiator's. */
    private static final long CYCLE_MILLIS = 60_000;

    /** What the counters say, until the queue has said whose runs they are. */
    record MostRuns(RunEnds runs) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + "'s jobs" + tense.of("keep", "kept") + "failing: of " + Unit.count(runs.ended(), "run")
                    + " " + runs.span() + ", " + runs.unfinishedInWords() + ".";
        }

        @Override
        public Set<Effect> effects() {
            return runs.held() * 2 >= runs.unfinished()
                    ? Set.of(Effect.FAILS_RUNS, Effect.HOLDS_JOBS)
                    : Set.of(Effect.FAILS_RUNS);
        }

        @Override
        public boolean isProvisional() {
            return true;
        }

        @Override
        public double size() {
            return runs.unfinished();
        }
    }

    @Override
    public String id() {
        return "failing-jobs";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        if (Known.showsNone(context.ad().number("JobsExited"))) {
            return List.of();
        }
        RunEnds runs = context.daemon().latestRuns();
        boolean most = failed(runs)
                >= Math.max(
                        context.threshold(Threshold.FAILING_RUNS),
                        context.threshold(Threshold.FAILING_SHARE) * runs.ended());
        boolean justNow = context.recent()
                .filter(change -> RunEnds.in(change).unfinished() > 0)
                .isPresent();
        RecentRuns recent = RecentRuns.of(context);
        List<Detection> found =
                new ArrayList<>(FailureSources.machines(recent, justNow || RecentRuns.isBurst(context), context));
        // What the queue said is told only for as long as the counters bear it out, so that a fix is seen to work.
        boolean justAsked = context.now() - context.timeOf(Runs.STILL_QUEUED) <= Window.STEADY.millis();
        if (RecentRuns.isQueueKnown(context) && (justNow || justAsked || moreMayFail(context))) {
            found.addAll(FailureSources.others(recent, most ? Severity.WARNING : Severity.NOTE, context));
            boolean onPurpose = recent.all().stream()
                    .anyMatch(group -> group.end() == Runs.End.HELD_AFTER_SUCCESS || group.end() == Runs.End.REPEATED);
            if (!found.isEmpty() || onPurpose || !justNow) {
                return found;
            }
        }
        if (most && (justNow || moreMayFail(context))) {
            found.add(Detection.warning(new MostRuns(runs), byCounters(runs, context)));
        }
        return found;
    }

    /** An evicted job has done some work first, so requeues count only if they are brief and of the same jobs. */
    private static double failed(RunEnds runs) {
        boolean loop = runs.wastedSeconds() < Runs.QUICK_FAILURE_SECONDS * runs.unfinished()
                && runs.ended() >= GOING_ROUND * runs.firstStarts();
        return runs.unfinished() - (loop ? 0 : runs.requeued());
    }

    /** Whether those whose runs failed have jobs yet to start. The schedd counts no runs for a user of a group. */
    private static boolean moreMayFail(RuleContext context) {
        Change cycle = context.daemon().baselines().lasting(CYCLE_MILLIS).orElse(null);
        boolean quietSince = cycle != null
                && RunEnds.in(cycle).unfinished() == 0
                && cycle.after().time() - cycle.before().time() >= CYCLE_MILLIS;
        boolean startingWell = context.recent()
                .filter(change -> change.after().time() - change.before().time() >= Window.STEADY.millis()
                        && change.orZero("ShadowsStarted") >= context.threshold(Threshold.FAILING_RUNS))
                .isPresent();
        if (quietSince || startingWell) {
            return false;
        }
        List<User> failing = context.users().stream()
                .filter(user -> user.runs().unfinished() > 0)
                .toList();
        return failing.isEmpty()
                ? context.idleForSlots() != 0
                : failing.stream().anyMatch(user -> user.jobs().idle() > 0);
    }

    /** The failures follow one user only if other people's runs complete meanwhile. */
    private static Remedy byCounters(RunEnds runs, RuleContext context) {
        Remedy hint = Remedy.of(
                RecentRuns.isQueueKnown(context)
                        ? "The queue does not show whose they were; the ShadowLog has each error."
                        : "scheddtop why tells whether it is the jobs, a machine or a policy.");
        User user = Suspects.one(context.users(), one -> one.runs().unfinished(), runs.unfinished())
                .orElse(null);
        if (user == null) {
            return hint;
        }
        Origin origin = new Origin("submitter ad", context.originOfAd().time());
        String evidence = "with " + Unit.count(user.runs().unfinished(), "failed run");
        return runs.completed() - user.runs().completed() >= context.threshold(Threshold.FAILING_RUNS)
                        && user.runs().completed() == 0
                ? hint.blaming(Culprit.Kind.USER, user.name(), evidence + ", while others' complete", origin)
                : hint.noting("perhaps", user.account() + ", " + evidence, origin);
    }
}
