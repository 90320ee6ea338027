package scheddtop.collect.pool;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The time of day when it was made, advanced by the monotonic clock: a step of the wall clock does not move it. */
final class SteadyClock implements LongSupplier {
    private final long startMillis = System.currentTimeMillis();
    private final long startNanos = System.nanoTime();

    @Override
    public long getAsLong() {
        return startMillis + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }
}
