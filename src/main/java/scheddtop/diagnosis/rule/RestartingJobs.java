package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Set;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Effect;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.stats.RunEnds;
import scheddtop.sample.topic.RestartedJobs;
import scheddtop.text.Unit;

/** Some jobs have started again and again. That may be the machines' doing, so it blames nobody. */
final class RestartingJobs implements Rule {
    /** Evictions alone seldom start a job this often. */
    private static final double MANY_STARTS = 10;

    record ManyStarts(double mostStarts, Scope scope) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + "jobs that have started up to " + Unit.count(mostStarts, "time") + ".";
        }

        @Override
        public Set<Effect> symptomOf() {
            return Set.of(Effect.FAILS_RUNS);
        }
    }

    @Override
    public String id() {
        return "restarting-jobs";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        if (!context.isAsked()) {
            return List.of();
        }
        RunEnds runs = context.daemon().latestRuns();
        List<RestartedJobs> often = runs.unfinished() <= runs.held()
                ? List.of()
                : context.items(RestartedJobs.TOPIC).stream()
                        .filter(jobs -> jobs.mostStarts() >= MANY_STARTS)
                        .toList();
        if (often.isEmpty()) {
            return List.of();
        }
        Remedy remedy = Remedy.NONE;
        for (RestartedJobs jobs : often.stream().limit(Suspects.MOST_NAMED).toList()) {
            remedy = remedy.noting(
                    "looping",
                    "cluster " + jobs.cluster() + " of " + Identity.account(jobs.user()) + ", "
                            + Unit.count(jobs.starts(), "start") + " of " + Unit.count(jobs.jobs(), "job"),
                    Origin.jobQuery(context.timeOf(RestartedJobs.TOPIC)));
        }
        return List.of(Detection.note(
                new ManyStarts(
                        often.stream()
                                .mapToDouble(RestartedJobs::mostStarts)
                                .max()
                                .orElseThrow(),
                        often.size() == 1 ? JobBlame.scopeOf(often.get(0), 0, context) : new Scope.OfDaemon()),
                remedy));
    }
}
