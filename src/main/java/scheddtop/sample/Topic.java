package scheddtop.sample;

/** What evidence can be about. The names are those of recordings, and {@code docs/recordings.md} describes the ads. */
public enum Topic {
    CONFIG("config"),
    USERS("users"),
    /** A person has asked why. */
    QUESTION("question"),
    HOST("host"),
    /** What a silent schedd's process is doing. */
    WAIT("wait"),
    CLIENTS("clients"),
    AUDIT("audit"),
    CPU_USERS("cpu-users"),
    CLUSTERS("clusters"),
    HOLDS("holds"),
    RESTARTS("restarts"),
    REJECTIONS("rejections"),
    TRANSFERS("transfers"),
    POLICIES("policies");

    private final String id;

    Topic(String id) {
        this.id = id;
    }

    @Override
    public String toString() {
        return id;
    }
}
