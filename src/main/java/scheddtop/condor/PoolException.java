package scheddtop.condor;

/** Watching cannot begin. The message names the cause and the next step, on one line. */
public final class PoolException extends Exception {
    public PoolException(String message) {
        super(message);
    }
}
