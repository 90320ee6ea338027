package scheddtop.feed;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import scheddtop.sample.Sample;

/**
 * Work on its way to the one thread that owns the monitor. It is bounded by the size of the samples and not by their
 * number, since one poll of a schedd with thousands of submitters outweighs hundreds of others.
 */
final class SampleQueue {
    /** In attributes, of about ten bytes each. */
    private static final int CAPACITY = 500_000;

    private record Entry(Runnable work, int weight) {}

    private final BlockingQueue<Entry> entries = new LinkedBlockingQueue<>();
    private final Semaphore tasks = new Semaphore(0);
    private final Semaphore room = new Semaphore(CAPACITY, true);

    /** Waits for room, which depends on the monitor alone and never on the screen. */
    void put(Sample sample, Consumer<Sample> intake) {
        int weight = (int) Math.min(CAPACITY, sample.weight());
        try {
            room.acquire(weight);
            entries.add(new Entry(() -> intake.accept(sample), weight));
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    void put(Runnable task) {
        entries.add(new Entry(task, 0));
        tasks.release();
    }

    /** Lets samples gather for a while if nothing is queued. A task ends the wait, since someone is waiting for it. */
    void gather(long millis) throws InterruptedException {
        tasks.drainPermits();
        if (entries.isEmpty()) {
            var unused = tasks.tryAcquire(millis, TimeUnit.MILLISECONDS);
        }
    }

    /** Runs the next piece of work; false if none came in time. */
    boolean runNext(long timeoutMillis) throws InterruptedException {
        Entry next = entries.poll(timeoutMillis, TimeUnit.MILLISECONDS);
        if (next != null) {
            next.work().run();
            room.release(next.weight());
        }
        return next != null;
    }
}
