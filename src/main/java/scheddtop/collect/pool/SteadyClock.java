package scheddtop.collect.pool;

import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** The time of day when it was made, advanced by the monotonic clock: a step of the wall clock does not move it. */
final class SteadyClock implements LongSupplier {
    private static final long STEP_MILLIS = 5_000;

    private final LongSupplier wall;
    private final long startMillis;
    private final long startNanos = System.nanoTime();

    SteadyClock(LongSupplier wall) {
        this.wall = wall;
        this.startMillis = wall.getAsLong();
    }

    @Override
    public long getAsLong() {
        return startMillis + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - startNanos);
    }

    /** Whether the wall clock has been set since, or the machine has slept. */
    boolean isOff() {
        return Math.abs(wall.getAsLong() - getAsLong()) > STEP_MILLIS;
    }

    SteadyClock corrected() {
        return new SteadyClock(wall);
    }
}
