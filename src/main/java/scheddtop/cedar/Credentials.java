package scheddtop.cedar;

/**
 * How a daemon knows us.
 *
 * @param user the identity it gave us, such as {@code unauthenticated@unmapped}; empty if unknown
 * @param method the authentication method, or empty if there was none
 */
public record Credentials(String user, String method, boolean encrypted) {
    public static final Credentials UNKNOWN = new Credentials("", "", false);
}
