package scheddtop.collect.cedar;

/**
 * How a daemon knows us.
 *
 * @param user the identity it gave us, such as {@code unauthenticated@unmapped}; empty if unknown
 * @param method the authentication method, or empty if there was none
 * @param began when the session was opened, in seconds on the daemon's clock; NaN if unknown
 */
public record Credentials(String user, String method, boolean encrypted, double began) {
    /** All that is known when another program did the asking. */
    public static Credentials through(String program) {
        return new Credentials("", program, false, Double.NaN);
    }
}
