package scheddtop.collect.pool;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import scheddtop.classad.Ad;
import scheddtop.collect.cedar.Address;
import scheddtop.collect.cedar.Command;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.condor.CondorConfig;
import scheddtop.collect.condor.Connector;
import scheddtop.collect.condor.DebugLog;
import scheddtop.collect.condor.PoolException;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.SampleSource;
import scheddtop.text.Unit;

/** Samples from running daemons. */
public final class LivePool implements SampleSource, DaemonAccess {
    private static final long EARLIER_POOL_MILLIS = 700;

    private final Watchlist watchlist;
    private final CondorConfig config;

    private final PollInterval pollInterval;
    private final SteadyClock clock;
    private final Connector connector;
    private final LocalSchedd local;
    private final PollerRegistry registry;
    private final Dispatcher dispatcher;
    private final List<PoolLister> listers;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Optional<String>> startupError = new CompletableFuture<>();
    private volatile Consumer<Sample> sink = sample -> {};
    private volatile boolean allSlots;
    private volatile Set<QueryException.Problem> outwaited = Set.of();
    private volatile Optional<String> awaitedCollector = Optional.empty();
    private volatile Duration firstListingWait = Replicas.LISTING_WAIT;

    public LivePool(Watchlist watchlist, CondorConfig config, PollInterval pollInterval, DebugLog log)
            throws PoolException {
        this(watchlist, config, pollInterval, log, System::currentTimeMillis);
    }

    /** The same with another wall clock. */
    public LivePool(
            Watchlist watchlist, CondorConfig config, PollInterval pollInterval, DebugLog log, LongSupplier wall)
            throws PoolException {
        this(watchlist, config, pollInterval, new Connector(config, watchlist.transport(), log), new SteadyClock(wall));
        if (listers.isEmpty() && registry.pollers().isEmpty() && local.standIn().isEmpty()) {
            throw new PoolException(
                    "no pool is configured (" + config.origin() + ")", "name one with -p HOST, or try --demo");
        }
        local.checkPriorityPort();
    }

    private LivePool(
            Watchlist watchlist, CondorConfig config, PollInterval pollInterval, Connector connector, SteadyClock clock)
            throws PoolException {
        this.connector = connector;
        this.clock = clock;
        this.watchlist = watchlist;
        this.config = config;

        this.pollInterval = pollInterval;
        this.registry = new PollerRegistry(
                watchlist.type(),
                (id, named, address) -> new Poller(
                        id,
                        named,
                        address,
                        new DaemonQuery(connector.newClient(), watchlist),
                        pollInterval,
                        clock,
                        this::deliver));
        this.local = new LocalSchedd(watchlist, config);
        this.dispatcher = new Dispatcher(registry, clock, local::route);
        this.listers = Replicas.of(watchlist, config, connector).stream()
                .map(collectors -> new PoolLister(collectors, watchlist, this))
                .toList();
        watchlist.parsedAddresses().forEach(registry::add);
    }

    /** Whether the wall clock has been set, or the machine has slept, so that the samples' times are now wrong. */
    public boolean isClockOff() {
        return clock.isOff();
    }

    /** The same pool on the right clock, not yet started. Every schedule and age rests on the clock, so none is kept. */
    public LivePool onCorrectedClock() {
        try {
            LivePool pool = new LivePool(watchlist, config, pollInterval, connector, clock.corrected());
            pool.allSlots = allSlots;
            pool.outwait(Set.of(QueryException.Problem.values()));
            return pool;
        } catch (PoolException e) {
            throw new IllegalStateException("the same addresses were accepted before", e);
        }
    }

    /** Sets the failures of a first listing that are no startup error, and are tried again. Call it before {@link #start}. */
    public void outwait(Set<QueryException.Problem> problems) {
        outwaited = problems;
    }

