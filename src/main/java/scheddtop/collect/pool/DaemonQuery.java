package scheddtop.collect.pool;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.AdType;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Client;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.Credentials;
import scheddtop.collect.cedar.Query;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.cedar.QueryException.Problem;
import scheddtop.sample.DaemonType;

/** The questions that one poll puts to one daemon, and the check that the right daemon answered. */
public final class DaemonQuery {
    /** A saturated schedd can take minutes, and that late answer is the one that explains the incident. */
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    /** At this level a schedd leaves its lifetime and job counters as they were at its last count. */
    private static final Query LAST_COUNT = Query.of(AdType.SCHEDD).statistics("DC:2 SCHEDD:0");

    private final Client client;
    private final DaemonType type;
    private final Query query;

    public record Answer(Ad ad, List<Ad> submitters, Credentials credentials, double seconds) {}

    public DaemonQuery(Client client, Watchlist watchlist) {
        this.client = client;
        this.type = watchlist.type();
        this.query = watchlist.poll();
    }

    /** What a poll asks first. */
    Command pollCommand(boolean withLastCount) {
        return withLastCount && type == DaemonType.SCHEDD ? LAST_COUNT : query;
    }

    boolean awaitTurn(Address address, Command command, Duration wait) throws QueryException {
        return client.awaitTurn(address, command, TIMEOUT, wait);
    }

    List<Ad> ads(Address address, Command command) throws QueryException {
        List<Ad> ads = new ArrayList<>();
        client.query(address, command, TIMEOUT, ads::add);
        return Collections.unmodifiableList(ads);
    }

    /** Asks for the daemon's statistics. The name is the one it must have, or empty if any will do. */
    public Answer statistics(Address address, String name) throws QueryException {
        return statistics(address, name, TIMEOUT);
    }

    public Answer statistics(Address address, String name, Duration timeout) throws QueryException {
        return ask(address, name, query, timeout);
    }

    /** A schedd's ad as of its last count; empty for other daemons. */
    Ad lastCount(Address address, String name) throws QueryException {
        return type == DaemonType.SCHEDD
                ? ask(address, name, LAST_COUNT, TIMEOUT).ad()
                : Ad.EMPTY;
    }

    private Answer ask(Address address, String name, Query asked, Duration timeout) throws QueryException {
        List<Ad> own = new ArrayList<>(1);
        List<Ad> others = new ArrayList<>();
        long start = System.nanoTime();
        Credentials credentials = client.query(
                address, asked, timeout, ad -> (DaemonType.of(ad).orElse(null) == type ? own : others).add(ad));
        double seconds = (System.nanoTime() - start) / 1e9;
        if (own.isEmpty()) {
            throw new QueryException(Problem.GARBLED, address + " answered, but with no " + type + " ad");
        }
        Ad ad = own.get(0);
        // A shared port hands a connection that names no daemon to the collector, which answers with its copies.
        if (type != DaemonType.COLLECTOR && ad.has("UpdatesTotal")) {
            throw new QueryException(
                    Problem.GARBLED,
                    address + " is a collector, not the " + type + "; its address needs the sock= part");
        }
        if (!name.isEmpty() && !type.nameIn(ad).equalsIgnoreCase(name)) {
            throw new QueryException(Problem.GARBLED, address + " now belongs to " + type.nameIn(ad));
        }
        return new Answer(ad, Collections.unmodifiableList(others), credentials, seconds);
    }
}
