package scheddtop.diagnosis.rule;

import java.util.List;
import scheddtop.classad.Known;
import scheddtop.diagnosis.blame.JobBlame;
import scheddtop.diagnosis.blame.Suspects;
import scheddtop.diagnosis.blame.ToolLines;
import scheddtop.diagnosis.context.Rule;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.context.Threshold;
import scheddtop.diagnosis.finding.Detection;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Tense;
import scheddtop.diagnosis.finding.Trouble;
import scheddtop.measure.stats.Metrics;
import scheddtop.sample.topic.KeptJobs;
import scheddtop.text.Unit;

/** Most of a large queue is removed jobs that never leave. Any removal takes a while, so only the queue can show that. */
final class RemovedJobs implements Rule {
    record Stuck(double removedJobs, double queuedJobs) implements Trouble {
        @Override
        public String sentence(String daemon, Tense tense) {
            return daemon + tense.of("keeps", "kept") + Unit.count(removedJobs, "removed job") + " in a queue of "
                    + Unit.COUNT.format(queuedJobs) + ".";
        }
    }

    @Override
    public String id() {
        return "removed-jobs";
    }

    @Override
    public List<Detection> check(RuleContext context) {
        double queued = context.metric(Metrics.QUEUED);
        double least = Math.max(context.threshold(Threshold.FINISHED_JOBS), queued) / 2;
        if (Known.fallsShort(context.metric(Metrics.REMOVED), least)) {
            return List.of();
        }
        List<KeptJobs> kept = context.items(KeptJobs.TOPIC);
        double jobs = kept.stream().mapToDouble(KeptJobs::jobs).sum();
        if (jobs < least) {
            return List.of();
        }
        Remedy remedy = Remedy.of("They stay because of leave_in_queue, and every pass over the queue pays for them.");
        for (KeptJobs cluster : Suspects.few(kept, KeptJobs::jobs)) {
            remedy = remedy.plus(JobBlame.cluster(
                            cluster.cluster(),
                            cluster.user(),
                            "with " + Unit.count(cluster.jobs(), "removed job"),
                            Origin.jobQuery(context.timeOf(KeptJobs.TOPIC)),
                            context))
                    .changing(
                            ToolLines.where(
                                    "ClusterId == " + cluster.cluster() + " && JobStatus == 3",
                                    "condor_qedit",
                                    context,
                                    "LeaveJobInQueue",
                                    "false"),
                            "lets them leave; fetch any spooled output first");
        }
        return List.of(Detection.note(new Stuck(jobs, queued), remedy));
    }
}
