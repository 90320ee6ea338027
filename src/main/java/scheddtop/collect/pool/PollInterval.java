package scheddtop.collect.pool;

import java.time.Duration;

/** How often to poll. */
public final class PollInterval {
    private static final Duration SHORTEST_FIRST = Duration.ofMillis(750);

    private final boolean quickStart;
    private volatile Duration delay;
    private volatile boolean chosen;

    /**
     * Sets the starting delay.
     *
     * @param chosen whether the user asked for this delay, in which case it is never stretched
     * @param quickStart whether the second sample follows the first within a second, for someone who is waiting
     */
    public PollInterval(Duration delay, boolean chosen, boolean quickStart) {
        this.delay = delay;
        this.chosen = chosen;
        this.quickStart = quickStart;
    }

    Duration delay() {
        return delay;
    }

    void choose(Duration wanted) {
        delay = wanted;
        chosen = true;
    }

    boolean mayStretch() {
        return !chosen;
    }

    /** The pause before the second poll, of which so much is expected to go on waiting for answers. */
    long firstMillis(long waitingMillis) {
        long shortest = Math.min(delay.toMillis(), SHORTEST_FIRST.toMillis());
        return quickStart ? shortest : Math.max(shortest, delay.toMillis() - waitingMillis);
    }
}
