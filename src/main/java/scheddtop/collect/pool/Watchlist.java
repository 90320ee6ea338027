package scheddtop.collect.pool;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import scheddtop.collect.cedar.AdType;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.condor.PoolException;
import scheddtop.collect.condor.Transport;
import scheddtop.sample.DaemonType;
import scheddtop.sample.NameFilter;

/**
 * What to watch, and how to reach it.
 *
 * @param pools each a collector, or a list of replicas; none means HTCondor's own configuration
 * @param addresses daemons to poll without a collector
 * @param priorityPort whether to reach the local schedd by its priority port
 * @param expected the schedds whose absence is a finding
 * @param forgetAfter how long any other daemon is remembered once it has left the collector and fallen silent
 */
public record Watchlist(
        DaemonType type,
        List<String> pools,
        List<String> addresses,
        NameFilter names,
        Transport transport,
        boolean priorityPort,
        List<String> expected,
        Duration forgetAfter) {
    public static final Duration FORGET_AFTER = Duration.ofDays(1);

    boolean expects(String name) {
        return !expected.isEmpty() && new NameFilter(expected).accepts(name);
    }
    /** The query that lists daemons of this type at a collector. */
    public Query listing() {
        return switch (type) {
            case SCHEDD -> Query.of(AdType.SCHEDD);
            case NEGOTIATOR -> Query.of(AdType.NEGOTIATOR);
            case STARTD -> firstSlot().select(List.of("Name", "MyAddress", "MyType", "LastHeardFrom"));
            case COLLECTOR, MASTER -> poll();
        };
    }

    /** The query that gets a daemon's statistics. */
    Query poll() {
        Query query = switch (type) {
            case SCHEDD -> Query.of(AdType.SCHEDD_AND_SUBMITTERS);
            case NEGOTIATOR -> Query.of(AdType.NEGOTIATOR);
            case STARTD -> firstSlot();
            case COLLECTOR -> Query.of(AdType.COLLECTOR);
            case MASTER -> Query.of(AdType.MASTER);
        };
        return query.statistics("All:2");
    }

    /** A master answers no queries, and a collector's listing of itself is already its live ad. */
    boolean readsListing() {
        return type == DaemonType.COLLECTOR || type == DaemonType.MASTER;
    }

    private static Query firstSlot() {
        return Query.of(AdType.STARTD).where("SlotID == 1 && DynamicSlot =!= true");
    }

    public List<Address> parsedAddresses() throws PoolException {
        List<Address> parsed = new ArrayList<>();
        for (String address : addresses) {
            parsed.add(Address.parse(address)
                    .orElseThrow(() -> new PoolException(
                            "'" + address + "' is not a daemon's address",
                            "give its MyAddress, in quotes, such as '<192.0.2.1:9618?sock=schedd_41>'")));
        }
        return parsed;
    }
}
