package scheddtop.sample.topic;

/** The jobs of one cluster that were removed, and that their own {@code LeaveJobInQueue} keeps in the queue. */
public record KeptJobs(long cluster, @Holds(Holds.Text.USER) String user, double jobs) implements Jobs {
    public static final Topic<Topic.None, KeptJobs> TOPIC =
            Topic.ofItems("kept", "its removed jobs", KeptJobs.class, Topic.WHILE_ASKED);
}
