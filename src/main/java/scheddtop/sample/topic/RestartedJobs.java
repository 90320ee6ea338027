package scheddtop.sample.topic;

/** The idle and running jobs of one cluster that have started more than once. */
public record RestartedJobs(
        @StoredAs("ClusterId") long cluster,
        @Holds(Holds.Text.USER) String user,
        double jobs,
        double starts,
        double mostStarts)
        implements Jobs {
    public static final Topic<Topic.None, RestartedJobs> TOPIC =
            Topic.ofItems("restarts", "its restarted jobs", RestartedJobs.class, Topic.WHILE_ASKED);
}
