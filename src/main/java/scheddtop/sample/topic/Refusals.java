package scheddtop.sample.topic;

import java.time.Duration;

/**
 * The times that a schedd lately turned one client away, by its own log.
 *
 * @param user empty if the client did not get as far as being known
 * @param level the access level that was denied, such as WRITE; empty if authentication failed
 */
public record Refusals(
        @Holds(Holds.Text.USER) String user,
        @Holds(Holds.Text.HOST) String host,
        boolean fromItsMachine,
        Request request,
        @Holds(Holds.Text.OURS) String level,
        double count,
        long first,
        long last) {
    /** The counts reach this far back. */
    public static final Duration WINDOW = Duration.ofMinutes(2);

    public static final Topic<Topic.None, Refusals> TOPIC =
            Topic.ofItems("refusals", "its log", Refusals.class, WINDOW);

    public enum Request {
        OTHER,
        /** A submit, or another change to the queue. */
        SUBMIT
    }

    public Refusals plus(Refusals more) {
        return new Refusals(
                user,
                host,
                fromItsMachine,
                request,
                level,
                count + more.count,
                Math.min(first, more.first),
                Math.max(last, more.last));
    }
}
