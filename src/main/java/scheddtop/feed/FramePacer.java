package scheddtop.feed;

/** Decides when new samples are worth a frame. They come in bursts, and a frame is best drawn once a burst is over. */
final class FramePacer {
    private static final long TICK_MILLIS = 100;
    /** At the start someone is waiting for the first figures. */
    private static final long STARTING_MILLIS = 3_000;

    private static final long STARTING_TICK_MILLIS = 25;
    /** The more daemons, the more a frame costs and the less one sample changes it. */
    private static final long REST_MILLIS_PER_DAEMON = 20;

    private static final long LONGEST_REST_MILLIS = 800;
    /** How much longer a frame waits for a burst to end. */
    private static final long BURST_MILLIS = 200;

    private long drawnAt = -TICK_MILLIS;
    private long arrivedAt;
    private boolean arriving;
    private boolean unseen;

    /** How long to wait for a sample before asking again. All times are since the start. */
    long timeout(long now) {
        return arriving ? 0 : now < STARTING_MILLIS ? STARTING_TICK_MILLIS : TICK_MILLIS;
    }

    /** Notes whether anything has just arrived, and says whether to draw; if so, the frame counts as drawn. */
    boolean isDue(long now, boolean arrived, int daemons) {
        arriving = arrived;
        arrivedAt = arrived ? now : arrivedAt;
        unseen |= arrived;
        if (!unseen || now - drawnAt < rest(now, daemons)) {
            return false;
        }
        unseen = false;
        drawnAt = now;
        return true;
    }

    private long rest(long now, int daemons) {
        if (now < STARTING_MILLIS) {
            return TICK_MILLIS;
        }
        return Math.min(LONGEST_REST_MILLIS, REST_MILLIS_PER_DAEMON * daemons)
                + (now - arrivedAt < TICK_MILLIS ? BURST_MILLIS : 0);
    }
}
