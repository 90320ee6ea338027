package scheddtop.collect.pool;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.collect.condor.PoolException;
import scheddtop.sample.DaemonType;

/** The schedd of this machine, whose files say where it is now, even if it has restarted with no collector to tell. */
public final class LocalSchedd {
    private static final String ADDRESS_FILE = "SCHEDD_ADDRESS_FILE";
    private static final String PRIORITY_ADDRESS_FILE = "SCHEDD_SUPER_ADDRESS_FILE";

    private final Watchlist watchlist;
    private final CondorConfig config;
    /** Where it was when it began to be watched for want of a collector. */
    private volatile @Nullable Address adopted;

    public LocalSchedd(Watchlist watchlist, CondorConfig config) {
        this.watchlist = watchlist;
        this.config = config;
    }

    /** Its address, if it may stand in for a collector's list. It does so only for its own pool. */
    public Optional<Address> standIn() {
        boolean ownPool = watchlist.pools().isEmpty()
                || config.get("COLLECTOR_HOST")
                        .filter(watchlist.pools()::contains)
                        .isPresent();
        return watchlist.type() == DaemonType.SCHEDD && watchlist.addresses().isEmpty() && ownPool
                ? config.addressIn(ADDRESS_FILE)
                : Optional.empty();
    }

    /** The same, and from now on {@link #route} follows it when it moves. */
    Optional<Address> adopt() {
        Optional<Address> address = standIn();
        adopted = address.orElse(null);
        return address;
    }

    void checkPriorityPort() throws PoolException {
        if (watchlist.priorityPort() && config.addressIn(PRIORITY_ADDRESS_FILE).isEmpty()) {
            throw new PoolException(
                    "--priority-port found no " + PRIORITY_ADDRESS_FILE, "run it on the access point itself");
        }
    }

    /** The best address for a daemon that is known by another. */
    Address route(Address listed) {
        Address known = adopted;
        boolean followed = known != null && listed.isSameDaemonAs(known);
        if (watchlist.priorityPort()
                && (followed
                        || config.addressIn(ADDRESS_FILE)
                                .filter(listed::isSameDaemonAs)
                                .isPresent())) {
            return config.addressIn(PRIORITY_ADDRESS_FILE).orElse(listed);
        }
        return followed ? config.addressIn(ADDRESS_FILE).orElse(listed) : listed;
    }
}
