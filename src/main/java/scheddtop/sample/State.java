package scheddtop.sample;

/** How a daemon is doing at answering. The names are those of the JSON and of recordings. */
public enum State {
    OK("ok"),
    RESTARTED("restarted"),
    UNRESPONSIVE("unresponsive"),
    UNREACHABLE("unreachable"),
    DENIED("denied"),
    MISSING("missing"),
    /** It has been told to stop, and waits for its running jobs. */
    DRAINING("draining"),
    /** A poll is waiting, but no longer than this daemon's recent answers have taken. */
    BUSY("busy");

    private final String id;

    State(String id) {
        this.id = id;
    }

    public boolean answers() {
        return isSteady() || this == RESTARTED || this == BUSY;
    }

    /** Whether it answered its last poll, as the same process as before. */
    public boolean isSteady() {
        return this == OK || this == DRAINING;
    }

    @Override
    public String toString() {
        return id;
    }
}
