package scheddtop.pool;

import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Spreads a burst of polls, so that hundreds falling due together do not slow each other down. A poll takes up a place
 * only briefly: one that hangs soon stops counting, and so delays no other.
 */
final class Throttle {
    private static final int PLACES = 8;

    private final Map<Object, Long> expiries = new HashMap<>();

    synchronized void enter(Object poll, long graceMillis) throws InterruptedException {
        while (expiries.size() >= PLACES) {
            long now = System.nanoTime();
            if (!expiries.values().removeIf(expiry -> expiry <= now)) {
                TimeUnit.NANOSECONDS.timedWait(this, Collections.min(expiries.values()) - now);
            }
        }
        expiries.put(poll, System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(graceMillis));
    }

    synchronized void leave(Object poll) {
        expiries.remove(poll);
        notifyAll();
    }
}