    /** Says why there is nothing to watch yet, for as long as a collector is being waited for. */
    public Optional<String> awaitedCollector() {
        return awaitedCollector.filter(any -> listers.stream().noneMatch(PoolLister::hasListed));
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
    public CompletableFuture<Optional<String>> startupError() {
        return startupError;
    }

    private void judgeFirstListings() {
        List<String> names = new ArrayList<>();
        List<String> failures = new ArrayList<>();
        boolean mayMend = false;
        for (PoolLister lister : listers) {
            try {
                names.addAll(lister.firstNames().get());
            } catch (ExecutionException e) {
                QueryException failure = (QueryException) requireNonNull(e.getCause());
                if (outwaited.contains(failure.problem())) {
                    mayMend = true;
                    awaitedCollector = Optional.of(
                            "cannot list the pool " + lister.name() + ": " + failure.reason() + "; trying again");
                }
                failures.add("cannot list the pool " + lister.name() + ": " + failure.reason() + "; "
                        + failure.problem().remedy());
            } catch (InterruptedException | CancellationException closed) {
                return;
            }
        }
        if (failures.size() == listers.size()) {
            local.adopt().ifPresent(registry::add);
            wake();
            startupError.complete(
                    registry.pollers().isEmpty() && !mayMend ? failures.stream().findFirst() : Optional.empty());
        } else if (names.stream().filter(watchlist.names()::accepts).distinct().count() > PollerRegistry.MAX_DAEMONS) {
            startupError.complete(Optional.of("the pool has more than " + PollerRegistry.MAX_DAEMONS + " "
                    + watchlist.type() + "s; choose some with -n"));
        } else {
            startupError.complete(
                    failures.isEmpty() && watchlist.addresses().isEmpty()
                            ? watchlist.names().mismatch(names, watchlist.type().noun())
                            : Optional.empty());
        }
    }

    /** What is being watched, for a title. */
    public String name() {
        return listers.isEmpty()
                ? registry.pollers().stream()
                        .map(poller -> poller.address().toString())
                        .distinct()
                        .collect(joining(", "))
                : listers.stream().map(PoolLister::name).collect(joining(", "));
    }

    /** How many daemons are being polled directly. */
    public int polled() {
        return registry.pollers().size();
    }

    /** Says how many daemons are not being watched, if the limit has been reached. */
    public Optional<String> overflow() {
        return registry.leftOut() == 0
                ? Optional.empty()
                : Optional.of(Unit.count(registry.leftOut(), watchlist.type().noun()) + " not watched, as the limit is "
                        + Unit.COUNT.format(PollerRegistry.MAX_DAEMONS) + "; choose with -n");
    }

    @Override
    public long now() {
        return clock.getAsLong();
    }

    public Duration delay() {
        return pollInterval.delay();
    }

    public void setDelay(Duration delay) {
        pollInterval.choose(delay);
        wake();
    }

    /** Says whether anyone wants all the slots counted, which is costly in a large pool. */
    public void countAllSlots(boolean wanted) {
        allSlots = wanted;
    }

    @Override
    public CompletableFuture<List<Ad>> ask(DaemonId daemon, Command command) {
        CompletableFuture<List<Ad>> answer = registry.find(daemon)
                .map(poller -> poller.ask(command))
                .orElseGet(() -> CompletableFuture.failedFuture(
                        new QueryException(QueryException.Problem.UNREACHABLE, "it is not being polled")));
        wake();
        return answer;
    }

    /** Whether a daemon is the schedd that HTCondor's tools on this machine ask by default. */
    public boolean isLocalSchedd(DaemonId daemon) {
        return local.standIn()
                .flatMap(own -> addressOf(daemon).filter(own::isSameDaemonAs))
                .isPresent();
    }

    @Override
    public List<CentralManager> managers() {
        return listers.stream().map(PoolLister::manager).toList();
    }

    @Override
    public Optional<Address> addressOf(DaemonId daemon) {
        return registry.find(daemon).map(Poller::address);
    }

    /** HTCondor's configuration on this machine. */
    public CondorConfig config() {
        return config;
    }

    public DebugLog log() {
        return connector.log();
    }

    /** Whether every pool's slots have been asked for once. */
    public boolean hasSurveyed() {
        return listers.stream().allMatch(PoolLister::hasSurveyed);
    }

    /** Sets how long a collector has for its first answer. Call it before {@link #start}. */
    public void setFirstListingWait(Duration wait) {
        firstListingWait = wait;
    }

    Duration firstListingWait() {
        return firstListingWait;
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

    /** Whether every pool has been listed, so that a schedd which none of them has is indeed absent. */
    boolean isListed() {
        return listers.stream().allMatch(PoolLister::hasListed);
    }

    void deliver(Sample sample) {
        sink.accept(sample);
    }

    void wake() {
        dispatcher.wake();
    }

    PollerRegistry registry() {
        return registry;
    }

    PollInterval pollInterval() {
        return pollInterval;
    }

    boolean wantsAllSlots() {
        return allSlots;
    }
}
