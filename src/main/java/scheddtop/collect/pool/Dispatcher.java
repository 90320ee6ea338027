package scheddtop.collect.pool;

import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import scheddtop.collect.cedar.Address;

/**
 * Has each daemon polled when it is due. A few workers take polls from one queue, so that hundreds falling due together
 * do not crowd out each other or the screen. Whenever the queue moves too slowly another worker is started, so a daemon
 * that is far away delays no other. One that hangs holds no worker, as its poller leaves the query waiting.
 */
final class Dispatcher implements Runnable {
    private static final int FEWEST_WORKERS = 2;

    /** Well within the limit on processes that shared hosts set. */
    private static final int MOST_WORKERS = 64;
    /** The queue must move by one poll in this time. */
    private static final long PACE_MILLIS = 3;
    /** A first poll includes the key agreement, on a JVM that has only just started. */
    private static final long FIRST_PACE_MILLIS = 25;
    /** How far the queue can get ahead of its pace, and so how long a pause is put up with. */
    private static final long LONGEST_LEAD_MILLIS = 50;

    private static final long SHORTEST_SLEEP_MILLIS = 25;
    private static final long LONGEST_SLEEP_MILLIS = 200;

    private final PollerRegistry registry;
    private final LongSupplier clock;
    private final UnaryOperator<Address> route;
    private final Queue<Poller> due = new ConcurrentLinkedQueue<>();
    private final AtomicInteger workers = new AtomicInteger();
    /** When the queue will have fallen behind its pace, unless it moves. */
    private final AtomicLong behindAt = new AtomicLong();

    private final Semaphore wakeUps = new Semaphore(0);

    Dispatcher(PollerRegistry registry, LongSupplier clock, UnaryOperator<Address> route) {
        this.registry = registry;
        this.clock = clock;
        this.route = route;
    }

    /** Looks at the pollers again at once. */
    void wake() {
        wakeUps.release();
    }

    @Override
    public void run() {
        ExecutorService threads = Executors.newCachedThreadPool(work -> Threads.daemon("poll", work));
        try {
            while (true) {
                long end = enqueueDue(clock.getAsLong());
                serveUntil(end, threads);
            }
        } catch (InterruptedException closed) {
            due.clear();
            threads.shutdownNow();
        }
    }

    /** Queues the polls that are due, and returns when to look at the pollers again. */
    private long enqueueDue(long now) {
        long next = now + LONGEST_SLEEP_MILLIS;
        // A sweep costs everyone less than the same polls one by one, so those nearly due join one that is.
        boolean sweep = registry.pollers().stream().anyMatch(poller -> poller.isPollDue(now));
        for (Poller poller : registry.pollers()) {
            if (poller.claim(now, sweep)) {
                due.add(poller);
            }
            next = Math.min(next, poller.checkWait(now));
        }
        return Math.max(next, now + SHORTEST_SLEEP_MILLIS);
    }

    /** Keeps the queue moving until a time, or until woken. */
    private void serveUntil(long end, Executor threads) throws InterruptedException {
        long now = clock.getAsLong();
        do {
            int wanted = Math.max(FEWEST_WORKERS - workers.get(), now >= behindAt.get() ? 1 : 0);
            for (int i = Math.min(Math.min(wanted, due.size()), MOST_WORKERS - workers.get()); i > 0; i--) {
                startWorker(threads);
            }
            long until = due.isEmpty() ? end : Math.min(end, Math.max(behindAt.get(), now + PACE_MILLIS));
            if (wakeUps.tryAcquire(until - now, TimeUnit.MILLISECONDS)) {
                wakeUps.drainPermits();
                return;
            }
            now = clock.getAsLong();
        } while (now < end);
    }

    private void startWorker(Executor threads) {
        workers.incrementAndGet();
        try {
            threads.execute(this::work);
        } catch (OutOfMemoryError noMoreThreads) {
            // The workers that there are will get through the queue, only later.
            if (workers.decrementAndGet() == 0) {
                throw noMoreThreads;
            }
        }
    }

    private void work() {
        for (Poller poller = due.poll(); poller != null; poller = due.poll()) {
            long now = clock.getAsLong();
            long earned = poller.isNew() ? FIRST_PACE_MILLIS : PACE_MILLIS;
            behindAt.updateAndGet(before -> Math.min(Math.max(before, now) + earned, now + LONGEST_LEAD_MILLIS));
            poller.work(route);
        }
        workers.decrementAndGet();
    }
}
