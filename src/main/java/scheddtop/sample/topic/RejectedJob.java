package scheddtop.sample.topic;

/** One idle job of a cluster, for which the negotiator found no slot. Memory is in MiB. Only the recordings of release 1.0 have these. */
public record RejectedJob(
        @StoredAs("ClusterId") long cluster,
        @StoredAs("ProcId") long job,
        @Holds(Holds.Text.USER) String user,
        double requestCpus,
        double requestMemory,
        @Holds(Holds.Text.FREE_TEXT) String reason) {
    public static final Topic<Topic.None, RejectedJob> TOPIC =
            Topic.ofItems("rejections", "its idle jobs", RejectedJob.class, Topic.WHILE_ASKED);
}
