package scheddtop.cli;

/** Ends the program with one line on standard error, or with none. */
final class ExitException extends Exception {
    static final int NOTHING_TO_SHOW = 1;
    static final int WRONG_USAGE = 2;

    private final int exitCode;
    private final String reason;

    private ExitException(int exitCode, String reason) {
        super(reason);
        this.exitCode = exitCode;
        this.reason = reason;
    }

    static ExitException because(String reason) {
        return new ExitException(NOTHING_TO_SHOW, reason);
    }

    static ExitException because(Exception cause) {
        return because(String.valueOf(cause.getMessage()));
    }

    static ExitException usage(String reason) {
        return new ExitException(WRONG_USAGE, reason);
    }

    static ExitException quietly() {
        return new ExitException(0, "");
    }

    int exitCode() {
        return exitCode;
    }

    String reason() {
        return reason;
    }
}
