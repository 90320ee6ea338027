package scheddtop.collect.waiting;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import scheddtop.collect.cedar.QueryException;
import scheddtop.collect.evidence.EvidenceSource;
import scheddtop.collect.evidence.Faults;
import scheddtop.collect.pool.LivePool;
import scheddtop.collect.pool.Threads;
import scheddtop.diagnosis.DaemonUpdate;
import scheddtop.measure.stats.Daemon;
import scheddtop.sample.DaemonId;
import scheddtop.sample.Sample;
import scheddtop.sample.topic.Evidence;

/** Looks at each pool's negotiator and its accounts now and then, for as long as schedds are being watched. */
public final class NegotiationSource implements EvidenceSource {
    private static final long SHORTEST_MILLIS = 10_000;
    private static final long LONGEST_MILLIS = 60_000;
    private static final int POLLS_PER_SURVEY = 12;

    /** The central manager is left alone for at least so many times as long as it took to answer. */
    private static final int REST_FACTOR = 20;

    /** A report waits no longer than this for the first survey, and for the poll that is then judged by it. */
    private static final long AWAITED_MILLIS = 3_500;

    private final LivePool pool;
    private final List<PoolLookup> lookups;
    private final Executor monitorThread;
    private final Faults faults;
    private final List<Thread> threads = new CopyOnWriteArrayList<>();
    private Consumer<Sample> receiver = sample -> {};

    /** The pools that have yet to be looked at, and the schedds that have not been judged since the latest was. */
    private final Set<Object> awaited = ConcurrentHashMap.newKeySet();

    private final Set<DaemonId> schedds = new HashSet<>();
    private final AtomicLong awaitedUntil = new AtomicLong();

    public NegotiationSource(LivePool pool, List<PoolLookup> lookups, Executor monitorThread, Faults faults) {
        this.pool = pool;
        this.lookups = lookups;
        this.monitorThread = monitorThread;
        this.faults = faults;
    }

    @Override
    public void start(Consumer<Sample> samples) {
        receiver = samples;
    }

    @Override
    public void observe(DaemonUpdate update) {
        Daemon daemon = update.daemon();
        if (!daemon.isSchedd()) {
            return;
        }
        awaited.remove(daemon.id());
        schedds.add(daemon.id());
        if (threads.isEmpty()) {
            awaited.addAll(lookups);
            lookups.forEach(lookup -> threads.add(Threads.daemon("negotiator", () -> watch(lookup))));
            threads.forEach(Thread::start);
        }
    }

    private void watch(PoolLookup lookup) {
        try {
            while (true) {
                long began = pool.now();
                List<Evidence<?, ?>> found = survey(lookup);
                monitorThread.execute(() -> deliver(lookup, found));
                long apart = Math.max(
                        SHORTEST_MILLIS,
                        Math.min(LONGEST_MILLIS, POLLS_PER_SURVEY * pool.delay().toMillis()));
                Thread.sleep(Math.max(apart, Math.min(LONGEST_MILLIS, REST_FACTOR * (pool.now() - began))));
            }
        } catch (InterruptedException closed) {
            // Nothing is being watched any more.
        }
    }

    /** The listing tells of a collector that does not answer. */
    private List<Evidence<?, ?>> survey(PoolLookup lookup) throws InterruptedException {
        try {
            return lookup.survey();
        } catch (QueryException e) {
            return List.of();
        } catch (RuntimeException bug) {
            return List.of(faults.of("look at the negotiator", bug, pool.now()));
        }
    }

    private void deliver(PoolLookup lookup, List<Evidence<?, ?>> found) {
        found.forEach(evidence -> receiver.accept(evidence.at(pool.now()).aboutPool(lookup.name())));
        if (awaited.contains(lookup) && !found.isEmpty()) {
            awaited.addAll(schedds);
        }
        awaited.remove(lookup);
    }

    /** Whether a report need wait no longer for the negotiators. Its time runs from the first call, on any thread. */
    public boolean hasSurveyed() {
        if (awaited.isEmpty()) {
            return true;
        }
        awaitedUntil.compareAndSet(0, pool.now() + AWAITED_MILLIS);
        return pool.now() >= awaitedUntil.get();
    }

    /** What it fetches is about a pool, so no one daemon is ever short of it. */
    @Override
    public boolean isGathering(Daemon daemon) {
        return false;
    }

    @Override
    public void forget(DaemonId daemon) {
        schedds.remove(daemon);
        awaited.remove(daemon);
    }

    @Override
    public void close() {
        threads.forEach(Thread::interrupt);
    }
}
