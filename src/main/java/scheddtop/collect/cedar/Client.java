package scheddtop.collect.cedar;

import java.time.Duration;
import java.util.function.Consumer;
import scheddtop.classad.Ad;

/** A way of asking one daemon for ads. */
public interface Client {
    /** Passes on each ad as it arrives, and says how the daemon knows us. */
    Credentials query(Address address, Command command, Duration timeout, Consumer<Ad> each) throws QueryException;

    /**
     * Begins a command, or goes on with the one begun, and waits briefly for the daemon to attend to it. Once this is
     * true, {@link #query} must follow, with a command of the same number. Until then a silent daemon occupies no thread.
     */
    default boolean awaitTurn(Address address, Command command, Duration timeout, Duration wait) throws QueryException {
        return true;
    }
}
