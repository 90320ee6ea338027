package scheddtop.diagnosis.blame;

import java.util.Optional;
import java.util.function.ToLongFunction;
import scheddtop.diagnosis.context.RuleContext;
import scheddtop.diagnosis.finding.Culprit;
import scheddtop.diagnosis.finding.Origin;
import scheddtop.diagnosis.finding.Remedy;
import scheddtop.diagnosis.finding.Scope;
import scheddtop.measure.reasons.DagTrees;
import scheddtop.sample.topic.Cluster;
import scheddtop.sample.topic.Dag;
import scheddtop.sample.topic.Jobs;

/** Clusters, DAGs and their owners as culprits. */
public final class JobBlame {
    private JobBlame() {}

    /** Blames a cluster and its owner. What a node or a sub-DAG does is blamed on the outermost DAG. */
    public static Remedy cluster(long cluster, String user, String evidence, Origin origin, RuleContext context) {
        DagTrees dags = dags(context);
        long root = dags.rootOf(find(cluster, context)
                .map(Cluster::dag)
                .filter(dag -> dags.find(dag).isPresent())
                .orElse(cluster));
        if (dags.find(root).isPresent()) {
            String name = dags.nameOf(root).isEmpty() ? "" : dags.nameOf(root) + ", ";
            return Remedy.NONE
                    .blaming(
                            Culprit.Kind.CLUSTER,
                            Long.toString(root),
                            name + (root == cluster ? "" : "through its cluster " + cluster + ", ") + evidence,
                            origin)
                    .blaming(Culprit.Kind.USER, context.userNamed(user), "who owns that DAG", origin);
        }
        String batch = find(cluster, context)
                .map(JobBlame::batchOf)
                .filter(name -> !name.isEmpty())
                .map(name -> name + ", ")
                .orElse("");
        return Remedy.NONE
                .blaming(Culprit.Kind.CLUSTER, Long.toString(cluster), batch + evidence, origin)
                .blaming(Culprit.Kind.USER, context.userNamed(user), "who owns cluster " + cluster, origin);
    }

    /** Blames the DAG that some jobs are nodes of, or else their cluster, or else just their owner. */
    public static Remedy jobs(Jobs jobs, long dag, String evidence, Origin origin, RuleContext context) {
        if (dag > 0) {
            return cluster(dag, jobs.user(), "a DAG " + evidence, origin, context);
        }
        return jobs.cluster() > 0
                ? cluster(jobs.cluster(), jobs.user(), evidence, origin, context)
                : Remedy.NONE.blaming(Culprit.Kind.USER, context.userNamed(jobs.user()), evidence, origin);
    }

    /** The DAGs in the queue, which are fetched if there may be any. */
    public static DagTrees dags(RuleContext context) {
        return context.daemon().mayHaveDags() ? new DagTrees(context.items(Dag.TOPIC)) : DagTrees.NONE;
    }

    public static Scope scopeOf(Jobs jobs, long dag, RuleContext context) {
        String user = context.userNamed(jobs.user());
        long cluster = dag > 0 ? dags(context).rootOf(dag) : jobs.cluster();
        return cluster > 0 ? new Scope.OfCluster(user, cluster) : new Scope.OfUser(user);
    }

    /** An expression that is true of the nodes of a DAG, or else of the jobs of a cluster. */
    public static String selecting(long cluster, long dag) {
        return dag > 0 ? "DAGManJobId == " + dag : "ClusterId == " + cluster;
    }

    /** An expression for those of some work's jobs that meet a condition. A DAG is paused too, or it would submit more. */
    public static String toHold(long cluster, long dag, String condition, RuleContext context) {
        long root = dags(context).rootOf(dag);
        return dag == 0
                ? "ClusterId == " + cluster + " && " + condition
                : "ClusterId == " + root + " || " + dags(context).nodesOf(root) + " && (JobUniverse == 7 || "
                        + condition + ")";
    }

    /** Whether a DAG or a cluster has jobs that have yet to start, in the queue or still to be submitted. */
    public static boolean hasUnstarted(long cluster, long dag, RuleContext context) {
        return count(cluster, dag, Cluster::idle, context) > 0
                || (dag > 0
                        && dags(context).tree(dags(context).rootOf(dag)).stream()
                                .anyMatch(one -> one.running() && one.ready() > 0));
    }

    /** How many jobs of a DAG, or else of a cluster, are in some state. Only the clusters that were kept are counted. */
    public static long count(long cluster, long dag, ToLongFunction<Cluster> state, RuleContext context) {
        return context.items(Cluster.TOPIC).stream()
                .filter(known -> dag > 0 ? known.dag() == dag : known.cluster() == cluster)
                .mapToLong(state)
                .sum();
    }

    private static Optional<Cluster> find(long cluster, RuleContext context) {
        return context.known(Cluster.TOPIC).stream()
                .flatMap(all -> all.items().stream())
                .filter(known -> known.cluster() == cluster)
                .findAny();
    }

    /** Such as "batch nightly of DAG 7"; empty if it belongs to neither. */
    public static String batchOf(Cluster cluster) {
        String dag = cluster.dag() > 0 ? "DAG " + cluster.dag() : "";
        return cluster.batch().isEmpty() ? dag : "batch " + cluster.batch() + (dag.isEmpty() ? "" : " of " + dag);
    }
}
