package scheddtop.sample;

/** How a daemon is doing at answering. The names are those of the JSON and of recordings. */
public enum State {
    OK("ok"),
    RESTARTED("restarted"),
    UNRESPONSIVE("unresponsive"),
    UNREACHABLE("unreachable"),
    DENIED("denied"),
    MISSING("missing"),
    /** A poll is waiting, but no longer than this daemon's recent answers have taken. */
    BUSY("busy");

    private final String id;

    State(String id) {
        this.id = id;
    }

    public boolean answers() {
        return this == OK || this == RESTARTED || this == BUSY;
    }

    @Override
    public String toString() {
        return id;
    }
}
