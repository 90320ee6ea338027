package scheddtop.pool;

import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import scheddtop.cedar.Address;

/**
 * Has each daemon polled when it is due. A few workers take polls from one queue, so that hundreds falling due together
 * do not slow each other down. A worker whose poll drags on stops counting as one of the few and another is started, so
 * a daemon that hangs delays no other.
 */
final class Dispatcher implements Runnable {
    private static final int BRISK_WORKERS = 6;
    private static final long LONGEST_SLEEP_MILLIS = 200;
    /** A poll that takes longer than this is dragging on. */
    private static final long SHORTEST_SLEEP_MILLIS = 25;
    /** A first poll includes the key agreement, on a JVM that has only just started. */
    private static final long FIRST_POLL_MILLIS = 150;

    private final Roster roster;
    private final LongSupplier clock;
    private final UnaryOperator<Address> route;
    private final Queue<Poller> due = new ConcurrentLinkedQueue<>();
    private final Set<Worker> workers = ConcurrentHashMap.newKeySet();
    private final Semaphore wakeUps = new Semaphore(0);

    Dispatcher(Roster roster, LongSupplier clock, UnaryOperator<Address> route) {
        this.roster = roster;
        this.clock = clock;
        this.route = route;
    }

    /** Looks at the roster again at once. */
    void wake() {
        wakeUps.release();
    }

    @Override
    public void run() {
        ExecutorService threads = Threads.unbounded("poll");
        try {
            while (true) {
                long now = clock.getAsLong();
                long next = now + LONGEST_SLEEP_MILLIS;
                // A sweep costs everyone less than the same polls one by one, so those nearly due join one that is.
                boolean sweep = roster.pollers().stream().anyMatch(poller -> poller.attend(now) <= now);
                for (Poller poller : roster.pollers()) {
                    if (sweep && poller.claimIfNearlyDue(now)) {
                        due.add(poller);
                    }
                    next = Math.min(next, poller.attend(now));
                }
                staff(threads, now);
                if (wakeUps.tryAcquire(
                        due.isEmpty() ? Math.max(SHORTEST_SLEEP_MILLIS, next - now) : SHORTEST_SLEEP_MILLIS,
                        TimeUnit.MILLISECONDS)) {
                    wakeUps.drainPermits();
                }
            }
        } catch (InterruptedException closed) {
            due.clear();
            threads.shutdownNow();
        }
    }

    private void staff(Executor threads, long now) {
        long brisk = workers.stream().filter(worker -> worker.briskUntil > now).count();
        for (long wanted = Math.min(due.size(), BRISK_WORKERS - brisk); wanted > 0; wanted--) {
            Worker worker = new Worker();
            workers.add(worker);
            threads.execute(worker);
        }
    }

    private final class Worker implements Runnable {
        private volatile long briskUntil = Long.MAX_VALUE;

        @Override
        public void run() {
            for (Poller poller = due.poll(); poller != null; poller = due.poll()) {
                briskUntil = clock.getAsLong() + (poller.isNew() ? FIRST_POLL_MILLIS : SHORTEST_SLEEP_MILLIS);
                poller.poll(route);
            }
            workers.remove(this);
        }
    }
}
