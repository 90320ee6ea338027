package scheddtop.sample.topic;

/**
 * One DAGMan job, with its nodes as it last counted them, corrected by those that are in the queue.
 *
 * @param root the outermost DAG that it is part of, which may be itself
 * @param name the root's batch name, without the number that HTCondor adds
 * @param queued its nodes that are in the queue
 * @param idleJobs the idle jobs of those nodes
 * @param ready its nodes that could be submitted, and that it holds back
 * @param inScripts its nodes whose PRE or POST script is running
 */
public record Dag(
        long cluster,
        long root,
        @Holds(Holds.Text.USER) String user,
        @Holds(Holds.Text.FREE_TEXT) String name,
        boolean running,
        double nodes,
        double done,
        double failed,
        double queued,
        double idleJobs,
        double ready,
        double inScripts,
        double maxJobs,
        double maxIdle) {

    public static final Topic<Topic.None, Dag> TOPIC = Topic.ofItems("dags", "its DAGs", Dag.class, Topic.WHILE_ASKED);

    public boolean isRoot() {
        return cluster == root;
    }
}
