package scheddtop.sample.topic;

/**
 * One of the largest, busiest or paused clusters of a queue.
 *
 * @param dag the cluster of the DAG that it is a node of; 0 if there is none
 * @param paused its {@code JobMaterializePaused}
 * @param unmade the jobs that its factory has yet to make
 */
public record Cluster(
        @StoredAs("ClusterId") long cluster,
        @Holds(Holds.Text.USER) String user,
        double jobs,
        @StoredAs("JobsIdle") long idle,
        @StoredAs("JobsRunning") long running,
        @StoredAs("JobsHeld") long held,

        @StoredAs("JobBatchName") @Holds(Holds.Text.FREE_TEXT)
        String batch,

        @StoredAs("DAGManJobId") long dag,
        long paused,
        @StoredAs("Reason") @Holds(Holds.Text.FREE_TEXT) String pauseReason,
        double unmade)
        implements Jobs {
    public static final Topic<Topic.None, Cluster> TOPIC =
            Topic.ofItems("clusters", "its clusters", Cluster.class, Topic.WHILE_ASKED);

    public double finished() {
        return jobs - (double) (idle + running + held);
    }
}
