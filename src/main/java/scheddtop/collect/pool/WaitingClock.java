package scheddtop.collect.pool;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/**
 * Time spent waiting for others. It nearly stands still while this process's threads queue for a CPU, so that on a
 * starved machine a deadline does not blame a daemon for our own slowness.
 */
public final class WaitingClock {
    private static final long REFRESH_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** At least this share of the time always counts, so that every wait ends. */
    private static final double SLOWEST = 0.1;

    private static final WaitingClock OF_THIS_PROCESS = new WaitingClock(new File("/proc/self/task"), System::nanoTime);

    private final File tasks;
    private final LongSupplier nanos;
    private Map<String, Long> queuedByThread = Map.of();
    private long refreshedAt;
    private long waitedNanos;

    WaitingClock(File tasks, LongSupplier nanos) {
        this.tasks = tasks;
        this.nanos = nanos;
        this.refreshedAt = nanos.getAsLong();
        var unusedSoFar = newlyQueuedNanos();
    }

    /** Milliseconds from some fixed moment. */
    public static long millis() {
        return OF_THIS_PROCESS.read();
    }

    synchronized long read() {
        long passed = nanos.getAsLong() - refreshedAt;
        if (passed >= REFRESH_NANOS) {
            refreshedAt += passed;
            waitedNanos += Math.max(passed - newlyQueuedNanos(), (long) (SLOWEST * passed));
        }
        return TimeUnit.NANOSECONDS.toMillis(waitedNanos);
    }

    /** The longest that any one thread has queued since the last call. The second figure of schedstat is that wait. */
    private long newlyQueuedNanos() {
        Map<String, Long> queued = new HashMap<>();
        long longest = 0;
        for (String thread : requireNonNullElse(tasks.list(), new String[0])) {
            try {
                long total = Long.parseLong(Files.readString(tasks.toPath().resolve(thread + "/schedstat"))
                        .split(" ", 3)[1]);
                queued.put(thread, total);
                longest = Math.max(longest, total - queuedByThread.getOrDefault(thread, 0L));
            } catch (IOException ended) {
                // A thread that is gone holds nothing up.
            }
        }
        queuedByThread = queued;
        return longest;
    }
}
