package scheddtop.history;

/** How far back a breakdown reaches. */
public enum Window {
    LAST("last interval", 0),
    MINUTE("1 min", 1),
    FIVE_MINUTES("5 min", 5),
    QUARTER_HOUR("15 min", 15),
    LIFETIME("lifetime", 1L << 30);

    private final String label;
    private final long minutes;

    Window(String label, long minutes) {
        this.label = label;
        this.minutes = minutes;
    }

    public String label() {
        return label;
    }

    public long millis() {
        return minutes * 60_000;
    }
}
