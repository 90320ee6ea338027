package scheddtop.cli;

/** Ends the program with one line on standard error, or with none. */
final class Stop extends Exception {
    static final int NOTHING_TO_SHOW = 1;
    static final int WRONG_USAGE = 2;

    private final int exitCode;
    private final String reason;

    private Stop(int exitCode, String reason) {
        super(reason);
        this.exitCode = exitCode;
        this.reason = reason;
    }

    static Stop because(String reason) {
        return new Stop(NOTHING_TO_SHOW, reason);
    }

    static Stop because(Exception cause) {
        return because(String.valueOf(cause.getMessage()));
    }

    static Stop usage(String reason) {
        return new Stop(WRONG_USAGE, reason);
    }

    static Stop quietly() {
        return new Stop(0, "");
    }

    int exitCode() {
        return exitCode;
    }

    String reason() {
        return reason;
    }
}
