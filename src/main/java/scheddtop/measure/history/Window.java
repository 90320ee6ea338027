package scheddtop.measure.history;

/** How far back a breakdown reaches. */
public enum Window {
    LAST("last interval", 0),
    /** Long enough that a periodic pass and the idle time after it fall into one window. Causes are judged over it. */
    STEADY("20 s", 20),
    MINUTE("1 min", 60),
    FIVE_MINUTES("5 min", 300),
    QUARTER_HOUR("15 min", 900),
    LIFETIME("lifetime", 1L << 40);

    private final String label;
    private final long seconds;

    Window(String label, long seconds) {
        this.label = label;
        this.seconds = seconds;
    }

    public String label() {
        return label;
    }

    public long millis() {
        return seconds * 1000;
    }
}
