package scheddtop.diagnosis.waiting;

import java.util.List;
import java.util.stream.Stream;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.sample.topic.WaitReason;
import scheddtop.sample.topic.WaitingJobs;

/**
 * Jobs that wait for one thing.
 *
 * @param dag the root of the DAG that they are all nodes of; 0 if there is none
 */
public record WaitingLine(
        WaitReason reason,
        double jobs,
        List<String> users,
        List<Long> clusters,
        long dag,
        String dagName,
        String text,
        Remedy remedy) {

    /** These and more jobs for which the same is said. The commands stay those of the first. */
    WaitingLine plus(WaitingLine more) {
        return new WaitingLine(
                reason,
                jobs + more.jobs,
                Stream.concat(users.stream(), more.users.stream()).distinct().toList(),
                WaitingJobs.firstOf(Stream.concat(clusters.stream(), more.clusters.stream())),
                dag,
                dagName,
                text,
                remedy);
    }
}
