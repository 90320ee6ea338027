package scheddtop.sample.topic;

/** Which of a pool's collectors answered last, in the form that HTCondor's tools take after {@code -pool}. */
public record CollectorInUse(@Holds(Holds.Text.HOST) String address) {
    public static final Topic<CollectorInUse, Topic.None> TOPIC =
            Topic.ofSummary("collector", "its collector", CollectorInUse.class, Topic.STANDING);
}
