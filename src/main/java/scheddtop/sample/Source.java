package scheddtop.sample;

/** Where a daemon's figures came from. The names are those of the JSON and of recordings. */
public enum Source {
    DIRECT("direct"),
    COLLECTOR("collector"),
    FILE("file");

    private final String id;

    Source(String id) {
        this.id = id;
    }

    @Override
    public String toString() {
        return id;
    }
}
