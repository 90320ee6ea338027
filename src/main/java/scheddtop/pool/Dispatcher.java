package scheddtop.pool;

import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;
import scheddtop.cedar.Address;

/** Starts each poll when it is due, on a thread of its own. */
final class Dispatcher implements Runnable {
    private static final long LONGEST_SLEEP_MILLIS = 200;
    private static final long GRACE_MILLIS = 40;
    /** A first poll includes the key agreement, on a JVM that has only just started. */
    private static final long FIRST_GRACE_MILLIS = 200;

    private final Roster roster;
    private final LongSupplier clock;
    private final UnaryOperator<Address> route;
    private final Throttle throttle = new Throttle();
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
        ExecutorService workers = Threads.unbounded("poll");
        try {
            while (true) {
                long next = clock.getAsLong() + LONGEST_SLEEP_MILLIS;
                for (Poller poller : roster.pollers()) {
                    long now = clock.getAsLong();
                    long due = poller.attend(now);
                    if (due <= now) {
                        start(poller, workers);
                    } else {
                        next = Math.min(next, due);
                    }
                }
                if (wakeUps.tryAcquire(next - clock.getAsLong(), TimeUnit.MILLISECONDS)) {
                    wakeUps.drainPermits();
                }
            }
        } catch (InterruptedException closed) {
            workers.shutdownNow();
        }
    }

    private void start(Poller poller, Executor workers) throws InterruptedException {
        throttle.enter(poller, poller.isNew() ? FIRST_GRACE_MILLIS : GRACE_MILLIS);
        poller.begin();
        workers.execute(() -> {
            poller.poll(route);
            throttle.leave(poller);
        });
    }
}
