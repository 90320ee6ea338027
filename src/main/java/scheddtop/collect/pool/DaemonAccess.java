package scheddtop.collect.pool;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Command;
import scheddtop.sample.DaemonId;

/** What a source of evidence may do with the daemons that are being watched. */
public interface DaemonAccess {
    /** The present on the clock of the samples. */
    long now();

    /** Sends a daemon a one-off request between two of its polls. The answer waits for as long as the daemon does. */
    CompletableFuture<List<Ad>> ask(DaemonId daemon, Command command);

    /** The collector and negotiators of each pool. */
    List<CentralManager> managers();

    /** Where a daemon is being polled. */
    Optional<Address> addressOf(DaemonId daemon);
}
