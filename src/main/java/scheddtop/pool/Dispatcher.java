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
 * Has each daemon polled when it is due. While answers come at once, one worker takes the polls in turn, which is cheapest for
 * everyone. A worker whose poll drags on stops counting and brings in more, so a daemon that hangs, or a long link,
 * holds up no other.
 */
final class Dispatcher implements Runnable {
    private static final int MOST_BRISK_WORKERS = 6;
    private static final long LONGEST_SLEEP_MILLIS = 200;
    /** Polls that fall due within this of each other start together, which saves waking for each. */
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
                for (Poller poller : roster.pollers()) {
                    if (poller.claimIfDue(now)) {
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
        Poller next = due.peek();
        long allowed = next != null && next.isNew()
                ? MOST_BRISK_WORKERS
                : Math.min(MOST_BRISK_WORKERS, 1 + workers.size() - brisk);
        for (long wanted = Math.min(due.size(), allowed - brisk); wanted > 0; wanted--) {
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
