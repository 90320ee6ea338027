package scheddtop.diagnosis.rule;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.accounting.Identity;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.topic.Evidence;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;
import scheddtop.text.Unit;

/** Some jobs would not run on any of today's slots. That harms nobody else, so it is a note for their owner. */
final class JobsCannotRun implements Rule {
    private static final int MOST_NOTES = 20;

    record Unrunnable(String user, double jobs) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + Unit.count(jobs, "job") + " of " + Identity.account(user)
                    + " that no slot in the pool would run.";
        }

        @Override
        public Scope scope() {
            return new Scope.OfUser(user);
        }

        @Override
        public double size() {
            return jobs;
        }
    }

    @Override
    public String id() {
        return "jobs-cannot-run";
    }

    /** A job that flocks may yet run in a pool whose slots were not seen. */
    @Override
    public List<Detection> check(RuleContext context) {
        Evidence<WaitingJobs.Survey, WaitingJobs> found =
                context.known(WaitingJobs.TOPIC).orElse(null);
        if (found == null || found.summary().flocks() || Known.showsNone(context.metric(Metrics.IDLE))) {
            return List.of();
        }
        Map<String, List<WaitingJobs>> byUser = found.items().stream()
                .filter(jobs -> jobs.reason().nature() == WaitReason.Nature.NEVER)
                .collect(Collectors.groupingBy(WaitingJobs::user, LinkedHashMap::new, Collectors.toList()));
        return byUser.values().stream()
                .limit(MOST_NOTES)
                .map(theirs -> note(theirs, found.time(), context))
                .toList();
    }

    private static Detection note(List<WaitingJobs> theirs, long time, RuleContext context) {
        WaitingJobs largest = theirs.get(0);
        WaitingJobs all = theirs.stream().reduce(WaitingJobs::plus).orElseThrow();
        Origin origin = Origin.jobQuery(time);
        if (theirs.stream().allMatch(jobs -> jobs.reason() == WaitReason.START_REFUSES)) {
            return Detection.note(
                    new Unrunnable(largest.user(), all.jobs()),
                    Remedy.of("The machines' START refuses them, which only the site can change."));
        }
        long cluster = largest.dag() > 0 || largest.clusters().size() != 1
                ? largest.dag()
                : largest.clusters().get(0);
        String evidence = "with " + Unit.count((cluster > 0 ? largest : all).jobs(), "such job");
        Remedy blame = cluster > 0
                ? JobBlame.cluster(cluster, largest.user(), evidence, origin, context)
                : Remedy.NONE.blaming(Culprit.Kind.USER, largest.user(), evidence, origin);
        return Detection.note(
                new Unrunnable(largest.user(), all.jobs()),
                Remedy.of("Their owner should mend what they ask for, or remove them.")
                        .plus(blame));
    }
}
