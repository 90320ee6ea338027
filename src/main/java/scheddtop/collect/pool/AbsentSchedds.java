package scheddtop.collect.pool;

import static java.util.Objects.requireNonNull;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import scheddtop.classad.Ad;
import scheddtop.classad.Literals;
import scheddtop.collect.cedar.AdType;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Query;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;
import scheddtop.sample.NameFilter;
import scheddtop.sample.Sample;
import scheddtop.sample.State;

/** Finds the schedds that a collector does not list, though its other ads or the user's settings name them. */
final class AbsentSchedds {
    private static final int MOST_ADS = 2_000;

    /** A slot that flocks, or reports to several collectors, may rightly serve a schedd that this one never listed. */
    private static final String OWN_CLAIM =
            "State == \"Claimed\" && RemotePool =?= undefined && stringListSize(COLLECTOR_HOST_STRING) == 1";

    private final LivePool pool;
    private final String poolName;
    private final Watchlist watchlist;
    private final long since;

    /** Those without an address to poll, each with why it should be there. */
    private final Map<String, String> reasons = new TreeMap<>();

    private final Set<String> reported = new HashSet<>();

    AbsentSchedds(LivePool pool, String poolName, Watchlist watchlist) {
        this.pool = pool;
        this.poolName = poolName;
        this.watchlist = watchlist;
        this.since = pool.now();
        watchlist
                .expected()
                .forEach(name -> reasons.put(name, "the settings expect it, and the collector does not list it"));
    }

    /** Searches the collector, and returns the names of all that are absent. Those that leave later have a poller. */
    List<String> search(List<String> listed, Function<Query, List<Ad>> collector) {
        String known = Literals.quote(String.join(",", listed));
        Set<String> names = new TreeSet<>();
        for (Ad submitter : collector.apply(Query.of(AdType.SUBMITTER)
                .select(List.of("ScheddName", "ScheddIpAddr"))
                .where("RunningJobs + IdleJobs + HeldJobs > 0 && !stringListIMember(ScheddName, " + known + ")")
                .first(MOST_ADS))) {
            String name = submitter.string("ScheddName");
            if (!name.isEmpty() && names.add(name) && watchlist.names().accepts(name)) {
                Address.parse(submitter.string("ScheddIpAddr"))
                        .ifPresent(address -> pool.registry().addUnlisted(poolName, name, address));
            }
        }
        pool.wake();
        for (Ad slot : collector.apply(Query.of(AdType.STARTD)
                .select(List.of("RemoteScheddName"))
                .where(OWN_CLAIM + " && !stringListIMember(RemoteScheddName, " + known + ")")
                .first(MOST_ADS))) {
            reasons.putIfAbsent(
                    slot.string("RemoteScheddName"),
                    "slots are still claimed by it, and the collector does not list it");
        }
        reasons.remove("");
        names.addAll(reasons.keySet());
        return List.copyOf(names);
    }

    /** Reports each as missing for as long as no pool lists it. */
    void report() {
        for (String name : List.copyOf(reasons.keySet())) {
            NameFilter filter = new NameFilter(List.of(name));
            List<String> polled = pool.registry().pollers().stream()
                    .map(poller -> poller.id().name())
                    .filter(filter::accepts)
                    .toList();
            DaemonId id = new DaemonId(DaemonType.SCHEDD, name, "");
            if (!polled.isEmpty()
                    || (pool.now() - since > watchlist.forgetAfter().toMillis() && !watchlist.expects(name))) {
                reasons.remove(name);
                if (reported.contains(name) && !polled.contains(name)) {
                    pool.deliver(new Sample.Departure(pool.now(), id));
                }
            } else if (watchlist.names().accepts(name)) {
                reported.add(name);
                pool.deliver(
                        new Sample.Failure(pool.now(), id, State.MISSING, since, requireNonNull(reasons.get(name))));
            }
        }
    }
}
