package scheddtop.sample.topic;

/** The jobs of one cluster that hold a place in the transfer queue. */
public record ActiveTransfers(
        @StoredAs("ClusterId") long cluster,
        @Holds(Holds.Text.USER) String user,
        double jobs) implements Jobs {
    public static final Topic<Topic.None, ActiveTransfers> TOPIC =
            Topic.ofItems("transfers", "its transfers", ActiveTransfers.class, Topic.WHILE_ASKED);
}
