package scheddtop.sample.topic;

import java.time.Duration;

/** A source of evidence failed through a bug of ours. The exception's message is left out, as it may quote an ad. */
public record SourceFault(
        @Holds(Holds.Text.OURS) String source,
        @Holds(Holds.Text.OURS) String exception) {
    public static final Topic<SourceFault, Topic.None> TOPIC =
            Topic.ofSummary("source-fault", "this program's own faults", SourceFault.class, Duration.ofMinutes(1));

    public static SourceFault of(String source, Throwable thrown) {
        return new SourceFault(source, thrown.getClass().getSimpleName());
    }
}
