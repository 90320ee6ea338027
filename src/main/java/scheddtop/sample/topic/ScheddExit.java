package scheddtop.sample.topic;

/**
 * One end of a schedd's process, as its master logged it.
 *
 * @param code the exit status or the signal
 * @param message the schedd's own last words; empty if it had none
 */
public record ScheddExit(
        long time,
        Kind kind,
        long code,
        @Holds(Holds.Text.FREE_TEXT) String message) {
    /** The latest ones, oldest first. */
    public static final Topic<Topic.None, ScheddExit> TOPIC =
            Topic.ofItems("exits", "its master's log", ScheddExit.class, Topic.STANDING);

    public enum Kind {
        /** It was told to stop or to restart. */
        ASKED,
        STATUS,
        SIGNAL,
        /** The master killed it, as it had stopped responding. */
        HUNG
    }

    public boolean isCrash() {
        return kind != Kind.ASKED;
    }
}
