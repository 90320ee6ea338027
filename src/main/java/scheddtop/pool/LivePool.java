package scheddtop.pool;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scheddtop.cedar.Address;
import scheddtop.cedar.QueryException;
import scheddtop.sample.DaemonType;
import scheddtop.sample.Sample;
import scheddtop.sample.SampleSource;

/** Samples from running daemons. */
public final class LivePool implements SampleSource {
    private static final String ADDRESS_FILE = "SCHEDD_ADDRESS_FILE";
    private static final long EARLIER_POOL_MILLIS = 700;

    private final Watchlist watchlist;
    private final CondorConfig config;
    private final Cadence cadence;
    private final SteadyClock clock = new SteadyClock();
    private final Roster roster;
    private final Dispatcher dispatcher;
    private final List<PoolLister> listers;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Optional<String>> obstacle = new CompletableFuture<>();
    private volatile Consumer<Sample> sink = sample -> {};
    private volatile boolean allSlots;
    /** Where the local schedd was, if it is being watched for want of a collector. */
    private volatile @Nullable Address localAddress;

    public LivePool(Watchlist watchlist, CondorConfig config, Cadence cadence, DebugLog log) throws PoolException {
        Connector connector = new Connector(config, watchlist.transport(), log);
        this.watchlist = watchlist;
        this.config = config;
        this.cadence = cadence;
        this.roster = new Roster(
                watchlist.type(),
                (id, named, address) -> new Poller(
                        id,
                        named,
                        address,
                        new Interview(connector.newClient(), watchlist),
                        cadence,
                        clock,
                        this::deliver));
        this.dispatcher = new Dispatcher(roster, clock, this::route);
        this.listers = Replicas.of(watchlist, config, connector).stream()
                .map(collectors -> new PoolLister(collectors, watchlist, this))
                .toList();
        watchlist.parsedAddresses().forEach(roster::add);
        if (listers.isEmpty() && roster.pollers().isEmpty() && localSchedd().isEmpty()) {
            throw new PoolException(
                    "no pool is configured (" + config.origin() + "); name one with -p HOST, or try --demo");
        }
        if (watchlist.priorityPort()
                && config.addressIn("SCHEDD_SUPER_ADDRESS_FILE").isEmpty()) {
            throw new PoolException(
                    "--priority-port found no SCHEDD_SUPER_ADDRESS_FILE; run it on the access point itself");
        }
    }

    @Override
    public void start(Consumer<Sample> receiver) {
        sink = receiver;
        listers.forEach(lister -> threads.add(Threads.daemon("list", lister)));
        threads.add(Threads.daemon("dispatch", dispatcher));
        threads.add(Threads.daemon("start", this::judgeFirstListings));
        threads.forEach(Thread::start);
    }

    /** Completes once every collector has had its chance: with why there is nothing to watch, or with nothing. */
    public CompletableFuture<Optional<String>> obstacle() {
        return obstacle;
    }

    private void judgeFirstListings() {
        List<String> names = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        for (PoolLister lister : listers) {
            try {
                names.addAll(lister.firstNames().get());
            } catch (ExecutionException e) {
                QueryException failure = (QueryException) requireNonNull(e.getCause());
                failures.add("cannot list the pool " + lister.name() + ": " + failure.reason() + "; "
                        + failure.problem().remedy());
            } catch (InterruptedException | CancellationException closed) {
                return;
            }
        }
        if (failures.size() == listers.size()) {
            localSchedd().ifPresent(this::watchLocalSchedd);
            obstacle.complete(roster.pollers().isEmpty() ? failures.stream().findFirst() : Optional.empty());
        } else if (names.stream().filter(watchlist.names()::accepts).distinct().count() > Roster.MAX_DAEMONS) {
            obstacle.complete(Optional.of("the pool has more than " + Roster.MAX_DAEMONS + " " + watchlist.type()
                    + "s; choose some with -n"));
        } else {
            obstacle.complete(
                    failures.isEmpty() && watchlist.addresses().isEmpty()
                            ? watchlist
                                    .names()
                                    .complaint(names, watchlist.type().noun())
                            : Optional.empty());
        }
    }

    /** The schedd of this machine, which stands in only for its own pool. */
    private Optional<Address> localSchedd() {
        boolean ownPool = watchlist.pools().isEmpty()
                || config.get("COLLECTOR_HOST")
                        .filter(watchlist.pools()::contains)
                        .isPresent();
        return watchlist.type() == DaemonType.SCHEDD && watchlist.addresses().isEmpty() && ownPool
                ? config.addressIn(ADDRESS_FILE)
                : Optional.empty();
    }

    private void watchLocalSchedd(Address address) {
        localAddress = address;
        roster.add(address);
        wake();
    }

    /** The local schedd's files say where it is now, even if it has restarted with no collector to tell. */
    private Address route(Address listed) {
        Address known = localAddress;
        boolean local = known != null && listed.isSameDaemonAs(known);
        if (watchlist.priorityPort()
                && (local
                        || config.addressIn(ADDRESS_FILE)
                                .filter(listed::isSameDaemonAs)
                                .isPresent())) {
            return config.addressIn("SCHEDD_SUPER_ADDRESS_FILE").orElse(listed);
        }
        return local ? config.addressIn(ADDRESS_FILE).orElse(listed) : listed;
    }

    /** What is being watched, for a title. */
    public String name() {
        return listers.isEmpty()
                ? roster.pollers().stream()
                        .map(poller -> poller.address().toString())
                        .distinct()
                        .collect(joining(", "))
                : listers.stream().map(PoolLister::name).collect(joining(", "));
    }

    /** How many daemons are being polled directly. */
    public int polled() {
        return roster.pollers().size();
    }

    @Override
    public long now() {
        return clock.getAsLong();
    }

    @Override
    public Duration delay() {
        return cadence.delay();
    }

    @Override
    public void setDelay(Duration delay) {
        cadence.choose(delay);
        wake();
    }

    @Override
    public void countAllSlots(boolean wanted) {
        allSlots = wanted;
    }

    @Override
    public void close() {
        sink = sample -> {};
        threads.forEach(Thread::interrupt);
        config.tools().stopAll();
    }

    /** Lets the pools that were named earlier list first, so that of two namesakes the same one always is plain. */
    void awaitEarlierPools(PoolLister lister) throws InterruptedException {
        for (PoolLister earlier : listers.subList(0, listers.indexOf(lister))) {
            try {
                earlier.firstNames().get(EARLIER_POOL_MILLIS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException | TimeoutException | CancellationException e) {
                // A sick pool holds up no other.
            }
        }
    }

    void deliver(Sample sample) {
        sink.accept(sample);
    }

    void wake() {
        dispatcher.wake();
    }

    Roster roster() {
        return roster;
    }

    Cadence cadence() {
        return cadence;
    }

    boolean wantsAllSlots() {
        return allSlots;
    }
}
