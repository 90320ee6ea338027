package scheddtop.collect.waiting;

import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import scheddtop.collect.cedar.JobQuery;
import scheddtop.measure.reasons.DagTrees;
import scheddtop.sample.topic.AskedJobs;
import scheddtop.sample.topic.Dag;
import scheddtop.sample.topic.WaitingJobs;

/**
 * The jobs that someone has asked about, as a query takes them.
 *
 * @param attributes those that the constraint names
 */
record JobChoice(String constraint, List<String> attributes, Predicate<WaitingJobs> includes) {
    static final JobChoice ALL = new JobChoice("true", List.of(), any -> true);

    static JobChoice of(AskedJobs.Question asked, DagTrees dags) {
        long cluster = asked.cluster();
        if (isDag(asked, dags)) {
            List<Long> tree = dags.tree(cluster).stream().map(Dag::cluster).toList();
            return new JobChoice(
                    dags.nodesOf(cluster),
                    List.of("DAGManJobId"),
                    part -> part.dag() == cluster || !Collections.disjoint(part.clusters(), tree));
        }
        return asked.job() == AskedJobs.Question.EVERY_JOB
                ? new JobChoice(
                        "ClusterId == " + cluster,
                        List.of("ClusterId"),
                        part -> part.clusters().contains(cluster))
                : new JobChoice(
                        "ClusterId == " + cluster + " && ProcId == " + asked.job(),
                        List.of("ClusterId", "ProcId"),
                        none -> false);
    }

    /** One that does not run is asked about as the job that it is. */
    static boolean isDag(AskedJobs.Question asked, DagTrees dags) {
        return asked.job() <= 0
                && dags.find(asked.cluster()).filter(Dag::running).isPresent();
    }

    boolean isAll() {
        return attributes.isEmpty();
    }

    JobQuery grouped(String condition, Collection<String> by) {
        Set<String> all = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        all.addAll(by);
        all.addAll(attributes);
        return JobGroups.where(condition + " && (" + constraint + ")", all);
    }
}
