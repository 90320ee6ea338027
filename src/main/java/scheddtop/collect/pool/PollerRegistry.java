package scheddtop.collect.pool;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Address;
import scheddtop.sample.DaemonId;
import scheddtop.sample.DaemonType;

/** The daemons being watched, each once, however many pools list it. */
final class PollerRegistry {
    static final int MAX_DAEMONS = 2_000;

    /** Makes the poller of a new daemon. */
    interface PollerFactory {
        Poller create(DaemonId id, boolean named, Address address);
    }

    /** The pools that have listed a daemon, and the pool that it calls its own. */
    private record Entry(Poller poller, Set<String> pools, String homePool) {}

    private final DaemonType type;
    private final PollerFactory factory;
    private final List<Entry> entries = new ArrayList<>();
    private final List<Poller> pollers = new CopyOnWriteArrayList<>();

    /** The pollers that have been looked up. One that is given by address has no lasting name until it first answers. */
    private final Map<DaemonId, Poller> found = new ConcurrentHashMap<>();

    /** By pool, how many
     * of its daemons found no room at its last listing. */
    private final Map<String, Integer> leftOut = new ConcurrentHashMap<>();

    PollerRegistry(DaemonType type, PollerFactory factory) {
        this.type = type;
        this.factory = factory;
    }

    List<Poller> pollers() {
        return pollers;
    }

    /** Adds a daemon known only by its address. */
    synchronized Poller add(Address address) {
        return at(address)
                .orElseGet(() -> create(new DaemonId(type, address.text(), ""), false, address, ""))
                .poller();
    }

    /** Takes one pool's current list, and returns its ads by the daemon that each stands for. */
    synchronized Map<DaemonId, Ad> update(String pool, List<Ad> ads) {
        Map<String, List<Entry>> byName = entries.stream()
                .collect(Collectors.groupingBy(entry -> entry.poller().id().name()));
        Map<DaemonId, Ad> listed = new LinkedHashMap<>();
        int withoutRoom = 0;
        for (Ad ad : ads) {
            String name = type.nameIn(ad);
            Address address = Address.parse(ad.string("MyAddress")).orElse(null);
            if (address == null) {
                continue;
            }
            // A schedd that flocks sends the same ad to each pool. A namesake elsewhere has another home.
            List<Entry> namesakes = byName.getOrDefault(name, List.of());
            String home = ad.string("CollectorHost");
            Entry entry = namesakes.stream()
                    .filter(known -> known.pools().contains(pool)
                            || (!home.isEmpty() && known.homePool().equals(home)))
                    .findFirst()
                    .or(() -> at(address).filter(known -> known.poller().mayBe(name)))
                    .orElse(null);
            if (entry == null && entries.size() < MAX_DAEMONS) {
                entry = create(new DaemonId(type, name, namesakes.isEmpty() ? "" : pool), true, address, home);
            }
            if (entry != null) {
                entry.pools().add(pool);
                entry.poller().listedBy(pool, address);
                listed.put(entry.poller().id(), ad);
            } else {
                withoutRoom++;
            }
        }
        pollers.stream().filter(poller -> !listed.containsKey(poller.id())).forEach(poller -> poller.droppedBy(pool));
        leftOut.put(pool, withoutRoom);
        return listed;
    }

    /** Adds a daemon that a pool no longer lists, at its last known address. */
    synchronized void addUnlisted(String pool, String name, Address address) {
        if (entries.size() < MAX_DAEMONS
                && pollers.stream().noneMatch(poller -> poller.id().name().equals(name))) {
            Entry entry = create(new DaemonId(type, name, ""), true, address, "");
            entry.pools().add(pool);
            entry.poller().wasListed();
        }
    }

    int leftOut() {
        return leftOut.values().stream().mapToInt(Integer::intValue).sum();
    }

    /** Drops the daemons that have been gone since before a time, apart from those to be kept, and returns them. */
    synchronized List<DaemonId> forget(long goneBefore, Predicate<String> kept) {
        List<Poller> gone = pollers.stream()
                .filter(poller ->
                        poller.isFailing() && !kept.test(poller.id().name()) && poller.retireIfGoneBefore(goneBefore))
                .toList();

        pollers.removeAll(gone);
        found.values().removeAll(gone);

        entries.removeIf(entry -> gone.contains(entry.poller()));
        return gone.stream().map(Poller::id).toList();
    }

    Optional<Poller> find(DaemonId daemon) {

        return Optional.ofNullable(found.computeIfAbsent(
                daemon,
                id -> pollers.stream()
                        .filter(poller -> poller.id().equals(id))
                        .findAny()
                        .orElse(null)));
    }

    private Optional<Entry> at(Address address) {
        return entries.stream()
                .filter(entry -> entry.poller().address().isSameDaemonAs(address))
                .findFirst();
    }

    private Entry create(DaemonId id, boolean named, Address address, String homePool) {
        Entry entry = new Entry(factory.create(id, named, address), new HashSet<>(), homePool);
        entries.add(entry);
        pollers.add(entry.poller());
        return entry;
    }
}
