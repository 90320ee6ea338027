package scheddtop.cedar;

import java.time.Duration;
import java.util.function.Consumer;
import scheddtop.classad.Ad;

/** A way of asking one daemon for ads. */
public interface Client {
    /** Passes on each ad as it arrives, and says how the daemon knows us. */
    Credentials query(Address address, Query query, Duration timeout, Consumer<Ad> each) throws QueryException;
}
