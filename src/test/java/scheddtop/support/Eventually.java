package scheddtop.support;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** Waits for something that real daemons do in their own time. */
public final class Eventually {
    private static final Duration TIMEOUT = Duration.ofSeconds(40);

    private Eventually() {}

    /** Repeats assertions until they pass, and throws their last failure if they never do. */
    public static void check(Runnable assertions) {
        long deadline = System.nanoTime() + TIMEOUT.toNanos();
        while (true) {
            try {
                assertions.run();
                return;
            } catch (AssertionError notYet) {
                if (System.nanoTime() > deadline) {
                    throw notYet;
                }
                LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(50));
            }
        }
    }
}
