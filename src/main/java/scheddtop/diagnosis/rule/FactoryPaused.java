package scheddtop.diagnosis.rule;

import java.util.List;
import java.util.Optional;
import scheddtop.diagnosis.Advice;
import scheddtop.diagnosis.QueueCulprits;
import scheddtop.diagnosis.Rule;
import scheddtop.diagnosis.RuleContext;
import scheddtop.diagnosis.ToolLines;
import scheddtop.diagnosis.Verdict;
import scheddtop.measure.stats.JobGroup;
import scheddtop.sample.Topic;
import scheddtop.text.Unit;

/** A job factory is paused, and the schedd's ad then counts none of the jobs that it has yet to make. */
final class FactoryPaused implements Rule {
    private static final int HELD = 1;
    private static final int BROKEN = -1;

    @Override
    public String id() {
        return "factory-paused";
    }

    @Override
    public Optional<Verdict> check(RuleContext context) {
        List<JobGroup> paused = context.jobGroups(Topic.CLUSTERS).stream()
                .filter(cluster -> cluster.count("Paused") == HELD || cluster.count("Paused") == BROKEN)
                .toList();
        if (paused.isEmpty()) {
            return Optional.empty();
        }
        double unmade =
                paused.stream().mapToDouble(cluster -> cluster.count("Unmade")).sum();
        return Optional.of(Verdict.note(
                tense -> context.name() + tense.has()
                        + Unit.count(paused.size(), "paused job factory").replace("factorys", "factories") + ", with "
                        + Unit.count(unmade, "job") + " yet to make that its totals leave out.",
                paused.stream()
                        .limit(3)
                        .map(cluster -> QueueCulprits.blame(
                                        cluster,
                                        "with " + Unit.count(cluster.count("Unmade"), "job") + " to come"
                                                + (cluster.reason().isEmpty() ? "" : ": " + cluster.reason()),
                                        context)
                                .running(
                                        ToolLines.onCluster(
                                                cluster.cluster(),
                                                cluster.count("Paused") == HELD ? "condor_release" : "condor_rm",
                                                context),
                                        cluster.count("Paused") == HELD
                                                ? "lets it go on"
                                                : "removes it, to be submitted anew"))
                        .reduce(Advice.NONE, Advice::plus)));
    }
}
