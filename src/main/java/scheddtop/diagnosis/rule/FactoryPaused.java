package scheddtop.diagnosis.rule;

import java.util.ArrayList;
import java.util.List;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.sample.topic.Cluster;
import scheddtop.text.Unit;

/** A job factory is paused, and the schedd's ad then counts none of the jobs that it has yet to make. */
final class FactoryPaused implements Rule {
    // These are values of JobMaterializePaused.
    private static final long HELD = 1;
    private static final long BROKEN = -1;

    record Paused(double factories, double unmadeJobs) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.has() + Unit.COUNT.format(factories)
                    + (factories == 1 ? " paused job factory" : " paused job factories") + ", with "
                    + Unit.count(unmadeJobs, "job") + " yet to make that its totals leave out.";
        }
    }

    @Override
    public String id() {
        return "factory-paused";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        List<Cluster> paused = new ArrayList<>(context.items(Cluster.TOPIC));
        paused.removeIf(cluster -> cluster.paused() != HELD && cluster.paused() != BROKEN);
        if (paused.isEmpty()) {
            return List.of();
        }
        Remedy remedy = paused.stream()
                .limit(Suspects.MOST_NAMED)
                .map(cluster -> blame(cluster, context))
                .reduce(Remedy.NONE, Remedy::plus);
        return List.of(Detection.note(
                new Paused(
                        paused.size(),
                        paused.stream().mapToDouble(Cluster::unmade).sum()),
                remedy));
    }

    /** Someone may have meant the pause, and a broken factory's jobs may still be running, so there is no fix. */
    private static Remedy blame(Cluster cluster, RuleContext context) {
        Remedy blamed = JobBlame.cluster(
                cluster.cluster(),
                cluster.user(),
                "with " + Unit.count(cluster.unmade(), "job") + " to come"
                        + (cluster.pauseReason().isEmpty() ? "" : ": " + cluster.pauseReason()),
                Origin.jobQuery(context.timeOf(Cluster.TOPIC)),
                context);
        return cluster.paused() == HELD
                ? blamed.changing(ToolLines.onCluster(cluster.cluster(), "condor_release", context), "lets it go on")
                : blamed;
    }
}
